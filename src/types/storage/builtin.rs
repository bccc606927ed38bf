//! The built-in types, and tables that find them. All of it is constant data.

#![allow(non_upper_case_globals, reason = "these are Mesa's names")]

use super::RawType;
use crate::types::{BaseType, Handle, SamplerDim};

// A static for each type, `glsl_type_builtin_names`, and `ALL`. See codegen/builtins.rs.
include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

type Found = Option<&'static RawType>;

const NUMERIC_BASES: usize = BaseType::Bool as usize + 1;

/// By base type and number of components.
static VECTORS: [[Found; 17]; NUMERIC_BASES] = {
    let mut table = [[None; 17]; NUMERIC_BASES];
    let mut index = 0;
    while index < ALL.len() {
        let raw = ALL[index];
        if raw.base_type.has_vectors() && raw.matrix_columns == 1 {
            let row = &mut table[raw.base_type as usize];
            row[raw.vector_elements as usize] = Some(raw);
            // Mesa takes 6 to mean 8, and 7 to mean 16.
            (row[6], row[7]) = (row[8], row[16]);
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
    let mut table = [0; _];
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

#[inline(always)]
pub(crate) fn numeric(base: u32, rows: u32, columns: u32) -> Found {
    let (base, rows, columns) = (base as usize, rows as usize, columns as usize);
    if columns == 1 {
        *VECTORS.get(base)?.get(rows)?
    } else {
        *MATRICES.get(base)?.get(columns.wrapping_sub(2))?.get(rows.wrapping_sub(2))?
    }
}

/// `kind` is a sampler, a texture or an image.
#[inline]
pub(crate) fn handle(kind: BaseType, handle: Handle) -> Found {
    let index = usize::from(*HANDLES.get(handle_slot(kind, handle))?);
    ALL.get(index).copied().filter(|_| index != 0)
}
