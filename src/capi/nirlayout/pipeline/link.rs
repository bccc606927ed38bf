//! Matching stages, and giving them the same driver locations.

use alloc::vec::Vec;
use core::ffi::c_char;
use core::ptr::{null, null_mut};

use super::{Refused, view_all};
use crate::OutOfMemory;
use crate::capi::c_types::{list, put};
use crate::capi::nir::{CShader, CVariable};
use crate::capi::nirlayout::options::{options, read_options};
use crate::capi::nirlayout::owned::Owned;
use crate::capi::nirlayout::shader_view::ShaderView;
use crate::capi::nirlayout::spirv::results::CInterface;
use crate::capi::refusal::required;
use crate::nir::io::ShaderRef;
use crate::nir::{Diagnostic, Rule, Subject};
use crate::reflect::link::{
    LinkOptions, Pipeline, Severity, link_shaders, match_interface, plan_locations,
};
use crate::util::fallible::TryPush;
use crate::util::{Brief, NamePtr};

/// What the device and the pipeline's state say. All zeros is a device with every feature.
#[repr(C)]
pub struct CLinkOptions {
    /// `sizeof(nirlayout_link_options)`, so that the struct can grow.
    pub struct_size: usize,
    /// The device lacks maintenance4, so an output that is longer than its input is an error.
    pub lacks_maintenance4: bool,
    /// The device lacks geometryStreams.
    pub lacks_geometry_streams: bool,
    /// Descriptors of several types may share a binding, as VK_EXT_mutable_descriptor_type allows.
    pub allows_mutable: bool,
    /// The stream that is rasterized. Where streams share a location, its output is the one read.
    pub rasterization_stream: u32,
    /// The rules whose errors become notes, each as its `rule` or the number that ends it, such as
    /// "08743".
    pub allowed_rules: *const NamePtr<'static>,
    /// How many `allowed_rules` there are.
    pub allowed_rule_count: usize,
}

/// An error or a note about one or two shaders. A rule for resources has its two variables in
/// `output` and `input`, whatever their modes and the order of their shaders.
#[repr(C)]
pub struct CLinkDiagnostic {
    /// The rule's VUID, or the section of the specification that states it.
    pub rule: *const c_char,
    /// A sentence with the names and values, safe to print.
    pub message: *const c_char,
    /// The earlier of the two shaders, or the only one.
    pub producer: *const CShader,
    /// The later of the two shaders, or NULL if the rule is about one.
    pub consumer: *const CShader,
    /// The producer's variable that is concerned, or NULL.
    pub output: *const CVariable,
    /// The consumer's variable that is concerned, or NULL.
    pub input: *const CVariable,
    /// False for a note, which leaves the pipeline valid.
    pub is_error: bool,
}

/// A producer's output and the consumer's input at the same location and component, or one of the
/// two that has no counterpart.
#[repr(C)]
pub struct CConnection {
    /// The earlier of the two shaders.
    pub producer: *const CShader,
    /// The later of the two shaders.
    pub consumer: *const CShader,
    /// The producer's variable, or NULL if nothing writes the input.
    pub output: *const CVariable,
    /// The consumer's variable, or NULL if nothing reads the output.
    pub input: *const CVariable,
    /// Their `Location`, as the shaders write it, or UINT32_MAX for a built-in.
    pub location: u32,
    /// The first component at that location.
    pub component: u32,
    /// The variables are per patch, and not per vertex.
    pub patch: bool,
}

/// What linking found. Free it with nirlayout_free. It points into the shaders.
#[repr(C)]
pub struct CLinkReport {
    /// The errors and notes, interface by interface, and then those about the whole pipeline.
    pub diagnostics: *const CLinkDiagnostic,
    /// How many diagnostics there are.
    pub diagnostic_count: usize,
    /// What passes between the stages, interface by interface and then by location.
    pub connections: *const CConnection,
    /// How many connections there are.
    pub connection_count: usize,
}

