//! Pairs a producer's outputs with a consumer's inputs, by location and component.

use alloc::vec::Vec;
use core::fmt::Display;

use super::builtins::compare_blocks;
use super::compare::{VariableLeaf, mismatch};
use super::payload::check_payload;
use super::{LinkError, LinkRule, Severity, stages};
use crate::nir::io::{
    IndexedVariable, Leaf, Occupancy, Row, Rows, ShaderRef, ShaderViews, split_semantic,
};
use crate::nir::{Diagnostic, Shader, Stage, Subject, VariableMode, varying_slot};
use crate::util::fallible::{TryPush, try_sort_by_key};
use crate::util::{Brief, Table, display};
use crate::xfb::shared_components;
use crate::{Budget, OutOfMemory, Shortened};

/// What the device and the pipeline's state say. The default is a device with every feature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkOptions {
    /// The device lacks `maintenance4`, so an output that is longer than its input is an error.
    pub lacks_maintenance4: bool,
    /// The device lacks `geometryStreams`.
    pub lacks_geometry_streams: bool,
    /// The stream that is rasterized. Where streams share a location, its output is the one read.
    pub rasterization_stream: u32,
    /// Descriptors of several types may share a binding, as `VK_EXT_mutable_descriptor_type` allows.
    pub allows_mutable: bool,
}

/// A producer's output and the consumer's input at the same location and component, or one of the
/// two that has no counterpart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Connection {
    /// An index into the producer's variables.
    pub output: Option<usize>,
    /// An index into the consumer's variables.
    pub input: Option<usize>,
    /// Their `Location`, as the shaders write it. A built-in has no location.
    pub location: Option<u32>,
    /// The first component at that location.
    pub component: u32,
    /// The variables are per patch, and not per vertex.
    pub patch: bool,
}

/// What passes from one stage to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageInterface {
    /// By location and component, with patches and then built-ins last. A built-in that neither
    /// side uses is left out.
    pub connections: Vec<Connection>,
    /// The errors and notes. Their subjects are the output and the input concerned.
    pub diagnostics: Vec<Diagnostic<LinkRule>>,
}

impl StageInterface {
    /// Whether no diagnostic is an error.
    pub fn matches(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Matches a stage's outputs with the next stage's inputs, by Vulkan's "Interface Matching". In the
/// diagnostics the producer is shader 0, and the consumer is shader 1.
pub fn match_stages<'a>(
    producer: &Shader<'a>,
    consumer: &Shader<'a>,
    options: &LinkOptions,
) -> Result<StageInterface, LinkError> {
    let views = [ShaderViews::new(producer)?, ShaderViews::new(consumer)?];
    let shaders = views.each_ref().map(ShaderViews::get);
    match_interface(&shaders, [0, 1], options, &ShaderRef::budget(&shaders))
}

/// `pair` has the indices of the producer and the consumer among `shaders`.
pub(crate) fn match_interface(
    shaders: &[ShaderRef],
    pair: [usize; 2],
    options: &LinkOptions,
    budget: &Budget,
) -> Result<StageInterface, LinkError> {
    let [producer, consumer] = pair.map(|index| shaders[index]);
    stages::check_adjacent(producer.stage, consumer.stage)?;
    let mut matcher = Matcher {
        producer,
        pair,
        options: *options,
        outputs: Vec::new(),
        written: Occupancy::new(),
        builtins: Table::default(),
        is_read: Vec::try_from_iter(producer.variables.iter().map(|_| false))?,
        found: StageInterface::default(),
    };
    // An input with `PassthroughNV` is an output too (Vulkan, "Passthrough Interface Matching").
    let passed =
        producer.with_mode(VariableMode::SHADER_IN).filter(|io| io.variable.origin.is_passthrough);
    let outputs = Rows::new(producer.stage, producer.outputs().chain(passed), budget)?;
    let inputs = consumer.rows(VariableMode::SHADER_IN, budget)?;
    matcher.check_side(&outputs, producer.stage, false)?;
    matcher.check_side(&inputs, consumer.stage, true)?;
    matcher.index_outputs(&outputs)?;

    for (row, enclosing_lengths) in inputs.all.iter().zip(inputs.enclosing_lengths()?) {
        if let Some(slot) = row.owner.variable.builtin_slot().filter(|_| row.parent.is_none()) {
            matcher.match_builtin(row.owner, slot, consumer.stage)?;
        }
        if let Some(leaf) = row.leaf_at_location() {
            matcher.match_leaf(VariableLeaf { owner: row.owner, leaf, enclosing_lengths })?;
        }
    }
    matcher.list_unread(&outputs)?;

    let mut found = matcher.found;
    let others = [compare_blocks(shaders, pair)?, check_payload(shaders, pair, budget)?];
    others.into_iter().flatten().try_for_each(|other| found.diagnostics.try_push(other))?;
    try_sort_by_key(&mut found.connections, |at| {
        (at.location.is_none(), at.patch, at.location, at.component)
    })?;
    Ok(found)
}

struct Matcher<'v, 'a> {
    producer: ShaderRef<'v, 'a>,
    /// The indices of the producer and the consumer.
    pair: [usize; 2],
    options: LinkOptions,
    outputs: Vec<VariableLeaf<'v, 'a>>,
    /// Indices into `outputs`, for vertices and for patches.
    written: Occupancy<bool>,
    /// The indices of the producer's built-in outputs, by slot.
    builtins: Table<i32, usize>,
    /// Whether the consumer reads each of the producer's variables.
    is_read: Vec<bool>,
    found: StageInterface,
}

impl<'v, 'a> Matcher<'v, 'a> {
    /// Reports the faults that the outputs, or the inputs, have by themselves.
    fn check_side(&mut self, rows: &Rows, stage: Stage, is_input: bool) -> Result<(), OutOfMemory> {
        let side = if is_input { "input" } else { "output" };
        let pair = |index: Option<usize>| if is_input { [None, index] } else { [index, None] };
        for &Row { owner: io, location, .. } in rows.variables() {
            if location.is_none() && io.variable.builtin_slot().is_none() {
                let message = display(|f| write!(f, "{side} {io} has no location"));
                self.report(LinkRule::HasLocation, pair(Some(io.index)), message)?;
            }
        }
        shared_components(rows, stage)?.iter().try_for_each(|found| {
            let (rule, message) = (LinkRule::OneSide(found.rule), &found.message);
            self.report(rule, pair(found.variable_of(0)), format_args!("{side}s {message}"))
        })
    }

