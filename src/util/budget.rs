//! The one limit on what an input may expand to.

#![forbid(unsafe_code)]

use core::cell::Cell;
use core::fmt;

/// Limits the memory and the work that one input causes.
///
/// A few words of SPIR-V can name a large type many times over. So whatever expands a type, a name
/// or an entry point charges the result's size in bytes first, and stops once the budget is spent.
///
/// ```
/// let budget = nirlayout::Budget::for_input(1000);
/// assert!(budget.charge(1 << 20).is_ok());
/// assert!(budget.charge(1 << 30).is_err());
/// ```
#[derive(Debug)]
pub struct Budget {
    limit: usize,
    spent: Cell<usize>,
}

impl Budget {
    pub(crate) const BASE: usize = 64 << 20;
    const PER_INPUT_BYTE: usize = 64;
    /// About what a member, a location or a diagnostic takes in a listing, beside its text.
    const PER_ROW: usize = 256;

    /// The budget for an input of `size` bytes: 64 MiB, and 64 times its size.
    pub const fn for_input(size: usize) -> Self {
        let limit = size.saturating_mul(Self::PER_INPUT_BYTE).saturating_add(Self::BASE);
        Self { limit, spent: Cell::new(0) }
    }

    /// Charges for `bytes` of memory, or as much work. Once a charge has failed, all do.
    pub fn charge(&self, bytes: usize) -> Result<(), OverBudget> {
        self.spent.set(self.spent.get().saturating_add(bytes));
        if self.is_spent() { Err(OverBudget { limit: self.limit }) } else { Ok(()) }
    }

    /// Whether a charge has failed.
    pub fn is_spent(&self) -> bool {
        self.spent.get() > self.limit
    }

    /// Charges for `count` rows of a listing, which hold `text` bytes of names in all.
    pub fn charge_rows(&self, count: usize, text: usize) -> Result<(), OverBudget> {
        self.charge(count.saturating_mul(Self::PER_ROW).saturating_add(text))
    }
}

/// The budget for a shader or a type that is already in memory: 64 MiB, or 262,144 rows.
impl Default for Budget {
    fn default() -> Self {
        Self::for_input(0)
    }
}

/// An input expands to more than its [`Budget`]. It prints as the end of a sentence about the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OverBudget {
    /// The budget, in bytes.
    pub limit: usize,
}

impl fmt::Display for OverBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expands to more than the limit of {} MiB", self.limit >> 20)
    }
}

impl core::error::Error for OverBudget {}