/// The pointers by which C knows one shader and its variables.
pub(super) struct Ends {
    pub(super) shader: *const CShader,
    pub(super) variables: Vec<*const CVariable>,
}

impl Ends {
    /// The variable with that index, or NULL for none.
    fn pointer(&self, index: Option<usize>) -> *const CVariable {
        index.map_or(null(), |index| self.variables[index])
    }
}

pub(super) type Linked = (Vec<Ends>, Pipeline);

fn ends_of(views: &[ShaderView]) -> Result<Vec<Ends>, OutOfMemory> {
    let mut all = Vec::new();
    for view in views {
        let variables = (0..view.get().variables.len()).map(|index| view.pointer(Some(index)));
        all.try_push(Ends { shader: view.shader(), variables: Vec::try_from_iter(variables)? })?;
    }
    Ok(all)
}

/// Matches a stage's outputs with the next stage's inputs, by Vulkan's "Interface Matching", and
/// returns how many errors there are. `*report` gets the errors, notes and connections, for the
/// caller to nirlayout_free. Shaders that cannot be compared give 1, with `*report` NULL and the
/// cause in nirlayout_take_error. `options` and `report` may be NULL.
///
/// # Safety
/// Each shader is NULL or live, and does not change during the call. `report` is NULL or writable.
/// `options` is NULL, or has its `struct_size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_match_stages(
    producer: *const CShader,
    consumer: *const CShader,
    options: *const CLinkOptions,
    report: *mut *mut CLinkReport,
) -> u32 {
    let run = |options: &LinkOptions| {
        // SAFETY: the caller gives NULL or live shaders, and does not change them during this call.
        let views = unsafe { view_all(&[producer, consumer]) }?;
        let shaders = [views[0].get(), views[1].get()];
        let interface = match_interface(&shaders, [0, 1], options, &ShaderRef::budget(&shaders))?;
        let (order, interfaces) = (Vec::try_from_iter([0, 1])?, Vec::try_from_iter([interface])?);
        Ok((ends_of(&views)?, Pipeline { order, interfaces, ..Pipeline::default() }))
    };
    // SAFETY: the caller gives NULL or whole options, and NULL or a writable `report`.
    unsafe { deliver(run, options, report) }
}

/// Takes a graphics or ray-tracing pipeline's shaders in any order, checks what they pass to each other
/// and their execution modes, resources and captures, and returns how many errors there are. `*report` gets the
/// errors, notes and connections, for the caller to nirlayout_free. Shaders that form no pipeline give
/// 1, with `*report` NULL and the cause in nirlayout_take_error. `options` and `report` may be NULL.
///
/// # Safety
/// `shaders` has `count` pointers, each NULL or a live shader that does not change during the call.
/// `report` is NULL or writable. `options` is NULL, or has its `struct_size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_link_pipeline(
    shaders: *const *const CShader,
    count: usize,
    options: *const CLinkOptions,
    report: *mut *mut CLinkReport,
) -> u32 {
    let run = |options: &LinkOptions| {
        // SAFETY: the caller gives `count` readable pointers, each NULL or a live shader that does
        // not change during this call.
        let views = unsafe { view_all(required(list(shaders, count), "the list of shaders")?) }?;
        let shaders = Vec::try_from_iter(views.iter().map(ShaderView::get))?;
        let mut infos = Vec::new();
        for view in &views {
            let refuse =
                |field| Refused::because(format_args!("`info.{field}` holds no value of its enum"));
            infos.try_push(view.info().map_err(refuse)?)?;
        }
        Ok((ends_of(&views)?, link_shaders(&shaders, &infos, options)?))
    };
    // SAFETY: the caller gives NULL or whole options, and NULL or a writable `report`.
    unsafe { deliver(run, options, report) }
}

