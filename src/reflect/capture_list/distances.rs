//! Finds where a clip or cull semantic starts in the one array that compilers join them into.
//!
//! The semantics follow each other in order of index, but a module does not record their widths.

use core::ops::{Range, RangeInclusive};

use super::ListError;
use super::error::fault;

/// Direct3D has at most 8 distances, and a semantic holds at least one.
pub(super) const MAX_SEMANTICS: usize = 8;

/// What is known of the semantics in one array of clip distances, or of cull distances.
pub(super) struct DistanceArray<'n> {
    /// `clip` or `cull`, as the options for the widths are named.
    pub(super) kind: &'static str,
    pub(super) length: u32,
    /// The widths that the caller gave, if any.
    pub(super) given: &'n [u8],
    /// The least width of each semantic, from the module and from what the entries ask for.
    pub(super) least: [u32; MAX_SEMANTICS],
}

impl DistanceArray<'_> {
    /// The elements of semantic `index`, as far as the entries may capture them.
    pub(super) fn elements(&self, index: usize) -> Result<Range<u32>, ListError> {
        let Self { kind, length, .. } = *self;
        if let Some(last) = self.given.iter().rposition(|&width| width != 0) {
            return self.by_given_widths(&self.given[..=last], index);
        }
        let (starts, width) = (self.possible_starts(index), self.least[index]);
        let later = self.least[index + 1..].iter().sum();
        match (*starts.start(), *starts.end()) {
            (first, last) if first == last => {
                Ok(first..length.saturating_sub(later).min(first + width))
            }
            (first, last) if first < last => fault!(
                Ambiguous,
                "may start at {kind} distance {first} to {last}, since a module does not record how wide each \
                 semantic is: give {kind}_widths, or --{kind}-widths on the command line"
            ),
            _ => fault!(
                OutOfRange,
                "and the other semantics need more than the {length} {kind} distances that there are"
            ),
        }
    }

    /// Each earlier semantic has from its least width to 4 components, and the later ones must fit.
    fn possible_starts(&self, index: usize) -> RangeInclusive<u32> {
        let (before, from_here) = self.least.split_at(index);
        let latest = self.length.saturating_sub(from_here.iter().sum());
        before.iter().sum()..=latest.min(4 * index as u32)
    }

    /// DXC joins the semantics with no gaps. glslang moves one that would cross a multiple of 4 on
    /// to that multiple. Where the two differ, so do the arrays' lengths.
    fn by_given_widths(&self, widths: &[u8], index: usize) -> Result<Range<u32>, ListError> {
        let Self { kind, length, .. } = *self;
        if widths.len() > MAX_SEMANTICS || widths.iter().any(|&width| width > 4) {
            return fault!(
                OutOfRange,
                "cannot be placed: there are at most {MAX_SEMANTICS} {kind} widths, each at most 4"
            );
        }
        let end_of = |count: usize, is_padded: bool| {
            widths.iter().take(count).map(|&width| u32::from(width)).fold(0u32, |end, width| {
                width + if is_padded && end % 4 + width > 4 { end.next_multiple_of(4) } else { end }
            })
        };
        let Some(is_padded) =
            [false, true].into_iter().find(|&is_padded| end_of(widths.len(), is_padded) == length)
        else {
            let total = end_of(widths.len(), false);
            return fault!(
                OutOfRange,
                "cannot be placed: the {kind} widths add up to {total}, but there are {length} distances"
            );
        };
        let end = end_of(index + 1, is_padded);
        match widths.get(index) {
            Some(&width @ 1..) => Ok(end - u32::from(width)..end),
            _ => fault!(
                UnknownName,
                "is not an output of the shader, by the {kind} widths that were given"
            ),
        }
    }
}
