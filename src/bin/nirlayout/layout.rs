//! `nirlayout layout`.

use nirlayout::Brief;
use nirlayout::nir;
use nirlayout::reflect::layout::{self, LayoutOptions, PipelineLayout};
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::Mutable;
use crate::interface::{SpecConstant, spec_constant};
use crate::output::Output;
use crate::report::{Failure, Section, anonymous_block_name, or_dash, row, short_variable_name};
use crate::stages::{Diagnostic, Stage, StageFiles, Stages, refuse};

/// A table's row names no more variables than this.
const MOST_NAMES: usize = 4;

#[derive(Serialize)]
struct Layout<'l> {
    valid: bool,
    stages: &'l [Stage],
    sets: Vec<Set>,
    push_constant_ranges: Vec<Range>,
    vertex_attributes: Vec<Attribute>,
    spec_constants: Vec<Constant>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Set {
    set: u32,
    bindings: Vec<Binding>,
}

#[derive(Serialize)]
struct Binding {
    binding: u32,
    vk_descriptor_type: u32,
    /// A runtime array has none, and has `min_count` instead.
    count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dynamic_index: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    vk_mutable_types: Vec<u32>,
    stage_flags: u32,
}

#[derive(Serialize)]
struct Range {
    stage_flags: u32,
    offset: u32,
    size: u32,
}

#[derive(Serialize)]
struct Attribute {
    location: u32,
    vk_format: u32,
}

#[derive(Serialize)]
struct Constant {
    #[serde(flatten)]
    declaration: SpecConstant,
    size: u32,
    stage_flags: u32,
}

fn binding(from: &layout::Binding) -> Binding {
    Binding {
        binding: from.binding,
        vk_descriptor_type: from.ty as u32,
        count: (!from.is_runtime_array).then_some(from.count),
        min_count: from.is_runtime_array.then_some(from.count),
        dynamic_index: from.is_runtime_array.then_some(from.has_dynamic_index),
        vk_mutable_types: from.mutable_types.iter().map(|&ty| ty as u32).collect(),
        stage_flags: from.stage_flags,
    }
}

impl<'l> Layout<'l> {
    fn new(stages: &'l Stages, found: &PipelineLayout) -> Result<Self, Failure> {
        let sets = found.sets.iter().filter_map(|bindings| {
            Some(Set {
                set: bindings.first()?.set,
                bindings: bindings.iter().map(binding).collect(),
            })
        });
        let ranges = found.push_constant_ranges.iter().map(|from| Range {
            stage_flags: from.stage_flags,
            offset: from.offset,
            size: from.size,
        });
        let attributes = found
            .vertex_attributes
            .iter()
            .map(|from| Attribute { location: from.location, vk_format: from.format });
        let constants = found.spec_constants.iter().map(|from| {
            let (shader, index) = from.declaration;
            let declaration =
                spec_constant(&stages.interfaces[shader].spec_constants[index], &stages.budget)?;
            Ok(Constant { declaration, size: from.size, stage_flags: from.stage_flags })
        });
        Ok(Self {
            valid: found.is_valid(),
            stages: &stages.origins,
            sets: sets.collect(),
            push_constant_ranges: ranges.collect(),
            vertex_attributes: attributes.collect(),
            spec_constants: constants.collect::<Result<_, Failure>>()?,
            diagnostics: found.diagnostics.iter().map(|found| stages.diagnostic(found)).collect(),
        })
    }
}

fn stage_names(flags: u32) -> String {
    let stages =
        (0..u32::BITS).filter(|bit| flags >> bit & 1 != 0).filter_map(nir::Stage::from_raw);
    Vec::from_iter(stages.map(|stage| stage.name().to_string())).join(", ")
}

/// Lists the distinct names of `variables`, up to [`MOST_NAMES`].
fn variable_names(stages: &Stages, variables: &[(usize, usize)]) -> String {
    let mut names = Vec::new();
    for &(shader, index) in variables {
        let shader = &stages.interfaces[shader].shader;
        let name = anonymous_block_name(&shader.variables[index])
            .unwrap_or_else(|| short_variable_name(shader, index));
        if names.contains(&name) {
            continue;
        } else if names.len() == MOST_NAMES {
            return names.join(", ") + ", …";
        }
        names.push(name);
    }
    names.join(", ")
}

