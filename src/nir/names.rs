//! The names of enumerators, as static C strings.

use core::ffi::CStr;

use super::{
    Interpolation, Stage, VariableMode, fragment_result, system_value, varying_slot,
    vertex_attribute,
};
use crate::abi::c_enum::CEnum;
use crate::abi::locations::{FRAGMENT_RESULT_RUNS, Runs, VARYING_SLOT_RUNS, VERTEX_ATTRIBUTE_RUNS};
use crate::types::Scope;

const UNKNOWN: &CStr = c"UNKNOWN";
/// Room for the longest name and its NUL.
const WIDTH: usize = 48;

/// The names of the values from 0 to `COUNT - 1`. Where two have one value, the first counts.
pub(crate) struct Names<const COUNT: usize>([[u8; WIDTH]; COUNT]);

/// Joins `prefix` and `name`, and writes `number` in place of the name's `0`.
const fn spell(prefix: &str, name: &str, number: u8) -> [u8; WIDTH] {
    let (prefix, name) = (prefix.as_bytes(), name.as_bytes());
    let (mut text, mut from, mut to) = ([0; WIDTH], 0, 0);
    while from < prefix.len() + name.len() {
        text[to] = if from < prefix.len() { prefix[from] } else { name[from - prefix.len()] };
        if text[to] == b'0' {
            if number >= 10 {
                text[to] = b'0' + number / 10;
                to += 1;
            }
            text[to] = b'0' + number % 10;
        }
        (from, to) = (from + 1, to + 1);
    }
    text
}

impl<const COUNT: usize> Names<COUNT> {
    const fn new(declared: CEnum, runs: Runs) -> Self {
        let (mut names, mut index) = ([[0; WIDTH]; COUNT], declared.enumerators.len());
        while index > 0 {
            index -= 1;
            let (name, value) = declared.enumerators[index];
            let (mut length, mut run) = (1, 0);
            while run < runs.len() {
                length = if runs[run].0 as i64 == value { runs[run].1 } else { length };
                run += 1;
            }
            while length > 0 && value >= 0 && (value as usize) < COUNT {
                length -= 1;
                names[value as usize + length as usize] = spell(declared.prefix, name, length);
            }
        }
        Self(names)
    }

    pub(crate) fn get(&'static self, value: i32) -> &'static CStr {
        let name =
            self.0.get(value as usize).and_then(|name| CStr::from_bytes_until_nul(name).ok());
        name.filter(|name| !name.is_empty()).unwrap_or(UNKNOWN)
    }
}

pub(crate) static STAGES: Names<{ Stage::Kernel as usize + 1 }> = Names::new(Stage::C_ENUM, &[]);
pub(crate) static SCOPES: Names<{ Scope::Device as usize + 1 }> = Names::new(Scope::C_ENUM, &[]);
pub(crate) static INTERPOLATIONS: Names<{ Interpolation::Count as usize }> =
    Names::new(Interpolation::C_ENUM, &[]);
static SYSTEM_VALUES: Names<{ system_value::MAX as usize }> = Names::new(system_value::C_ENUM, &[]);
pub(crate) static VERTEX_ATTRIBUTES: Names<{ vertex_attribute::MAX as usize }> =
    Names::new(vertex_attribute::C_ENUM, VERTEX_ATTRIBUTE_RUNS);
pub(crate) static FRAGMENT_RESULTS: Names<{ fragment_result::DATA0 as usize + 8 }> =
    Names::new(fragment_result::C_ENUM, FRAGMENT_RESULT_RUNS);
static VARYING_SLOTS: Names<{ varying_slot::VAR0_16BIT as usize + 16 }> =
    Names::new(varying_slot::C_ENUM, VARYING_SLOT_RUNS);

/// Mesa has no names for some system values, and so neither have we.
pub(crate) fn system(value: i32) -> &'static CStr {
    use system_value::*;
    match value {
        SAMPLE_POS_OR_CENTER
        | WORKGROUP_INDEX
        | BARYCENTRIC_PERSP_COORD
        | BARYCENTRIC_LINEAR_COORD
        | RAY_INSTANCE_CUSTOM_INDEX => UNKNOWN,
        _ => SYSTEM_VALUES.get(value),
    }
}

/// Some slots mean one thing in one stage, and another in the next.
pub(crate) fn slot(slot: i32, stage: Stage) -> &'static CStr {
    match (slot, stage) {
        (varying_slot::FACE, Stage::Fragment) => VARYING_SLOTS.get(slot),
        (varying_slot::PRIMITIVE_SHADING_RATE, _) => c"VARYING_SLOT_PRIMITIVE_SHADING_RATE",
        (varying_slot::PRIMITIVE_COUNT, Stage::Mesh) => c"VARYING_SLOT_PRIMITIVE_COUNT",
        (varying_slot::PRIMITIVE_INDICES, Stage::Mesh) => c"VARYING_SLOT_PRIMITIVE_INDICES",
        (varying_slot::CULL_PRIMITIVE, Stage::Mesh) => c"VARYING_SLOT_CULL_PRIMITIVE",
        (varying_slot::TASK_COUNT, Stage::Task) => c"VARYING_SLOT_TASK_COUNT",
        _ => VARYING_SLOTS.get(slot),
    }
}

/// The name of an input's, an output's or a system value's location. Other modes have none.
pub(crate) fn location(location: i32, mode: VariableMode, stage: Stage) -> Option<&'static CStr> {
    match (mode, stage) {
        (VariableMode::SHADER_IN, Stage::Vertex) => Some(VERTEX_ATTRIBUTES.get(location)),
        (VariableMode::SHADER_OUT, Stage::Fragment) => Some(FRAGMENT_RESULTS.get(location)),
        (VariableMode::SHADER_IN | VariableMode::SHADER_OUT, _) => Some(slot(location, stage)),
        (VariableMode::SYSTEM_VALUE, _) => Some(system(location)),
        _ => None,
    }
}

/// Each stage's name in words, and its abbreviation, in the order of the enum.
const STAGE_WORDS: [(&CStr, &CStr); Stage::Kernel as usize + 1] = [
    (c"vertex", c"VS"),
    (c"tessellation control", c"TCS"),
    (c"tessellation evaluation", c"TES"),
    (c"geometry", c"GS"),
    (c"fragment", c"FS"),
    (c"compute", c"CS"),
    (c"task", c"TASK"),
    (c"mesh", c"MESH"),
    (c"raygen", c"RGEN"),
    (c"any hit", c"RAHIT"),
    (c"closest hit", c"RCHIT"),
    (c"miss", c"RMISS"),
    (c"intersection", c"RINT"),
    (c"callable", c"RCALL"),
    (c"kernel", c"CL"),
];

/// A stage's name in words, and its abbreviation.
pub(crate) fn stage_words(stage: u32) -> (&'static CStr, &'static CStr) {
    STAGE_WORDS.get(stage as usize).copied().unwrap_or((UNKNOWN, UNKNOWN))
}
