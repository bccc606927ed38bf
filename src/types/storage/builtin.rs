//! The built-in types, and tables that find them. All of it is constant data.

#![allow(non_upper_case_globals, reason = "these are Mesa's names")]

use super::RawType;
use crate::types::{BaseType, Handle, SamplerDim};

// A static for each type, `glsl_type_builtin_names`, and `ALL`. See codegen/builtins.rs.
include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

/// Positions in `ALL`, by base type, columns and rows, which both count from 1. The error type, at
/// position 0, fills the gaps. Unlike pointers, positions need no relocation.
static NUMERIC: [[[u8; 16]; 4]; BaseType::Bool as usize + 1] = {
    let mut table = [[[0; 16]; 4]; BaseType::Bool as usize + 1];
    let mut index = 0;
    while index < ALL.len() {
        let raw = ALL[index];
        if raw.base_type.has_vectors() {
            assert!(index <= u8::MAX as usize);
            let (base, column) = (raw.base_type as usize, raw.matrix_columns as usize - 1);
            let mut by_rows = table[base][column];
            by_rows[raw.vector_elements as usize - 1] = index as u8;
            // Mesa takes 6 to mean 8, and 7 to mean 16.
            (by_rows[6 - 1], by_rows[7 - 1]) = (by_rows[8 - 1], by_rows[16 - 1]);
            table[base][column] = by_rows;
        }
        index += 1;
    }
    table
};

const DIMS: usize = SamplerDim::C_ENUM.enumerators.len();

/// The base types that a sampler, texture or image can have as its texels.
const TEXELS: [BaseType; 6] = {
    use BaseType::{Float, Int, Int64, Uint, Uint64, Void};
    [Float, Int, Uint, Void, Int64, Uint64]
};

/// The index in `HANDLES`. It is out of range for a texel type that is not in `TEXELS`.
const fn handle_slot(kind: BaseType, handle: Handle) -> usize {
    let mut texel = 0;
    while texel < TEXELS.len() && TEXELS[texel] as u8 != handle.sampled as u8 {
        texel += 1;
    }
    let shape =
        (texel * 3 + kind as usize - BaseType::Sampler as usize) * DIMS + handle.dim as usize;
    shape * 4 + handle.arrayed as usize * 2 + handle.shadow as usize
}

/// Positions in `ALL`, by `handle_slot`. The error type, at 0, fills the gaps.
static HANDLES: [u16; TEXELS.len() * 3 * DIMS * 4] = {
    let mut table = [0; TEXELS.len() * 3 * DIMS * 4];
    let mut index = 0;
    while index < ALL.len() {
        let raw = ALL[index];
        if raw.base_type.is_handle() {
            table[handle_slot(raw.base_type, raw.handle())] = index as u16;
        }
        index += 1;
    }
    table
};

fn at(position: usize) -> Option<&'static RawType> {
    ALL.get(position).copied().filter(|_| position != 0)
}

pub(crate) fn numeric(base: u32, rows: u32, columns: u32) -> Option<&'static RawType> {
    let (row, column) = (rows.wrapping_sub(1) as usize, columns.wrapping_sub(1) as usize);
    at((*NUMERIC.get(base as usize)?.get(column)?.get(row)?).into())
}

/// `kind` is a sampler, a texture or an image.
pub(crate) fn handle(kind: BaseType, handle: Handle) -> Option<&'static RawType> {
    at((*HANDLES.get(handle_slot(kind, handle))?).into())
}
