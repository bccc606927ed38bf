//! Merges the inputs of vertex shaders into attributes.

use alloc::vec::Vec;
use core::fmt::Display;

use super::merger::Source;
use super::{Merger, ResourceRule};
use crate::OutOfMemory;
use crate::nir::{Severity, Stage, VariableMode};
use crate::reflect::interface::{attribute_shape, vertex_format};
use crate::reflect::link::LinkError;
use crate::types::BaseType;
use crate::util::fallible::{TryPush, try_sort_by_key};
use crate::util::{Table, display};
use crate::xfb::shared_components;

/// The attribute that feeds every vertex input at one location.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VertexAttribute {
    /// The location. An attribute of three or four 64-bit components also takes the next one.
    pub location: u32,
    /// The `VkFormat` that gives every declared component without conversion.
    pub format: u32,
    /// The type of the format's components.
    pub base: BaseType,
    /// How many components the format has.
    pub components: u32,
    /// Where the attribute starts in a vertex that has them all in order, each aligned.
    pub offset: u32,
    /// The inputs that it feeds, each as the index of its shader and its index there.
    pub variables: Vec<(usize, usize)>,
}

impl VertexAttribute {
    /// The bytes that the attribute takes.
    pub fn size(&self) -> u32 {
        self.components * self.base.byte_size()
    }

    /// Gives it all four components, which also feed `variables`.
    fn widen(&mut self, variables: Vec<(usize, usize)>) -> Result<(), OutOfMemory> {
        (self.components, self.format) = (4, vertex_format(self.base, 4).unwrap_or(0));
        variables.into_iter().try_for_each(|variable| self.variables.try_push(variable))
    }

    /// The format's name without `VK_FORMAT_`, such as `R32G32_SFLOAT`.
    pub fn format_name(&self) -> impl Display + use<'_> {
        display(|f| {
            let mut channels = "RGBA".chars().take(self.components as usize);
            channels.try_for_each(|channel| write!(f, "{channel}{}", self.base.bit_size()))?;
            write!(f, "_{}", numeric_format(self.base))
        })
    }
}

fn numeric_format(base: BaseType) -> &'static str {
    match base.is_float() {
        true => "SFLOAT",
        false if base.with_sign(true) == base => "SINT",
        false => "UINT",
    }
}

/// The type of component that feeds inputs of both types. Vulkan converts between widths, except to
/// and from 64 bits (08733, 08929, 08930).
fn common_base(first: BaseType, second: BaseType) -> Option<BaseType> {
    let kind = |base: BaseType| (numeric_format(base), base.is_64bit());
    let wider = if first.bit_size() < second.bit_size() { second } else { first };
    (kind(first) == kind(second)).then_some(wider)
}

/// One scalar, vector or matrix column of a vertex shader's input.
#[derive(Clone, Copy)]
struct Input<'v, 'a> {
    source: Source<'v, 'a>,
    location: u32,
    base: BaseType,
    components: u32,
}

