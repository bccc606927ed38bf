//! Types made from other types.

mod bare;
mod by_callback;
#[cfg(not(in_mesa))]
mod by_rule;
mod parts;
mod reshape;
mod rewrite;
mod standard;

use super::{Type, TypeError};

type Derived<'a> = Result<Type<'a>, TypeError>;
