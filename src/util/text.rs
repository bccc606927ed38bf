//! Text that needs no allocation, and names made safe to print.

#![forbid(unsafe_code)]

use core::ffi::CStr;
use core::fmt::{self, Display, Write};

/// Prints a name from a shader with control characters and invalid UTF-8 escaped.
///
/// ```
/// assert_eq!(nirlayout::Escaped(b"uv\x1b[2J\xff").to_string(), r"uv\u{1b}[2J\xff");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a [u8]);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
    const LONGEST: usize = 1024;

    /// Reads no more of `name` than decides what is printed.
    pub(crate) fn of(name: super::Name<'a>) -> Self {
        Self(name.start(Self::LONGEST + 1))
    }
}

#[cfg(not(in_mesa))]
impl Display for Shortened<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.split_at_checked(Self::LONGEST) {
            Some((start, [_, ..])) => write!(f, "{}…", Escaped(start)),
            _ => Escaped(self.0).fmt(f),
        }
    }
}

/// Prints whatever `write` writes.
pub(crate) fn display(write: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result) -> impl Display {
    struct ByClosure<F>(F);

    impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Display for ByClosure<F> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0(f)
        }
    }

    ByClosure(write)
}

/// A variable in a message: quoted, escaped and cut to a readable length.
#[derive(Clone, Copy)]
pub(crate) struct Label<'a>(pub(crate) &'a CStr);

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 80;
        match self.0.to_bytes() {
            [] => f.write_str("an unnamed variable"),
            // Mesa names a member of an anonymous block with a dot.
            [b'.', name @ ..] | name => {
                write!(f, "`{}`", Text::<LONGEST>::new(Escaped(&name[..name.len().min(LONGEST)])))
            }
        }
    }
}

/// At most `N - 1` bytes of text, followed by a NUL. Longer text is cut and ends in `...`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Text<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Text<N> {
    pub(crate) const EMPTY: Self = Self { bytes: [0; N], length: 0 };
    const ELLIPSIS: &'static str = "...";

    pub(crate) fn new(content: impl Display) -> Self {
        let mut text = Self::EMPTY;
        if write!(text, "{content}").is_err() {
            text.push(Self::ELLIPSIS);
        }
        text
    }

    pub(crate) fn as_str(&self) -> &str {
        // Only whole characters are pushed.
        core::str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }

    fn push(&mut self, piece: &str) {
        self.bytes[self.length..][..piece.len()].copy_from_slice(piece.as_bytes());
        self.length += piece.len();
    }
}

impl<const N: usize> Write for Text<N> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let room = N - 1 - Self::ELLIPSIS.len() - self.length;
        let end = (0..=room.min(piece.len())).rfind(|&end| piece.is_char_boundary(end));
        self.push(&piece[..end.unwrap_or(0)]);
        if piece.len() <= room { Ok(()) } else { Err(fmt::Error) }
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
    use super::Text;

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(Text::<8>::new("abcd").as_str(), "abcd");
        assert_eq!(Text::<8>::new("abcéf").as_str(), "abc...");
    }
}