fn tables(stages: &Stages, found: &PipelineLayout) -> impl Iterator<Item = Section> + use<> {
    let bindings = found.sets.iter().flatten().map(|each| {
        let count = match (each.is_runtime_array, each.count) {
            (false, count) => count.to_string(),
            (true, 1) => "runtime".into(),
            (true, count) => format!("runtime, at least {count}"),
        };
        let (users, names) =
            (stage_names(each.stage_flags), variable_names(stages, &each.variables));
        let mutable = Vec::from_iter(each.mutable_types.iter().map(|ty| ty.name().to_string()));
        let ty = match mutable.is_empty() {
            true => each.ty.name().to_string(),
            false => format!("{} ({})", each.ty.name(), mutable.join(", ")),
        };
        row(&[&each.set, &each.binding, &ty, &count, &users, &names])
    });
    let ranges = found.push_constant_ranges.iter();
    let ranges =
        ranges.map(|each| row(&[&each.offset, &each.size, &stage_names(each.stage_flags)]));
    let attributes = found.vertex_attributes.iter().map(|each| {
        row(&[&each.location, &each.format_name(), &variable_names(stages, &each.variables)])
    });
    let types = TypeCache::new();
    let constants = found.spec_constants.iter().map(|each| {
        let constant = &stages.interfaces[each.declaration.0].spec_constants[each.declaration.1];
        let ty = or_dash(types.scalar(constant.base).ok());
        let name = or_dash(constant.name.as_ref().map(|name| Brief(name.to_bytes())));
        row(&[&each.id, &ty, &constant.value(), &stage_names(each.stage_flags), &name])
    });
    let binding_columns = &["set", "binding", "descriptor type", "count", "stages", "names"];
    let constant_columns = &["id", "type", "value", "stages", "name"];
    let tables = [
        Section::table("descriptor sets", binding_columns, bindings),
        Section::table("push-constant ranges", &["offset", "size", "stages"], ranges),
        Section::table("vertex attributes", &["location", "format", "names"], attributes),
        Section::table("specialisation constants", constant_columns, constants),
    ];
    tables.into_iter().filter(|table| !table.rows.is_empty())
}

fn show(
    stages: &Stages,
    options: &LayoutOptions,
    files: &StageFiles,
    output: &mut Output,
) -> Result<(), Failure> {
    let found = layout::pipeline_layout(&Vec::from_iter(&stages.interfaces), options);
    let found = found.map_err(|cause| stages.explain(cause))?;
    let layout = Layout::new(stages, &found)?;
    let mut sections = Vec::from_iter(tables(stages, &found));
    if sections.is_empty() {
        sections.push(Section::remark("the layout is empty"));
    }
    sections.extend(layout.diagnostics.iter().map(Section::remark));
    sections.extend((!layout.valid).then(|| Section::remark("no layout suits these shaders")));
    let labels = Vec::from_iter(stages.origins.iter().map(|stage| stage.label.as_str()));
    // Each error names its own files, which may be a few of many.
    let heading = if files.quiet { "layout".into() } else { labels.join(", ") };
    files.print(output, &heading, sections.into_iter(), layout.diagnostics.iter());
    output.json_item(&layout);
    output.record_verdict(layout.valid);
    Ok(())
}

pub fn run(files: &StageFiles, includes_unused: bool, mutable: &Mutable, output: &mut Output) {
    let (types, mut options) = (TypeCache::new(), mutable.layout_options());
    // A runtime array is shown with the least that it needs, and its count is left to the reader.
    (options.includes_unused, options.runtime_array_count) = (includes_unused, 1);
    let Some(stages) = files.read(&types, output) else { return };
    if let Err(failure) = show(&stages, &options, files, output) {
        refuse(output, "cannot make a layout", failure);
    }
}
