//! The names of enumerators, as static C strings.

use core::ffi::CStr;

use super::{
    Interpolation, Stage, VariableMode, fragment_result, system_value, varying_slot,
    vertex_attribute,
};
use crate::abi::c_enum::CEnum;
use crate::abi::locations::{FRAGMENT_RESULT_RUNS, Runs, VARYING_SLOT_RUNS, VERTEX_ATTRIBUTE_RUNS};
use crate::types::Scope;

/// Room for the longest name and its NUL.
const WIDTH: usize = 48;

/// A name, followed by NULs. C gets its address without the cost of measuring it.
#[derive(Clone, Copy)]
pub(crate) struct Spelling([u8; WIDTH]);

static UNKNOWN: Spelling = spell("UNKNOWN", "", 0);

impl Spelling {
    pub(crate) fn as_ptr(&'static self) -> *const core::ffi::c_char {
        self.0.as_ptr().cast()
    }
}

impl core::fmt::Display for Spelling {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let name = CStr::from_bytes_until_nul(&self.0).unwrap_or_default();
        f.write_str(name.to_str().unwrap_or_default())
    }
}

/// The names of the values from 0 to `COUNT - 1`. Where two have one value, the first counts.
pub(crate) struct Names<const COUNT: usize>([Spelling; COUNT]);

/// Joins `prefix` and `name`, and writes `number` in place of the name's `0`.
const fn spell(prefix: &str, name: &str, number: u8) -> Spelling {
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
    Spelling(text)
}

impl<const COUNT: usize> Names<COUNT> {
    const fn new(declared: CEnum, runs: Runs) -> Self {
        let (mut names, mut index) = ([spell("UNKNOWN", "", 0); COUNT], declared.enumerators.len());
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

    #[inline]
    pub(crate) fn get(&'static self, value: i32) -> &'static Spelling {
        self.0.get(value as usize).unwrap_or(&UNKNOWN)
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
pub(crate) fn system(value: i32) -> &'static Spelling {
    use system_value::*;
    match value {
        SAMPLE_POS_OR_CENTER
        | WORKGROUP_INDEX
        | BARYCENTRIC_PERSP_COORD
        | BARYCENTRIC_LINEAR_COORD
        | RAY_INSTANCE_CUSTOM_INDEX => &UNKNOWN,
        _ => SYSTEM_VALUES.get(value),
    }
}

/// Some slots mean one thing in one stage, and another in the next. `stage` is any number from C.
pub(crate) fn slot(slot: i32, stage: i32) -> &'static Spelling {
    let is_in = |wanted: Stage| stage == wanted as i32;
    match slot {
        varying_slot::PRIMITIVE_SHADING_RATE if !is_in(Stage::Fragment) => {
            &const { spell("VARYING_SLOT_", "PRIMITIVE_SHADING_RATE", 0) }
        }
        varying_slot::PRIMITIVE_COUNT if is_in(Stage::Mesh) => {
            &const { spell("VARYING_SLOT_", "PRIMITIVE_COUNT", 0) }
        }
        varying_slot::PRIMITIVE_INDICES if is_in(Stage::Mesh) => {
            &const { spell("VARYING_SLOT_", "PRIMITIVE_INDICES", 0) }
        }
        varying_slot::CULL_PRIMITIVE if is_in(Stage::Mesh) => {
            &const { spell("VARYING_SLOT_", "CULL_PRIMITIVE", 0) }
        }
        varying_slot::TASK_COUNT if is_in(Stage::Task) => {
            &const { spell("VARYING_SLOT_", "TASK_COUNT", 0) }
        }
        _ => VARYING_SLOTS.get(slot),
    }
}

/// The name of an input's, an output's or a system value's location. Other modes have none.
pub(crate) fn location(
    location: i32,
    mode: VariableMode,
    stage: Stage,
) -> Option<&'static Spelling> {
    match (mode, stage) {
        (VariableMode::SHADER_IN, Stage::Vertex) => Some(VERTEX_ATTRIBUTES.get(location)),
        (VariableMode::SHADER_OUT, Stage::Fragment) => Some(FRAGMENT_RESULTS.get(location)),
        (VariableMode::SHADER_IN | VariableMode::SHADER_OUT, _) => {
            Some(slot(location, stage as i32))
        }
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
    STAGE_WORDS.get(stage as usize).copied().unwrap_or((c"UNKNOWN", c"UNKNOWN"))
}