impl<'v, 'a> Merger<'v, 'a> {
    /// In order of location. An input needs its attribute even if it is not used (07904). There are
    /// none if two vertex shaders need different formats at one location.
    pub(in crate::reflect) fn vertex_attributes(
        &mut self,
    ) -> Result<Vec<VertexAttribute>, LinkError> {
        let mut inputs = self.vertex_inputs()?;
        try_sort_by_key(&mut inputs, |input| input.location)?;
        let (mut attributes, mut offset, mut are_shared) =
            (Vec::<VertexAttribute>::new(), 0u32, true);
        let mut reported = Table::default();
        // The input at the location before, if it also takes this one.
        let mut wide: Option<&Input> = None;
        for group in inputs.chunk_by(|first, second| first.location == second.location) {
            let (Input { location, mut base, mut components, .. }, mut variables) =
                (group[0], Vec::new());
            for own in group.chunk_by(|first, second| first.source.shader == second.source.shader) {
                for input in own {
                    let pair = (input.source.shader, input.source.owner.index);
                    variables.try_push(pair)?;
                    let is_invalid = common_base(own[0].base, input.base).is_none();
                    if let Some(common) = common_base(base, input.base).filter(|_| !is_invalid) {
                        (base, components) = (common, components.max(input.components));
                    } else if !core::mem::replace(reported.get_or_insert(pair, false)?, true) {
                        are_shared &= is_invalid;
                        self.report_formats([if is_invalid { &own[0] } else { &group[0] }, input])?;
                    }
                }
            }
            let before = wide.filter(|wide| wide.location + 1 == location);
            if let (Some(before), Some(attribute)) = (before, attributes.last_mut()) {
                // A 64-bit scalar can be the fourth component of the attribute before.
                let fits = |input: &&Input| {
                    input.source.shader == before.source.shader && input.base == before.base
                };
                match group.iter().find(|input| !fits(input)) {
                    Some(other) => {
                        are_shared &= other.source.shader == before.source.shader;
                        self.report_formats([other, before])?;
                    }
                    None => {
                        attribute.widen(variables)?;
                        offset = attribute.offset + attribute.size();
                        continue;
                    }
                }
            }
            wide = group.iter().find(|input| input.base.is_64bit() && input.components > 2);
            let format = vertex_format(base, components).unwrap_or(0);
            offset = offset.next_multiple_of(base.byte_size().max(1));
            let attribute =
                VertexAttribute { location, format, base, components, offset, variables };
            offset += attribute.size();
            attributes.try_push(attribute)?;
        }
        Ok(if are_shared { attributes } else { Vec::new() })
    }

    /// Those of every vertex shader, but for any that no format can feed.
    fn vertex_inputs(&mut self) -> Result<Vec<Input<'v, 'a>>, LinkError> {
        let (mut inputs, stage) = (Vec::new(), Stage::Vertex);
        for (shader, view) in self.shaders.iter().enumerate().filter(|at| at.1.stage == stage) {
            let rows = view.rows(VariableMode::SHADER_IN, self.budget)?;
            for found in shared_components(&rows, stage)? {
                let subjects =
                    found.variables().map(|(_, index)| view.indexed(index).subject(shader));
                let message = display(|f| write!(f, "the vertex inputs {}", found.message));
                self.report(
                    ResourceRule::VertexInputs(found.rule),
                    Severity::Error,
                    subjects,
                    message,
                )?;
            }
            for row in &rows.all {
                let Some(leaf) = row.leaf_at_location() else { continue };
                let (source, (base, components)) =
                    (Source { shader, stage, owner: row.owner }, attribute_shape(leaf));
                if vertex_format(base, components).is_none() {
                    let message =
                        display(|f| write!(f, "no format feeds the vertex input {source}"));
                    self.report(
                        ResourceRule::AttributeFormat,
                        Severity::Error,
                        [source.subject()],
                        message,
                    )?;
                    continue;
                }
                for slot in leaf.slots().step_by(leaf.slots_per_vector() as usize) {
                    inputs.try_push(Input { source, location: slot.location, base, components })?;
                }
            }
        }
        Ok(inputs)
    }

    /// Two shaders can share a pipeline layout without sharing their vertex input state.
    fn report_formats(&mut self, pair: [&Input; 2]) -> Result<(), LinkError> {
        let [first, second] = pair.map(|input| input.source);
        let (severity, consequence) = match first.shader == second.shader {
            true => (Severity::Error, ""),
            false => (
                Severity::Note,
                ", so these vertex shaders cannot share attributes and none are given",
            ),
        };
        let location = pair[0].location;
        self.report(
            ResourceRule::AttributeFormat,
            severity,
            [first.subject(), second.subject()],
            format_args!(
                "no format feeds both {first} and {second} at location {location}{consequence}"
            ),
        )
    }
}