/// Checks a pipeline as nirlayout_link_pipeline does, with what only an interface knows: the resources
/// that an entry point lists without using them, missing descriptor sets, counters and specialisation
/// constants. Returns how many errors there are. `*report` gets the errors, notes and connections,
/// for the caller to nirlayout_free. Interfaces that form no pipeline give 1, with `*report` NULL and
/// the cause in nirlayout_take_error. `options` and `report` may be NULL.
///
/// # Safety
/// `interfaces` has `count` pointers, each NULL or as nirlayout_interface_from_spirv gave it.
/// `report` is NULL or writable. `options` is NULL, or has its `struct_size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_link_interfaces(
    interfaces: *const *const CInterface,
    count: u32,
    options: *const CLinkOptions,
    report: *mut *mut CLinkReport,
) -> u32 {
    #[cfg(feature = "spirv")]
    // SAFETY: the caller gives `count` pointers, each NULL or a live interface.
    let run =
        |options: &LinkOptions| unsafe { super::interfaces::link(interfaces, count, options) };
    #[cfg(not(feature = "spirv"))]
    let run = |_: &LinkOptions| Refused::without_reader((interfaces, count));
    // SAFETY: the caller gives NULL or whole options, and NULL or a writable `report`.
    unsafe { deliver(run, options, report) }
}

/// Gives a producer's outputs and the next stage's inputs the same `driver_location` wherever they
/// have the same location, with no gaps. The inputs' slots come first, up to
/// `consumer->num_inputs`. The outputs that are captured, read back or built in follow, up to
/// `*kept`. Those that nothing reads come last, up to `producer->num_outputs`, and a driver can
/// drop their stores. A clip or cull distance that is read also gets the `location_frac` of the
/// output that feeds it. Failure returns false, changes nothing, and leaves its cause in
/// nirlayout_take_error. `kept` may be NULL.
///
/// # Safety
/// Each shader is NULL or live, and nothing else uses it during the call. `kept` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_assign_linked_locations(
    producer: *mut CShader,
    consumer: *mut CShader,
    kept: *mut u32,
) -> bool {
    let run = || -> Result<(), Refused> {
        // SAFETY: the caller gives NULL or live shaders, which change only after the views end.
        let views = unsafe { [ShaderView::new(producer)?, ShaderView::new(consumer)?] };
        let (spans, slots) = plan_locations(views[0].get(), views[1].get())?;
        let mut variables = views.map(ShaderView::into_pointers);
        // SAFETY: the shaders and their variables are live, and the caller lends them to this call
        // alone. `kept` is NULL or writable.
        unsafe {
            for span in spans {
                span.assign(
                    &mut variables[usize::from(span.is_input)][span.variable].as_mut().data,
                );
            }
            ((*consumer).num_inputs, (*producer).num_outputs) = (slots.passed, slots.declared);
            put(kept, slots.kept);
        }
        Ok(())
    };
    run().is_ok()
}

/// Gives the number of errors, and stores a report if one is wanted. A refusal counts as one error,
/// so that shaders that could not be checked never pass for ones that match.
///
/// # Safety
/// `given` is NULL, or has its `struct_size` bytes and the rules that it counts. `report` is NULL or
/// writable.
unsafe fn deliver(
    link: impl FnOnce(&LinkOptions) -> Result<Linked, Refused>,
    given: *const CLinkOptions,
    report: *mut *mut CLinkReport,
) -> u32 {
    let run = || -> Result<_, Refused> {
        // SAFETY: `given` is NULL or whole, and has the rules that it counts.
        let (given, allowed) = unsafe {
            let given = read_options(given)?;
            let allowed = list(given.allowed_rules, given.allowed_rule_count);
            (given, required(allowed, "the list of allowed rules")?)
        };
        let (ends, mut pipeline) = link(&LinkOptions {
            lacks_maintenance4: given.lacks_maintenance4,
            lacks_geometry_streams: given.lacks_geometry_streams,
            rasterization_stream: given.rasterization_stream,
            allows_mutable: given.allows_mutable,
        })?;
        for &rule in allowed {
            let rule = required(rule, "an allowed rule")?.to_bytes();
            pipeline
                .allow(rule)
                .map_err(|cause| Refused::because(format_args!("`{}`: {cause}", Brief(rule))))?;
        }
        let found = if report.is_null() { null_mut() } else { make_report(&ends, &pipeline)? };
        Ok((pipeline.error_count(), found))
    };
    let (errors, found) = run().unwrap_or((1, null_mut()));
    // SAFETY: `report` is NULL or writable.
    unsafe { put(report, found) };
    u32::try_from(errors).unwrap_or(u32::MAX)
}

