//! Counts the ray queries in functions as they are after inlining, where each call has its own.

use alloc::vec::Vec;

use crate::OutOfMemory;
use crate::layout::{Count, count};
use crate::util::fallible::{TryPush, try_filled};

/// Functions are known by their indices in the module.
#[derive(Default)]
pub(super) struct RayQueries {
    /// A function, and the queries in one of its variables.
    pub(super) variables: Vec<(usize, Count)>,
    /// The caller and the callee of each call.
    pub(super) calls: Vec<(usize, usize)>,
}

impl RayQueries {
    /// Goes from callers to callees, so each call is visited once however many paths lead to it.
    #[cold]
    #[inline(never)]
    pub(super) fn total(mut self, functions: usize) -> Result<Count, OutOfMemory> {
        if self.variables.is_empty() {
            return Ok(count(0u32));
        }
        self.calls.sort_unstable();
        let mut callers = try_filled(functions, 0usize)?;
        self.calls.iter().for_each(|&(_, callee)| callers[callee] += 1);
        let mut copies = Vec::try_from_iter(callers.iter().map(|&callers| count(callers == 0)))?;
        let mut ready =
            Vec::try_from_iter((0..functions).filter(|&function| callers[function] == 0))?;
        while let Some(caller) = ready.pop() {
            let first = self.calls.partition_point(|call| call.0 < caller);
            for &(_, callee) in self.calls[first..].iter().take_while(|call| call.0 == caller) {
                (copies[callee], callers[callee]) =
                    (copies[callee] + copies[caller], callers[callee] - 1);
                if callers[callee] == 0 {
                    ready.try_push(callee)?;
                }
            }
        }
        Ok(crate::layout::total(
            self.variables.iter().map(|&(function, queries)| copies[function] * queries),
        ))
    }
}
