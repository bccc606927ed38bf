//! Pairs each of HLSL's append and consume buffers with the buffer that holds its counter.

use alloc::vec::Vec;

use super::variables::Placement;
use crate::OutOfMemory;
use crate::nir::counted_buffer;
use crate::spirv::parse::grammar::{Decoration, StorageClass};
use crate::spirv::parse::module::Module;
use crate::util::Table;
use crate::util::fallible::TryPush;

/// The indices of each buffer and its counter among the shader's variables, sorted by the buffer's.
///
/// Compilers write the `CounterBuffer` decoration only on request. Without it, the counter's name tells.
pub(crate) fn list(
    module: &Module,
    placements: &[Placement],
) -> Result<Vec<(usize, usize)>, OutOfMemory> {
    let buffers = module.globals.all.iter().zip(placements).filter_map(|pair| {
        match (pair.0.class, *pair.1) {
            (
                Some(StorageClass::Uniform | StorageClass::StorageBuffer),
                Placement::Whole(index),
            ) => Some((index, &pair.0.decorations)),
            _ => None,
        }
    });
    let mut by_buffer_name = Table::default();
    for (index, decorations) in buffers.clone() {
        let name = decorations.name.unwrap_or_default().to_bytes();
        if let Some(buffer) = counted_buffer(name) {
            by_buffer_name.try_push((buffer, index))?;
        }
    }
    Vec::try_from_iter(buffers.filter_map(|(index, decorations)| {
        match decorations.get(Decoration::CounterBuffer) {
            Some(id) => match placements[module.globals.index(id)?] {
                Placement::Whole(counter) => Some((index, counter)),
                _ => None,
            },
            None if by_buffer_name.keys().len() == 0 => None,
            None => Some((index, *by_buffer_name.get(&decorations.name?.to_bytes())?)),
        }
    }))
}
