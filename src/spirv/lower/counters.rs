//! Pairs each of HLSL's append and consume buffers with the buffer that holds its counter.

use super::variables::Placement;
use crate::OutOfMemory;
use crate::nir::counted_buffer;
use crate::spirv::VariableFacts;
use crate::spirv::parse::grammar::{Decoration, StorageClass};
use crate::spirv::parse::module::Module;
use crate::util::Table;
use crate::util::fallible::TryPush;

/// Compilers write the `CounterBuffer` decoration only on request. Without it, the counter's name tells.
/// Slang calls the two buffers `x.elements` and `x.counter`.
#[inline(never)]
pub(super) fn pair(
    module: &Module,
    placements: &[Placement],
    facts: &mut [VariableFacts],
) -> Result<(), OutOfMemory> {
    let buffers =
        module.globals.iter().zip(placements).filter_map(|pair| match (pair.0.class, *pair.1) {
            (
                Some(StorageClass::Uniform | StorageClass::StorageBuffer),
                Placement::Whole(index),
            ) => Some((index, pair.0.decorations.name.unwrap_or_default().to_bytes(), pair.0)),
            _ => None,
        });
    // By the start and the end of the buffer's name.
    let mut by_buffer_name = Table::<(&[u8], bool), usize>::default();
    for (index, name, _) in buffers.clone() {
        let of_slang = name.strip_suffix(b".counter").map(|start| (start, true));
        if let Some(buffer) = counted_buffer(name).map(|whole| (whole, false)).or(of_slang) {
            by_buffer_name.try_push((buffer, index))?;
        }
    }
    for (index, name, global) in buffers {
        let counter = match global.decorations.get(Decoration::CounterBuffer) {
            Some(id) => match module.global_index(id).map(|index| placements[index]) {
                Some(Placement::Whole(counter)) => Some(counter),
                _ => None,
            },
            None if by_buffer_name.keys().len() == 0 || name.is_empty() => None,
            None => {
                let key =
                    name.strip_suffix(b".elements").map_or((name, false), |start| (start, true));
                by_buffer_name.get(&key).or(by_buffer_name.get(&(name, false))).copied()
            }
        };
        if let Some(counter) = counter {
            (facts[index].counter, facts[counter].is_counter) = (Some(counter), true);
        }
    }
    Ok(())
}
