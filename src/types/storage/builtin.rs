//! The built-in types, and tables that find them. All of it is constant data.

#![allow(non_upper_case_globals, reason = "these are Mesa's names")]

use super::RawType;
use crate::types::{BaseType, Handle, SamplerDim};

// A static for each type, `glsl_type_builtin_names`, and `ALL`, which has the error type first.
// `VALUES` has the same types for constants, which in Rust 1.82 cannot read a static. See
// codegen/builtins.rs, and inside Mesa mesa/facts.py.
include!(concat!(env!("OUT_DIR"), "/builtins.rs"));

/// How many base types have a row in the tables of numbers.
const NUMERIC_BASES: usize = {
    let (mut end, mut index) = (0, 0);
    while index < VALUES.len() {
        let base = VALUES[index].base_type;
        if base.is_numeric() && base as usize >= end {
            end = base as usize + 1;
        }
        index += 1;
    }
    end
};

type Entry = Option<&'static RawType>;

/// The scalars and vectors, by base type and by rows, which count from 1. Mesa takes 6 rows to mean
/// 8, and 7 to mean 16. The error type fills any gaps.
static VECTORS: [[&RawType; 8]; NUMERIC_BASES] = {
    let (mut table, mut index) = ([[ALL[0]; 8]; NUMERIC_BASES], 0);
    while index < ALL.len() {
        let raw = ALL[index];
        if is_vector_or_scalar(raw) {
            let (base, rows) = (raw.base_type as usize, raw.vector_elements as usize);
            table[base][if rows == 16 { 7 } else { rows } - 1] = raw;
            table[base][6 - 1] = table[base][8 - 1];
        }
        index += 1;
    }
    table
};

/// Only a Mesa that puts another base type among the numeric ones needs each lookup to test for a gap.
const HAS_GAPS: bool = VALUES.len() - OTHER_COUNT != 7 * NUMERIC_BASES;

const fn is_vector_or_scalar(raw: &RawType) -> bool {
    raw.base_type.is_numeric() && raw.matrix_columns == 1
}

/// All the other types, with the error type first. The tables below hold positions in this list,
/// since each pointer costs a driver a relocation.
static OTHERS: [&RawType; OTHER_COUNT] = {
    let (mut others, mut count, mut index) = ([ALL[0]; OTHER_COUNT], 0, 0);
    while index < ALL.len() {
        if !is_vector_or_scalar(ALL[index]) {
            others[count] = ALL[index];
            count += 1;
        }
        index += 1;
    }
    others
};

const OTHER_COUNT: usize = {
    let (mut count, mut index) = (0, 0);
    while index < VALUES.len() {
        count += !is_vector_or_scalar(&VALUES[index]) as usize;
        index += 1;
    }
    count
};

/// Positions in `OTHERS`, by base type, columns and rows, which both count from 2. The error type,
/// at position 0, fills the gaps.
static MATRICES: [[[u8; 3]; 3]; NUMERIC_BASES] = {
    let (mut table, mut index) = ([[[0; 3]; 3]; NUMERIC_BASES], 0);
    while index < OTHER_COUNT {
        let RawType { base_type, vector_elements: rows, matrix_columns: columns, .. } =
            OTHERS[index];
        if base_type.is_numeric() {
            assert!(index <= u8::MAX as usize);
            table[*base_type as usize][*columns as usize - 2][*rows as usize - 2] = index as u8;
        }
        index += 1;
    }
    table
};

/// The base types that some sampler, texture or image has as its texels are numbered from 1. This
/// is the number of each, or 0, and then the highest.
const TEXELS: ([u8; BaseType::END], usize) = {
    let (mut numbers, mut highest, mut index) = ([0; BaseType::END], 0, 0);
    while index < VALUES.len() {
        let raw = &VALUES[index];
        if raw.base_type.is_handle() && numbers[raw.sampled_type as usize] == 0 {
            highest += 1;
            numbers[raw.sampled_type as usize] = highest as u8;
        }
        index += 1;
    }
    (numbers, highest)
};

const HANDLE_SLOTS: usize = TEXELS.1 * 3 * SamplerDim::END * 4;

/// The index in `HANDLES`. It is out of range for texels that no built-in has.
const fn handle_slot(kind: BaseType, handle: Handle) -> usize {
    let texel = TEXELS.0[handle.sampled as usize].wrapping_sub(1) as usize;
    let kind = match kind {
        BaseType::Sampler => 0,
        BaseType::Texture => 1,
        _ => 2,
    };
    let shape = (texel * 3 + kind) * SamplerDim::END + handle.dim as usize;
    shape * 4 + handle.arrayed as usize * 2 + handle.shadow as usize
}

/// Positions in `OTHERS`, by `handle_slot`. The error type, at 0, fills the gaps.
static HANDLES: [u16; HANDLE_SLOTS] = {
    let (mut table, mut index) = ([0; HANDLE_SLOTS], 0);
    while index < OTHER_COUNT {
        let raw = OTHERS[index];
        if raw.base_type.is_handle() {
            table[handle_slot(raw.base_type, raw.handle())] = index as u16;
        }
        index += 1;
    }
    table
};

fn at(position: usize) -> Entry {
    OTHERS.get(position).copied().filter(|_| position != 0)
}

/// A scalar, or a vector of up to 8 rows. This is Mesa's commonest call.
#[inline(always)]
pub(crate) fn short_vector(base: u32, rows: u32) -> Entry {
    let row = rows.wrapping_sub(1) as usize;
    if row >= 8 {
        return None;
    }
    // One index takes fewer instructions than two.
    let raw = *VECTORS.as_flattened().get((base as usize).checked_mul(8)? + row)?;
    (!HAS_GAPS || is_vector_or_scalar(raw)).then_some(raw)
}

pub(crate) fn numeric(base: u32, rows: u32, columns: u32) -> Entry {
    if columns == 1 {
        return short_vector(base, if rows == 16 { 7 } else { rows });
    }
    let (row, column) = (rows.wrapping_sub(2) as usize, columns.wrapping_sub(2) as usize);
    at((*MATRICES.get(base as usize)?.get(column)?.get(row)?).into())
}

/// `kind` is a sampler, a texture or an image.
pub(crate) fn handle(kind: BaseType, handle: Handle) -> Entry {
    at((*HANDLES.get(handle_slot(kind, handle))?).into())
}

/// The samplers, textures and images.
#[cfg(mesa_assertions)]
pub(crate) fn handles() -> impl Iterator<Item = &'static RawType> {
    ALL.into_iter().filter(|raw| raw.base_type.is_handle())
}
