//! What Mesa's C asserts of its callers, for a Mesa that is built with its assertions on.
//!
//! Each condition holds exactly where Mesa's function runs to its end, so that Mesa's CI sees the
//! same bugs with this library as without it. mesa/apply compares the two. They walk types as
//! Mesa does, since such a build is not one for speed.

mod captures;
mod layouts;
mod types;

use core::fmt;

pub(super) use {captures::*, layouts::*, types::*};

use super::c_types::{TypePtr, TypeRef};
use crate::types::Field;
use crate::util::Label;

/// Why Mesa would stop.
pub(super) struct Violation {
    subject: TypePtr,
    cause: &'static str,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.subject {
            Some(ty) => write!(f, "{} {}", Label(ty.name()), self.cause),
            None => f.write_str(self.cause),
        }
    }
}

type Checked = Result<(), Violation>;

fn require(holds: bool, cause: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Violation { subject: None, cause }) }
}

/// `cause` follows the name of `ty` in the message.
fn require_of(ty: TypeRef, holds: bool, cause: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Violation { subject: Some(ty), cause }) }
}

fn present(ty: TypePtr) -> Result<TypeRef, Violation> {
    ty.ok_or(Violation { subject: None, cause: "the type is NULL" })
}

/// Requires `holds` of everything in `ty` that is neither an array nor a record.
fn every_leaf(ty: TypeRef, holds: &dyn Fn(TypeRef) -> bool, cause: &'static str) -> Checked {
    let element = ty.without_arrays();
    match element.is_record() {
        true => {
            element.fields().iter().map(Field::ty).try_for_each(|ty| every_leaf(ty, holds, cause))
        }
        false => require_of(element, holds(element), cause),
    }
}
