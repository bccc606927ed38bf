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
use crate::capi::refusal::required;
use crate::nir::{Diagnostic, Rule, Subject};
use crate::reflect::link::{
    LinkOptions, Pipeline, Severity, link_shaders, match_interface, plan_locations,
};
use crate::util::fallible::TryPush;

/// What the device and the pipeline's state say. All zeros is a device with every feature.
#[repr(C)]
pub struct CLinkOptions {
    /// `sizeof(nirlayout_link_options)`, so that the struct can grow.
    pub struct_size: usize,
    /// The device lacks maintenance4, so an output that is longer than its input is an error.
    pub lacks_maintenance4: bool,
    /// The device lacks geometryStreams.
    pub lacks_geometry_streams: bool,
    /// The stream that is rasterized. Where streams share a location, its output is the one read.
    pub rasterization_stream: u32,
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

/// What linking found. Free it with ralloc_free. It points into the shaders.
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

/// # Safety
/// `given` is NULL, or has its `struct_size` bytes.
unsafe fn link_options(given: *const CLinkOptions) -> Result<LinkOptions, Refused> {
    // SAFETY: `given` is NULL, or has its `struct_size` bytes.
    let from = unsafe { read_options(given) }?;
    Ok(LinkOptions {
        lacks_maintenance4: from.lacks_maintenance4,
        lacks_geometry_streams: from.lacks_geometry_streams,
        rasterization_stream: from.rasterization_stream,
    })
}

/// Matches a stage's outputs with the next stage's inputs, by Vulkan's "Interface Matching", and
/// returns how many errors there are. `*report` gets the errors, notes and connections, for the
/// caller to ralloc_free. Shaders that cannot be compared give 1, with `*report` NULL and the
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
    let run = || {
        // SAFETY: `options` is NULL, or has its `struct_size` bytes.
        let options = unsafe { link_options(options) }?;
        // SAFETY: the caller gives NULL or live shaders, and does not change them during this call.
        let views = unsafe { view_all(&[producer, consumer]) }?;
        let interface = match_interface(views[0].get(), views[1].get(), &options)?;
        let (order, interfaces) = (Vec::try_from_iter([0, 1])?, Vec::try_from_iter([interface])?);
        Ok((views, Pipeline { order, interfaces, ..Pipeline::default() }))
    };
    // SAFETY: the caller gives NULL or a writable `report`.
    unsafe { deliver(run(), report) }
}

/// Takes a graphics pipeline's shaders in any order, matches each with the next, checks their
/// execution modes, resources and captures, and returns how many errors there are. `*report` gets the
/// errors, notes and connections, for the caller to ralloc_free. Shaders that form no pipeline give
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
    let run = || {
        // SAFETY: `options` is NULL, or has its `struct_size` bytes.
        let options = unsafe { link_options(options) }?;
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
        let pipeline = link_shaders(&shaders, &infos, &options)?;
        Ok((views, pipeline))
    };
    // SAFETY: the caller gives NULL or a writable `report`.
    unsafe { deliver(run(), report) }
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
/// `report` is NULL or writable.
unsafe fn deliver(
    linked: Result<(Vec<ShaderView>, Pipeline), Refused>,
    report: *mut *mut CLinkReport,
) -> u32 {
    let outcome = linked.and_then(|(views, pipeline)| {
        let found = if report.is_null() { null_mut() } else { make_report(&views, &pipeline)? };
        Ok((pipeline.error_count(), found))
    });
    let (errors, found) = outcome.unwrap_or((1, null_mut()));
    // SAFETY: `report` is NULL or writable.
    unsafe { put(report, found) };
    u32::try_from(errors).unwrap_or(u32::MAX)
}

fn make_report(views: &[ShaderView], pipeline: &Pipeline) -> Result<*mut CLinkReport, OutOfMemory> {
    // SAFETY: the report has no parent.
    let owner = unsafe { Owned::new(null()) }?;
    let (mut diagnostics, mut connections) = (Vec::new(), Vec::new());
    for (interface, pair) in pipeline.interfaces.iter().zip(pipeline.order.windows(2)) {
        let (from, to) = (&views[pair[0]], &views[pair[1]]);
        for found in &interface.diagnostics {
            let message = owner.text(found.message.as_bytes())?;
            let sides = [Some((from, found.output)), Some((to, found.input))];
            diagnostics.try_push(CLinkDiagnostic::new(
                found.rule,
                found.severity,
                message,
                sides,
            ))?;
        }
        for connection in &interface.connections {
            connections.try_push(CConnection {
                producer: from.shader(),
                consumer: to.shader(),
                output: from.pointer(connection.output),
                input: to.pointer(connection.input),
                location: connection.location.unwrap_or(u32::MAX),
                component: connection.component,
                patch: connection.patch,
            })?;
        }
    }
    for found in &pipeline.violations {
        let message = owner.text(found.message.as_bytes())?;
        let sides = [Some((&views[found.shader], None)), None];
        diagnostics.try_push(CLinkDiagnostic::new(found.rule, Severity::Error, message, sides))?;
    }
    for found in &pipeline.diagnostics {
        let message = owner.text(found.message.as_bytes())?;
        diagnostics.try_push(CLinkDiagnostic::of(found, message, views))?;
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
    /// `message` is a copy of the diagnostic's. `views` has the shaders that its subjects count.
    pub(super) fn of(
        found: &Diagnostic<impl Rule>,
        message: *const c_char,
        views: &[ShaderView],
    ) -> Self {
        let sides = [0, 1].map(|side| match *found.subjects.get(side)? {
            Subject::Shader(shader) => Some((&views[shader], None)),
            Subject::Variable { shader, index } => Some((&views[shader], Some(index))),
            _ => None,
        });
        Self::new(found.rule, found.severity, message, sides)
    }

    /// Each of `sides` is a shader, and perhaps the index of one of its variables.
    fn new(
        rule: impl Rule,
        severity: Severity,
        message: *const c_char,
        sides: [Option<(&ShaderView, Option<usize>)>; 2],
    ) -> Self {
        let [(producer, output), (consumer, input)] = sides.map(|side| {
            side.map_or((null(), null()), |(view, index)| (view.shader(), view.pointer(index)))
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
    CLinkOptions { struct_size, lacks_maintenance4, lacks_geometry_streams, rasterization_stream }
}
