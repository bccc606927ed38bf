//! The comment on a field, where the host's type does not say all that the shader declares.

use core::fmt::{self, Display};

use super::identifiers::Spelled;
use crate::reflect::block::context::{Dialect, Pointee};
use crate::reflect::block::members::{TypeName, dimensions_of};
use crate::types::{BaseType, Type};

/// A member's type in the words of the shader's language. The only text of the shader's that it
/// prints is a pointee's name, as an identifier.
#[derive(Clone, Copy)]
pub(super) struct Remark<'a> {
    ty: Type<'a>,
    pointee: Option<Pointee<'a>>,
    dialect: Dialect,
}

impl<'a> Remark<'a> {
    /// A struct and a plain scalar need none.
    pub(super) fn new(
        ty: Type<'a>,
        pointee: Option<Pointee<'a>>,
        dialect: Dialect,
    ) -> Option<Self> {
        let base = ty.without_arrays().base();
        let is_plain = base != BaseType::Bool && !(base.is_float() && base.bit_size() < 32);
        let is_needed = pointee.is_some() || base.has_vectors() && !(is_plain && ty.is_scalar());
        is_needed.then_some(Self { ty, pointee, dialect })
    }

    /// Prints what two shaders must agree on to share a struct, whatever their languages.
    pub(super) fn write_meaning(self, out: &mut impl fmt::Write) -> fmt::Result {
        write!(out, "{}", Self { pointee: None, dialect: Dialect::Glsl, ..self })?;
        let Some(Pointee { ty, depth }) = self.pointee else { return Ok(()) };
        match ty.filter(|ty| !ty.without_arrays().is_record()) {
            Some(number) => write!(out, "{depth}{}", TypeName(number)),
            None => write!(out, "{self}{depth}"),
        }
    }

    fn write_type(self, f: &mut fmt::Formatter, ty: Type) -> fmt::Result {
        let leaf = ty.without_arrays();
        match ty.cache().scalar(leaf.base()) {
            _ if leaf.is_record() => {
                Spelled(self.dialect.undecorated(leaf.name().to_bytes())).fmt(f)
            }
            // HLSL's rows are SPIR-V's columns.
            Ok(scalar) if self.dialect != Dialect::Glsl => match (leaf.columns(), leaf.rows()) {
                (1, 1) => write!(f, "{scalar}"),
                (1, length) => write!(f, "{scalar}{length}"),
                (rows, columns) => write!(f, "{scalar}{rows}x{columns}"),
            },
            _ => return TypeName(ty).fmt(f),
        }?;
        dimensions_of(ty).fmt(f)
    }
}

impl Display for Remark<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Pointee { ty, depth }) = self.pointee {
            f.write_str("the address of ")?;
            (1..depth).try_for_each(|_| f.write_str("an address of "))?;
            return match ty {
                Some(ty) => self.write_type(f, ty),
                None => f.write_str("anything"),
            };
        }
        self.write_type(f, self.ty)?;
        let leaf = self.ty.without_arrays();
        match (leaf.is_matrix(), leaf.is_row_major() == (self.dialect == Dialect::Glsl)) {
            (true, true) => f.write_str(", row by row"),
            (true, false) => f.write_str(", column by column"),
            (false, _) => Ok(()),
        }
    }
}
