//! Text that needs no allocation, and names made safe to print.

#![forbid(unsafe_code)]

use core::ffi::CStr;
use core::fmt::{self, Display, Write};

use super::{Name, NamePtr};

/// Prints a name from a shader with control characters and invalid UTF-8 escaped.
///
/// ```
/// assert_eq!(nirlayout::Escaped(b"uv\x1b[2J\xff").to_string(), r"uv\u{1b}[2J\xff");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a [u8]);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Unicode's tables would add 10 KB to a driver, and GLSL's names are ASCII.
        if cfg!(in_mesa) {
            return self.0.escape_ascii().fmt(f);
        }
        self.0.utf8_chunks().try_for_each(|chunk| {
            write!(f, "{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii())
        })
    }
}

/// Prints a name as [`Escaped`] does, but only its first 1,024 bytes and then `…`.
///
/// No compiler's identifiers are longer. A module's can be, and can be repeated at no cost to it.
#[cfg(not(in_mesa))]
#[derive(Clone, Copy, Debug)]
pub struct Shortened<'a>(pub &'a [u8]);

#[cfg(not(in_mesa))]
impl<'a> Shortened<'a> {
    /// The most bytes of a name, or of a path of names, that a listing shows.
    pub(crate) const LONGEST: usize = 1024;

    /// Reads no more of `name` than decides what is printed.
    pub(crate) fn of(name: Name<'a>) -> Self {
        Self(name.start(Self::LONGEST + 1))
    }
}

#[cfg(not(in_mesa))]
impl Display for Shortened<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(f, self.0, Self::LONGEST)
    }
}

/// A name in a message. It is cut sooner than in a listing, so that the cause stays in view.
#[derive(Clone, Copy, Debug)]
pub struct Brief<'a>(pub &'a [u8]);

impl<'a> Brief<'a> {
    pub(crate) const LONGEST: usize = 80;

    /// Reads no more of `name` than decides what is printed.
    #[cfg(not(in_mesa))]
    pub(crate) fn of(name: Name<'a>) -> Self {
        Self(name.start(Self::LONGEST + 1))
    }

    /// A variable's name. Mesa starts that of an anonymous block's member with a dot, which goes.
    pub(crate) fn of_variable(name: NamePtr<'a>) -> Option<Self> {
        let name = name?.start(Self::LONGEST + 2);
        Some(Self(name.strip_prefix(b".").unwrap_or(name))).filter(|name| !name.0.is_empty())
    }
}

impl Display for Brief<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(f, self.0, Self::LONGEST)
    }
}

fn write_name(f: &mut fmt::Formatter<'_>, name: &[u8], limit: usize) -> fmt::Result {
    // Escaping never shortens, and the few bytes more keep the last character whole.
    let start = Escaped(&name[..name.len().min(limit + 4)]);
    write_cut(&mut |piece| f.write_str(piece), &start, limit)
}

/// Prints the first `limit` bytes of `text`, and `…` if there is more.
#[cfg(not(in_mesa))]
pub(crate) fn cut(text: impl Display, limit: usize) -> impl Display {
    display(move |f| write_cut(&mut |piece| f.write_str(piece), &text, limit))
}

const ELLIPSIS: &str = "…";

/// Takes text piece by piece. Each implementation of `Write` would cost a driver 500 bytes.
type Sink<'s> = &'s mut dyn FnMut(&str) -> fmt::Result;

/// Formatting stops at the limit, so the rest of the text costs nothing.
#[inline(never)]
fn write_cut(out: Sink<'_>, text: &dyn Display, limit: usize) -> fmt::Result {
    struct Limited<'o> {
        out: Sink<'o>,
        /// `None` once something has been left out.
        room: Option<usize>,
    }

    impl Write for Limited<'_> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            let room = self.room.ok_or(fmt::Error)?;
            let start = (0..=room.min(piece.len())).rev().find_map(|end| piece.get(..end));
            (self.out)(start.unwrap_or_default())?;
            self.room = room.checked_sub(piece.len());
            self.room.map(drop).ok_or(fmt::Error)
        }
    }

    let mut limited = Limited { out, room: Some(limit) };
    let outcome = write!(limited, "{text}");
    if limited.room.is_some() { outcome } else { out(ELLIPSIS) }
}

/// Prints as much of `text` into `bytes` as leaves the last byte alone, and gives the length.
#[inline(never)]
fn fill(bytes: &mut [u8], text: &dyn Display) -> usize {
    let (mut length, limit) = (0, bytes.len().saturating_sub(1 + ELLIPSIS.len()));
    let mut append = |piece: &str| {
        let room = bytes.get_mut(length..length + piece.len()).ok_or(fmt::Error)?;
        room.copy_from_slice(piece.as_bytes());
        length += piece.len();
        Ok(())
    };
    // What is left after the cut always fits.
    let _ = write_cut(&mut append, text, limit);
    length
}

/// Prints whatever `write` writes.
#[cfg(not(in_mesa))]
pub(crate) fn display(write: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result) -> impl Display {
    struct ByClosure<F>(F);

    impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Display for ByClosure<F> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }

    ByClosure(write)
}

/// Prints the library's own text. The `Display` of `str` can also pad, which costs a driver 2.5 KB.
pub(crate) struct Plain<'a>(pub(crate) &'a str);

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// A variable in a message, where its index is not known.
#[derive(Clone, Copy)]
pub(crate) struct Label<'a>(pub(crate) &'a CStr);

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Brief::of_variable(Some(Name::new(self.0))) {
            Some(name) => write!(f, "`{name}`"),
            None => f.write_str("an unnamed variable"),
        }
    }
}

/// At most `N - 1` bytes of text, followed by a NUL. Longer text is cut and ends in `…`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Text<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Text<N> {
    pub(crate) const EMPTY: Self = Self { bytes: [0; N], length: 0 };

    pub(crate) fn new(content: impl Display) -> Self {
        let mut text = Self::EMPTY;
        text.length = fill(&mut text.bytes, &content);
        text
    }

    pub(crate) fn as_str(&self) -> &str {
        // Only whole characters are written.
        core::str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }
}

impl<const N: usize> Display for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl<const N: usize> fmt::Debug for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.as_str())
    }
}

#[cfg(test)]
mod tests {
    use std::string::ToString;

    use super::{Brief, Text};

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(Text::<8>::new("abcd").as_str(), "abcd");
        assert_eq!(Text::<8>::new("abcéf").as_str(), "abc…");
    }

    #[test]
    fn a_name_is_cut_by_its_printed_length() {
        assert_eq!(Brief(&[b'a'; 80]).to_string(), "a".repeat(80));
        assert_eq!(Brief(&[b'a'; 81]).to_string(), "a".repeat(80) + "…");
        assert_eq!(Brief(&[0xff; 21]).to_string(), r"\xff".repeat(20) + "…");
    }
}
