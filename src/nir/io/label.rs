//! Variables in messages.

use core::fmt::{self, Display};

use crate::Escaped;
use crate::nir::VariableRef;
use crate::util::{Name, Text};

/// A name, escaped and cut. Printing one takes the same time however long it is.
#[derive(Clone, Copy)]
pub(crate) struct ShortName([u8; Self::LONGEST], usize);

impl ShortName {
    const LONGEST: usize = 80;

    pub(crate) fn new(name: impl IntoIterator<Item = u8>) -> Self {
        let mut bytes = [0; Self::LONGEST];
        let length = bytes.iter_mut().zip(name).map(|(place, byte)| *place = byte).count();
        Self(bytes, length)
    }
}

impl Display for ShortName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Text::<{ Self::LONGEST }>::new(Escaped(&self.0[..self.1])).fmt(f)
    }
}

/// A variable, and its index among the shader's. It prints as its name in quotes.
#[derive(Clone, Copy)]
pub(crate) struct Numbered<'v, 'a> {
    pub(crate) index: usize,
    pub(crate) variable: VariableRef<'v, 'a>,
}

impl<'v, 'a> Numbered<'v, 'a> {
    /// A stripped variable is known by its index. A member of an anonymous block loses its dot.
    pub(crate) fn bare_name(self) -> impl Display + use<'v, 'a> {
        crate::util::display(move |f| {
            let mut name = self.variable.name.unwrap_or(Name::EMPTY).bytes().peekable();
            name.next_if_eq(&b'.');
            match name.peek() {
                Some(_) => ShortName::new(name).fmt(f),
                None => write!(f, "#{}", self.index),
            }
        })
    }
}

impl Display for Numbered<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.bare_name())
    }
}
