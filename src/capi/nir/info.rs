//! nir.h: `shader_info`. The build script writes its declaration from the same table.

use core::ffi::c_char;

use crate::abi::c_enum::PackedEnum;
use crate::abi::shader_info::{last, shader_info_table};
use crate::nir::{
    ComputeInfo, Elements, FragmentInfo, GeometryInfo, MeshInfo, Scalar, ShaderInfo, Stage,
    TessInfo, VertexInfo,
};

fn bits<T: Elements>(value: &T) -> impl Iterator<Item = u64> + '_ {
    value.elements().iter().map(|element| element.bits())
}

/// Only a workgroup's size is narrower in C, and a larger one becomes the largest that fits.
fn store<T: Elements>(to: &mut T, from: &impl Elements) {
    let largest = u64::MAX >> (64 - 8 * size_of::<T::Element>());
    to.set(bits(from).map(|bits| bits.min(largest)));
}

macro_rules! declare_struct {
    (
        $name:ident for $rust:ident [$($text:ident)*] {$(
            #[doc = $doc:literal] $field:ident: $ty:tt $([$mask:ident])? $(as $c_name:literal)?
            $(=> $raw:tt $c_type:literal)?,
        )*}
        $($stage:ident: $stage_ty:ident)*
    ) => {
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $name {
            $(pub $text: *const c_char,)*
            $(pub $field: last!($ty $($raw)?),)*
            $(pub $stage: $stage_ty,)*
        }

        crate::util::padding::c_structs! { $name { $($text,)* $($field,)* $($stage,)* } }

        impl $name {
            /// Writes field by field, so that padding stays zero.
            pub(in crate::capi) fn fill(&mut self, from: &$rust) {
                $(store(&mut self.$field, &from.$field);)*
                $(self.$stage.fill(&from.$stage);)*
            }

            /// Fails with the name of a field that holds no value of its enum.
            #[inline(always)]
            pub(super) fn load(&self, to: &mut $rust) -> Result<(), &'static str> {
                $(to.$field.set(bits(&self.$field)).ok_or(stringify!($field))?;)*
                $(self.$stage.load(&mut to.$stage)?;)*
                Ok(())
            }
        }
    };
}

macro_rules! declare_structs {
    ($common:tt $(#[doc = $doc:literal] $stage:ident: $rust:ident, $name:ident $fields:tt)*) => {
        $(declare_struct!($name for $rust [] $fields);)*
        declare_struct!(CShaderInfo for ShaderInfo [name label] $common $($stage: $name)*);
    };
}

shader_info_table!(declare_structs);

impl CShaderInfo {
    /// All but `name` and `label`. Fails with the name of a field that holds no value of its enum.
    #[allow(clippy::wrong_self_convention, reason = "the struct is large")]
    pub(in crate::capi) fn to_rust(&self) -> Result<ShaderInfo, &'static str> {
        let mut info = ShaderInfo::new(Stage::None);
        self.load(&mut info).map(|()| info)
    }
}
