//! What one file may cost. A few words of SPIR-V can name a large thing many times over.

use std::cell::Cell;

use crate::report::Failure;

/// The largest file that is read.
pub const FILE_BYTES: usize = 64 << 20;
/// What is read in all, when a module is read once for each of its entry points.
pub const REREAD_BYTES: usize = 256 << 20;
/// The largest SVG picture. It is held back until its height is known.
pub const PICTURE_BYTES: usize = 64 << 20;

const LISTING_BYTES: usize = 64 << 20;
/// About what a row takes on its way to the output, beside its text.
const ROW_BYTES: usize = 256;

/// The room that is left for one file's rows: its members, captures, diagnostics and so on.
pub struct Listing(Cell<usize>);

impl Listing {
    pub fn new() -> Self {
        Self(Cell::new(LISTING_BYTES))
    }

    /// Whether a row has been refused.
    pub fn is_full(&self) -> bool {
        self.0.get() == 0
    }

    /// Pays for a row with `text` bytes of names.
    pub fn add_row(&self, text: usize) -> Result<(), Failure> {
        let left = self.0.get().checked_sub(ROW_BYTES + text);
        self.0.set(left.unwrap_or(0));
        left.map(drop).ok_or_else(|| {
            Failure::unreadable(format!(
                "there are too many rows to list: a file's may take {} MiB",
                LISTING_BYTES >> 20
            ))
        })
    }
}

/// The room that is left for one file's byte maps.
pub struct MapRoom {
    /// A step is about the work of painting one byte.
    pub steps: u64,
    pub lines: usize,
}

impl MapRoom {
    pub const FULL: Self = Self { steps: 1 << 28, lines: 8192 };
}
