//! A shader's variables as text, in the form of Mesa's `decl_var` lines.

use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use super::{Access, Stage, VariableMode, VariableRef, names};
use crate::abi::shader_enums::IMAGE_FORMATS;
use crate::types::BaseType;
use crate::util::Table;
use crate::util::fallible::{TryPush, try_sort_by_key};
use crate::{Escaped, OutOfMemory, Shortened};

const IO: VariableMode = VariableMode::SHADER_IN.union(VariableMode::SHADER_OUT);
const WITH_LOCATIONS: VariableMode = IO
    .union(VariableMode::UNIFORM)
    .union(VariableMode::SYSTEM_VALUE)
    .union(VariableMode::MEM_UBO)
    .union(VariableMode::MEM_SSBO)
    .union(VariableMode::IMAGE);

/// Each mode's keyword, by the position of its bit. Temporaries and parameters have none.
#[rustfmt::skip]
const MODES: [&str; 21] = [
    "system", "uniform", "shader_in", "shader_out", "image", "shader_call_data", "ray_hit_attrib",
    "ubo", "push_const", "ssbo", "constant", "task_payload", "node_payload", "node_payload_in",
    "", "", "", "", "", "shared", "global",
];

const ACCESSES: [(Access, &str); 9] = [
    (Access::COHERENT, "coherent"),
    (Access::RESTRICT, "restrict"),
    (Access::VOLATILE, "volatile"),
    (Access::NON_WRITEABLE, "readonly"),
    (Access::NON_READABLE, "writeonly"),
    (Access::NON_UNIFORM, "non-uniform"),
    (Access::CAN_REORDER, "reorderable"),
    (Access::NON_TEMPORAL, "non-temporal"),
    (Access::INCLUDE_HELPERS, "include-helpers"),
];

/// One variable's line of text, without the newline.
pub(crate) struct Declaration<'v, 'a> {
    variable: VariableRef<'v, 'a>,
    stage: Stage,
    /// A suffix for a variable whose name is missing or already taken.
    number: Option<usize>,
    /// The format of an image, as `IMAGE_FORMATS` numbers it.
    pub(crate) format: u32,
}

/// The variables' lines in order of mode, with inputs and outputs in order of location.
pub(crate) fn declarations<'v, 'a>(
    mut variables: Vec<VariableRef<'v, 'a>>,
    stage: Stage,
) -> Result<Vec<Declaration<'v, 'a>>, OutOfMemory> {
    try_sort_by_key(&mut variables, |&VariableRef { data, .. }| {
        (data.mode.bits(), IO.contains(data.mode).then_some((data.location, data.location_frac)))
    })?;
    let (mut seen, mut numbers, mut all) = (Table::default(), 0.., Vec::new());
    for (index, variable) in variables.into_iter().enumerate() {
        let name = variable.name().to_bytes();
        let is_unique = !name.is_empty() && *seen.get_or_insert(name, index)? == index;
        let number = if is_unique { None } else { numbers.next() };
        all.try_push(Declaration { variable, stage, number, format: variable.data.image.format })?;
    }
    Ok(all)
}

impl Declaration<'_, '_> {
    fn write_qualifiers(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let data = self.variable.data;
        let flags = [
            (data.bindless, "bindless"),
            (data.centroid, "centroid"),
            (data.sample, "sample"),
            (data.patch, "patch"),
            (data.invariant, "invariant"),
            (data.per_view, "per_view"),
            (data.per_primitive, "per_primitive"),
            (data.ray_query, "ray_query"),
            (data.fb_fetch_output, "fb_fetch_output"),
        ];
        flags.iter().filter(|flag| flag.0).try_for_each(|(_, word)| write!(f, "{word} "))?;
        let mode = MODES.get(data.mode.bits().trailing_zeros() as usize).unwrap_or(&"");
        let interpolation = names::INTERPOLATIONS.get(data.interpolation as i32);
        write!(f, "{mode} {interpolation} ")?;
        if data.access.is_empty() {
            f.write_str("none ")?;
        }
        let mut accesses = ACCESSES.iter().filter(|access| data.access.contains(access.0));
        accesses.try_for_each(|(_, word)| write!(f, "{word} "))?;
        if self.variable.ty.without_arrays().base() == BaseType::Image {
            let format = IMAGE_FORMATS.iter().find(|format| format.1 == self.format.into());
            let name = format.map_or("???", |format| format.0);
            name.chars().try_for_each(|letter| f.write_char(letter.to_ascii_lowercase()))?;
            f.write_char(' ')?;
        }
        f.write_str(["", "highp ", "mediump ", "lowp "].get(data.precision as usize).unwrap_or(&""))
    }

    fn write_location(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (data, ty) = (self.variable.data, self.variable.ty.without_arrays());
        match (names::location(data.location, data.mode, self.stage), data.location) {
            (Some(name), _) => write!(f, " ({name}")?,
            (None, -1) => f.write_str(" (~0")?,
            (None, location) => write!(f, " ({location}")?,
        }
        let components = (ty.rows() * ty.columns()) as usize;
        if IO.contains(data.mode) && (1..16).contains(&components) {
            let letters = if components > 4 { "abcdefghijklmnop" } else { "xyzw" };
            let rest = letters.get(data.location_frac as usize..).unwrap_or_default();
            write!(f, ".{rest:.components$}")?;
        }
        if data.mode == VariableMode::SYSTEM_VALUE {
            return f.write_char(')');
        }
        write!(f, ", {}, {})", data.driver_location, data.binding)?;
        f.write_str(if data.compact { " compact" } else { "" })
    }
}

impl Display for Declaration<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("decl_var ")?;
        self.write_qualifiers(f)?;
        // Many variables can share a type with a long name.
        let ty = Shortened::of(self.variable.ty.thin_name());
        write!(f, "{ty} {}", Escaped(self.variable.name().to_bytes()))?;
        self.number.map_or(Ok(()), |number| write!(f, "#{number}"))?;
        if WITH_LOCATIONS.intersects(self.variable.data.mode) {
            self.write_location(f)
        } else {
            Ok(())
        }
    }
}
