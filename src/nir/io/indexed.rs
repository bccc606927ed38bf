//! A variable that knows its place among its shader's, and how messages name it.

use core::fmt::{self, Display};

use crate::nir::{Subject, VariableRef};
use crate::util::{Brief, display};

/// A variable, and its index among the shader's. It prints as its name in quotes.
#[derive(Clone, Copy)]
pub(crate) struct IndexedVariable<'v, 'a> {
    pub(crate) index: usize,
    pub(crate) variable: VariableRef<'v, 'a>,
}

impl<'v, 'a> IndexedVariable<'v, 'a> {
    /// Its name without quotes. A stripped variable is known by its index.
    pub(crate) fn bare_name(self) -> impl Display + use<'v, 'a> {
        display(move |f| match Brief::of_variable(self.variable.name) {
            Some(name) => name.fmt(f),
            None => write!(f, "#{}", self.index),
        })
    }

    /// `shader` is its shader's index among those that the caller gave.
    pub(crate) fn subject(self, shader: usize) -> Subject {
        Subject::Variable { shader, index: self.index }
    }
}

impl Display for IndexedVariable<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.bare_name())
    }
}