    /// The rasterized stream goes first, so that it owns any location that streams share.
    fn index_outputs(&mut self, outputs: &Rows<'v, 'a>) -> Result<(), OutOfMemory> {
        let stream = self.options.rasterization_stream;
        let lengths = outputs.enclosing_lengths()?;
        let rows = outputs.all.iter().zip(lengths.iter().copied());
        let is_rasterized = |(row, _): &(&Row, u64)| row.owner.variable.data.stream == stream;
        let others = rows.clone().filter(|row| !is_rasterized(row));
        for (row, enclosing_lengths) in rows.filter(is_rasterized).chain(others) {
            let owner = row.owner;
            if let Some(slot) = owner.variable.builtin_slot() {
                self.builtins.get_or_insert(slot, owner.index)?;
            }
            if let Some(leaf) = row.leaf_at_location() {
                self.written.take(owner.variable.data.patch, leaf.slots(), self.outputs.len())?;
                self.outputs.try_push(VariableLeaf { owner, leaf, enclosing_lengths })?;
            }
        }
        Ok(())
    }

    fn match_leaf(&mut self, input: VariableLeaf<'v, 'a>) -> Result<(), OutOfMemory> {
        let Leaf { location, component, .. } = input.leaf;
        let patch = input.owner.variable.data.patch;
        let components = || {
            let slots = input.leaf.slots();
            slots.flat_map(|slot| {
                (slot.first..slot.first + slot.count).map(move |at| (slot.location, at))
            })
        };
        // An array with no length asks nothing of the stage before.
        if components().next().is_none() {
            return Ok(());
        }
        let owner = |patch, (location, component)| self.written.owner(patch, location, component);
        let first_owner = |patch| components().find_map(|at| owner(patch, at));
        let output =
            first_owner(patch).or_else(|| first_owner(!patch)).map(|index| self.outputs[index]);
        let hole = components().find(|&at| owner(patch, at).is_none());
        for index in components().filter_map(|at| self.written.owner(patch, at.0, at.1)) {
            self.is_read[self.outputs[index].owner.index] = true;
        }

        let pair = [output.map(|output| output.owner.index), Some(input.owner.index)];
        let is_new = self.connect(pair, Some(location), component, patch)?;
        let Some(output) = output else {
            if !input.owner.variable.is_read() {
                return self.report(LinkRule::Declared, pair, format_args!(
                    "nothing writes location {location}, where input {input} is declared and never read, \
                     so that input can be deleted"
                ));
            }
            return self.report(LinkRule::Declared, pair, format_args!(
                "nothing writes component {component} of location {location}, which input {input} reads"
            ));
        };
        if let Some((rule, message)) = mismatch(output, input, hole)? {
            self.report(rule, pair, message)?;
        }
        if is_new { self.compare_semantics(output.owner, input.owner, location) } else { Ok(()) }
    }

