//! The built-in types, and tables that find them. All of it is constant data.

#![allow(non_upper_case_globals, reason = "these are Mesa's names")]

use super::RawType;
use crate::types::{BaseType, Handle, SamplerDim};

// A static for each type, `glsl_type_builtin_names`, and `ALL`. See codegen/builtins.rs.
include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

type Found = Option<&'static RawType>;

/// A power of two, so that one comparison checks both of a vector's indices.
const SIDE: usize = 16;

/// By base type, then components from 1.
static VECTORS: [[Found; SIDE]; SIDE] = {
    let mut table = [[None; SIDE]; SIDE];
    let mut index = 0;
    while index < ALL.len() {
        let raw = ALL[index];
        if raw.base_type.has_vectors() && raw.matrix_columns == 1 {
            let mut row = table[raw.base_type as usize];
            row[raw.vector_elements as usize - 1] = Some(raw);
            // Mesa takes 6 to mean 8, and 7 to mean 16.
            (row[6 - 1], row[7 - 1]) = (row[8 - 1], row[16 - 1]);
            table[raw.base_type as usize] = row;
        }
        index += 1;
    }
    table
};

/// By base type, then columns and rows from 2.
static MATRICES: [[[Found; 3]; 3]; BaseType::Double as usize + 1] = {
    let mut table = [[[None; 3]; 3]; BaseType::Double as usize + 1];
    let mut index = 0;
    while index < ALL.len() {
        let raw = ALL[index];
        if raw.matrix_columns > 1 {
            let (columns, rows) = (raw.matrix_columns as usize, raw.vector_elements as usize);
            table[raw.base_type as usize][columns - 2][rows - 2] = Some(raw);
        }
        index += 1;
    }
    table
};

const DIMS: usize = SamplerDim::C_ENUM.enumerators.len();

/// What a handle can read.
const TEXELS: [BaseType; 6] = {
    use BaseType::{Float, Int, Int64, Uint, Uint64, Void};
    [Float, Int, Uint, Void, Int64, Uint64]
};

/// Past the table for any other texel.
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

#[inline]
pub(crate) fn numeric(base: u32, rows: u32, columns: u32) -> Found {
    let from = |first, number: u32| number.wrapping_sub(first) as usize;
    let base = base as usize;
    if columns != 1 {
        *MATRICES.get(base)?.get(from(2, columns))?.get(from(2, rows))?
    } else if base | from(1, rows) < SIDE {
        VECTORS[base][from(1, rows)]
    } else {
        None
    }
}

/// `kind` is a sampler, a texture or an image.
#[inline]
pub(crate) fn handle(kind: BaseType, handle: Handle) -> Found {
    let index = usize::from(*HANDLES.get(handle_slot(kind, handle))?);
    ALL.get(index).copied().filter(|_| index != 0)
}
