//! A cap on what a module expands to. A few words can name a large thing many times over.

use core::cell::Cell;

use super::Error;
use crate::types::Type;

const BASE: usize = 16 << 20;
const FOR_EACH_BYTE: usize = 64;

pub(super) struct Budget {
    limit: usize,
    spent: Cell<usize>,
}

impl Budget {
    pub(super) fn new(module_size: usize) -> Self {
        Self {
            limit: module_size.saturating_mul(FOR_EACH_BYTE).saturating_add(BASE),
            spent: Cell::new(0),
        }
    }

    pub(super) fn spend(&self, bytes: usize) -> Result<(), Error> {
        self.spent.set(self.spent.get().saturating_add(bytes));
        if self.spent.get() <= self.limit {
            Ok(())
        } else {
            Err(Error::Expansion { limit: self.limit })
        }
    }

    /// Pays for rebuilding the arrays in `ty` around another element. Each holds the whole name.
    pub(super) fn spend_on_arrays(&self, ty: Type) -> Result<(), Error> {
        let mut arrays = core::iter::successors(Some(ty), |ty| ty.array_element());
        arrays.try_for_each(|array| match array.is_array() {
            true => self.spend(array.name().count_bytes()),
            false => Ok(()),
        })
    }
}