    /// Direct3D links by semantic and Vulkan by location, so a pipeline that is right in one can
    /// pass the wrong values in the other.
    fn compare_semantics(
        &mut self,
        output: IndexedVariable,
        input: IndexedVariable,
        location: u32,
    ) -> Result<(), OutOfMemory> {
        let semantics = [output, input].map(|io| io.variable.hlsl_semantic(Shortened::LONGEST));
        let [Some(written), Some(read)] = semantics else { return Ok(()) };
        let [first, second] = [written, read].map(split_semantic);
        if first.0.eq_ignore_ascii_case(second.0) && first.1 == second.1 {
            return Ok(());
        }
        let (written, read) = (Brief(written), Brief(read));
        self.report(
            LinkRule::SameSemantic,
            [Some(output.index), Some(input.index)],
            format_args!(
                "at location {location}, {written} feeds {read}: output {output} is read as input {input}"
            ),
        )
    }

    /// Compilers declare all of `gl_PerVertex`, so only a built-in that is read needs an output.
    fn match_builtin(
        &mut self,
        input: IndexedVariable,
        slot: i32,
        stage: Stage,
    ) -> Result<(), OutOfMemory> {
        if !input.variable.is_read() {
            return Ok(());
        }
        let output = self.builtins.get(&slot).map(|&index| self.producer.indexed(index));
        let pair = [output.map(|output| output.index), Some(input.index)];
        self.connect(pair, None, 0, false)?;
        let length = |io, stage| Row::of_variable(io, stage).ty.length();
        let (producer, read) = (self.producer.stage, length(input, stage));
        // The rasterizer makes `PrimitiveId` only where no shader makes primitives.
        let lacks_primitive_id = slot == varying_slot::PRIMITIVE_ID
            && matches!(producer, Stage::Geometry | Stage::Mesh)
            && !output.is_some_and(|output| output.variable.is_written());
        match output.map(|output| (output, length(output, producer))) {
            _ if lacks_primitive_id => {
                let is_mesh = producer == Stage::Mesh;
                let rule = if is_mesh { LinkRule::MeshPrimitiveId } else { LinkRule::GeometryPrimitiveId };
                let producer = producer.name();
                self.report(rule, pair, format_args!(
                    "the fragment shader reads PrimitiveId as {input}, but the {producer} shader does not write it"
                ))
            }
            _ if stage == Stage::Fragment => Ok(()),
            None => self.report(LinkRule::Builtin, pair, format_args!(
                "the built-in input {input} is read, but is not an output of the stage before"
            )),
            Some((output, written)) if written < read => self.report(LinkRule::Builtin, pair, format_args!(
                "the built-in input {input} has {read} elements, but output {output} has {written}"
            )),
            Some(_) => Ok(()),
        }
    }

    fn list_unread(&mut self, outputs: &Rows) -> Result<(), OutOfMemory> {
        let stage = self.producer.stage;
        for &Row { owner: output, location, .. } in outputs.variables() {
            let (variable, pair) = (output.variable, [Some(output.index), None]);
            if self.is_read[output.index] || location.is_none() && !variable.is_written() {
                continue;
            }
            let component = location.map_or(0, |_| variable.data.location_frac);
            self.connect(pair, location, component, location.is_some() && variable.data.patch)?;
            if let Some(location) = location.filter(|_| !variable.has_other_reader(stage)) {
                let message =
                    display(|f| write!(f, "nothing reads output {output}, at location {location}"));
                self.report(LinkRule::Unread, pair, message)?;
            }
        }
        Ok(())
    }

    /// The leaves of two structs meet one after another, and make one connection. Tells whether
    /// this one is new.
    fn connect(
        &mut self,
        [output, input]: [Option<usize>; 2],
        location: Option<u32>,
        component: u32,
        patch: bool,
    ) -> Result<bool, OutOfMemory> {
        if let Some(output) = output {
            self.is_read[output] = true;
        }
        let connections = &mut self.found.connections;
        if connections.last().is_some_and(|last| (last.output, last.input) == (output, input)) {
            return Ok(false);
        }
        connections
            .try_push(Connection { output, input, location, component, patch })
            .map(|()| true)
    }

    /// A pair of variables that breaks a rule in one leaf after another is reported once.
    fn report(
        &mut self,
        rule: LinkRule,
        [output, input]: [Option<usize>; 2],
        message: impl Display,
    ) -> Result<(), OutOfMemory> {
        let variables = self.pair.into_iter().zip([output, input]);
        let subjects = variables
            .filter_map(|(shader, index)| Some(Subject::Variable { shader, index: index? }));
        let last = self.found.diagnostics.last().filter(|last| last.rule == rule);
        if last.is_some_and(|last| last.subjects.iter().copied().eq(subjects.clone())) {
            return Ok(());
        }
        let severity = match rule {
            LinkRule::Unread | LinkRule::SameSemantic => Severity::Note,
            LinkRule::VectorLength if !self.options.lacks_maintenance4 => Severity::Note,
            _ => Severity::Error,
        };
        self.found
            .diagnostics
            .try_push(Diagnostic::new(rule, subjects, message)?.with_severity(severity))
    }
}