fn make_report(ends: &[Ends], pipeline: &Pipeline) -> Result<*mut CLinkReport, OutOfMemory> {
    // SAFETY: the report has no parent.
    let owner = unsafe { Owned::new(null()) }?;
    let (mut diagnostics, mut connections) = (Vec::new(), Vec::new());
    for (interface, pair) in pipeline.interfaces.iter().zip(pipeline.order.windows(2)) {
        let (from, to) = (&ends[pair[0]], &ends[pair[1]]);
        for found in &interface.diagnostics {
            let message = owner.text(found.message.as_bytes())?;
            let sides =
                [Some((from, found.variable_of(pair[0]))), Some((to, found.variable_of(pair[1])))];
            diagnostics.try_push(CLinkDiagnostic::new(
                found.rule,
                found.severity,
                message,
                sides,
            ))?;
        }
        for connection in &interface.connections {
            connections.try_push(CConnection {
                producer: from.shader,
                consumer: to.shader,
                output: from.pointer(connection.output),
                input: to.pointer(connection.input),
                location: connection.location.unwrap_or(u32::MAX),
                component: connection.component,
                patch: connection.patch,
            })?;
        }
    }
    for found in &pipeline.diagnostics {
        let message = owner.text(found.message.as_bytes())?;
        diagnostics.try_push(CLinkDiagnostic::of(found, message, ends))?;
    }
    let report = CLinkReport {
        diagnostic_count: diagnostics.len(),
        diagnostics: owner.array(diagnostics.into_iter().map(Ok))?,
        connection_count: connections.len(),
        connections: owner.array(connections.into_iter().map(Ok))?,
    };
    Ok(owner.finish(report))
}

impl CLinkDiagnostic {
    /// `message` is a copy of the diagnostic's. `ends` has the shaders that its subjects count.
    pub(super) fn of(found: &Diagnostic<impl Rule>, message: *const c_char, ends: &[Ends]) -> Self {
        let sides = [0, 1].map(|side| match *found.subjects.get(side)? {
            Subject::Shader(shader) => Some((&ends[shader], None)),
            Subject::Variable { shader, index } => Some((&ends[shader], Some(index))),
            _ => None,
        });
        Self::new(found.rule, found.severity, message, sides)
    }

    /// Each of `sides` is a shader, and perhaps the index of one of its variables.
    fn new(
        rule: impl Rule,
        severity: Severity,
        message: *const c_char,
        sides: [Option<(&Ends, Option<usize>)>; 2],
    ) -> Self {
        let [(producer, output), (consumer, input)] = sides.map(|side| {
            side.map_or((null(), null()), |(ends, index)| (ends.shader, ends.pointer(index)))
        });
        let (rule, is_error) = (rule.c_reference().as_ptr(), severity == Severity::Error);
        Self { rule, message, producer, consumer, output, input, is_error }
    }
}

crate::util::padding::c_structs! {
    CLinkDiagnostic { rule, message, producer, consumer, output, input, is_error }
    CConnection { producer, consumer, output, input, location, component, patch }
    CLinkReport { diagnostics, diagnostic_count, connections, connection_count }
}

options! {
    CLinkOptions { struct_size, lacks_maintenance4, lacks_geometry_streams, allows_mutable, rasterization_stream, allowed_rules, allowed_rule_count }
}
