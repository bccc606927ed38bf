//! glsl_types.h. Functions that Mesa's header defines inline are built only for the stand-alone library.

mod codec;
mod contents;
mod counts;
mod derive;
pub(super) mod layouts;
mod make;
mod parts;

#[cfg(standalone)]
mod classic;
#[cfg(standalone)]
pub(super) mod inline;

/// Functions that differ only in a base type or a built-in. See codegen/families.rs.
mod families {
    use super::make::simple_type;
    use crate::capi::c_types::TypeRef;
    use crate::types::BaseType;
    #[cfg(standalone)]
    use crate::{
        capi::c_types::{TypePtr, cache},
        capi::refusal::query_or_error_type,
        types::builtin,
    };

    include!(concat!(env!("OUT_DIR"), "/families.rs"));
}
