//! Function types, which classic drivers have and today's Mesa does not.

use super::storage::{FunctionKey, MemberType};
use super::{Type, TypeCache, TypeError};

/// A parameter of a function type: `struct glsl_function_param`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Parameter<'a> {
    pub(crate) ty: MemberType<'a>,
    /// The function reads it.
    pub is_in: bool,
    /// The function writes it.
    pub is_out: bool,
}

impl<'a> Parameter<'a> {
    /// A parameter that is read, written or both.
    pub const fn new(ty: Type<'a>, is_in: bool, is_out: bool) -> Self {
        Self { ty: MemberType::new(ty), is_in, is_out }
    }

    /// The type.
    pub fn ty(&self) -> Type<'a> {
        self.ty.or_error()
    }
}

impl TypeCache {
    /// A function type.
    pub fn function<'a>(
        &'a self,
        result: Type<'a>,
        parameters: &[Parameter<'a>],
    ) -> Result<Type<'a>, TypeError> {
        FunctionKey { result: Parameter::new(result, false, true), parameters }.intern(self)
    }
}
