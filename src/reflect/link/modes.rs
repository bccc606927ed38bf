//! The rules that depend on which stages a pipeline has, and on their execution modes.

use alloc::vec::Vec;
use core::fmt::Display;

use super::LinkRule;
use super::payload::accessed_payload;
use crate::OutOfMemory;
use crate::nir::io::ShaderRef;
use crate::nir::{
    Diagnostic, ShaderInfo, Stage, Subject, TessInfo, TessPrimitive, TessSpacing, VariableMode,
    system_value,
};
use crate::util::display;
use crate::util::fallible::TryPush;

/// One shader of a pipeline.
#[derive(Clone, Copy)]
struct Member<'s> {
    index: usize,
    shader: ShaderRef<'s, 's>,
    info: &'s ShaderInfo,
}

struct Checker(Vec<Diagnostic<LinkRule>>);

/// `infos` has the execution modes of each of `shaders`, whose stages form a pipeline.
pub(super) fn check_modes(
    shaders: &[ShaderRef],
    infos: &[ShaderInfo],
) -> Result<Vec<Diagnostic<LinkRule>>, OutOfMemory> {
    let find = |stage| {
        let index = shaders.iter().position(|shader| shader.stage == stage)?;
        Some(Member { index, shader: shaders[index], info: &infos[index] })
    };
    let mut checker = Checker(Vec::new());
    if let Some(pair) = find(Stage::TessControl).zip(find(Stage::TessEvaluation)) {
        checker.check_tessellation(pair.into())?;
        if let Some(geometry) = find(Stage::Geometry) {
            checker.check_geometry_input(pair.into(), geometry)?;
        }
    }
    if let Some(mesh) = find(Stage::Mesh) {
        checker.check_mesh(find(Stage::Task), mesh)?;
    }
    Ok(checker.0)
}

fn subdivision(modes: &TessInfo) -> Option<&'static str> {
    match modes.primitive_mode {
        TessPrimitive::Triangles => Some("triangles"),
        TessPrimitive::Quads => Some("quads"),
        TessPrimitive::Isolines => Some("isolines"),
        _ => None,
    }
}

fn spacing(modes: &TessInfo) -> Option<&'static str> {
    match modes.spacing {
        TessSpacing::Equal => Some("equal"),
        TessSpacing::FractionalOdd => Some("fractional odd"),
        TessSpacing::FractionalEven => Some("fractional even"),
        _ => None,
    }
}

fn vertex_order(modes: &TessInfo) -> Option<&'static str> {
    modes.cw.then_some("clockwise").or(modes.ccw.then_some("counter-clockwise"))
}

fn patch_size(modes: &TessInfo) -> Option<u32> {
    Some(modes.tcs_vertices_out).filter(|&size| size != 0)
}

/// A geometry shader's input primitive, from how many vertices that has.
fn primitive_name(vertices: u32) -> &'static str {
    match vertices {
        1 => "points",
        2 => "lines",
        3 => "triangles",
        4 => "lines with adjacency",
        _ => "triangles with adjacency",
    }
}

impl Checker {
    fn report(
        &mut self,
        rule: LinkRule,
        shaders: &[Member],
        message: impl Display,
    ) -> Result<(), OutOfMemory> {
        let subjects = shaders.iter().map(|shader| Subject::Shader(shader.index));
        self.0.try_push(Diagnostic::new(rule, subjects, message)?)
    }

    /// Either stage may declare any mode (Vulkan, "Tessellator"). Vertex order and spacing may be
    /// missing, since compilers leave the order out for isolines and no VUID asks for either.
    fn check_tessellation(&mut self, pair: [Member; 2]) -> Result<(), OutOfMemory> {
        use LinkRule::{
            HasPatchSize, HasSubdivision, SamePatchSize, SameSubdivision, SameTessellation,
        };
        self.check_mode(pair, "subdivision", subdivision, Some(HasSubdivision), SameSubdivision)?;
        self.check_mode(pair, "output patch size", patch_size, Some(HasPatchSize), SamePatchSize)?;
        self.check_mode(pair, "spacing", spacing, None, SameTessellation)?;
        self.check_mode(pair, "vertex order", vertex_order, None, SameTessellation)
    }

    fn check_mode<Mode: Display + PartialEq>(
        &mut self,
        pair: [Member; 2],
        name: &str,
        declared: fn(&TessInfo) -> Option<Mode>,
        if_missing: Option<LinkRule>,
        if_different: LinkRule,
    ) -> Result<(), OutOfMemory> {
        // Shaders that were made by hand to match their variables need not have any modes.
        let is_compiled = pair.iter().any(|member| member.shader.is_from_module());
        match (pair.map(|member| declared(&member.info.tess)), if_missing) {
            ([None, None], Some(rule)) if is_compiled => {
                self.report(rule, &pair, format_args!("neither tessellation shader declares the {name}"))
            }
            ([Some(control), Some(evaluation)], _) if control != evaluation => self.report(if_different, &pair, format_args!(
                "the {name} is {control} in the control shader, but {evaluation} in the evaluation shader"
            )),
            _ => Ok(()),
        }
    }

    fn check_geometry_input(
        &mut self,
        pair: [Member; 2],
        geometry: Member,
    ) -> Result<(), OutOfMemory> {
        let modes = pair.map(|member| &member.info.tess);
        let mut subdivisions = modes.iter().rev().map(|modes| modes.primitive_mode);
        let made = match subdivisions.find(|&mode| mode != TessPrimitive::Unspecified) {
            _ if modes.iter().any(|modes| modes.point_mode) => 1,
            Some(TessPrimitive::Isolines) => 2,
            Some(_) => 3,
            None => return Ok(()),
        };
        let taken = geometry.info.gs.vertices_in;
        if taken == made || taken == 0 {
            return Ok(());
        }
        let [made, taken] = [made, taken].map(primitive_name);
        let message = display(|f| {
            write!(f, "tessellation makes {made}, but the geometry shader takes {taken}")
        });
        self.report(LinkRule::GeometryInput, &[pair[1], geometry], message)
    }

    fn check_mesh(&mut self, task: Option<Member>, mesh: Member) -> Result<(), OutOfMemory> {
        let Some(task) = task else {
            let Some(payload) = accessed_payload(mesh.shader) else { return Ok(()) };
            let message = display(|f| {
                write!(f, "the mesh shader has the payload {payload}, but there is no task shader")
            });
            return self.0.try_push(Diagnostic::new(
                LinkRule::TaskPayload,
                [payload.subject(mesh.index)],
                message,
            )?);
        };
        if task.info.mesh.nv != mesh.info.mesh.nv {
            let [first, second] =
                [task, mesh].map(|member| if member.info.mesh.nv { "NV" } else { "EXT" });
            self.report(LinkRule::MeshExtension, &[task, mesh], format_args!(
                "the task shader is for {first}_mesh_shader, but the mesh shader is for {second}_mesh_shader"
            ))?;
        }
        let mut values = mesh.shader.with_mode(VariableMode::SYSTEM_VALUE);
        if values.any(|value| value.variable.data.location == system_value::DRAW_ID) {
            let message =
                "the mesh shader declares DrawIndex, which it may not after a task shader";
            self.report(LinkRule::DrawIndex, &[task, mesh], message)?;
        }
        Ok(())
    }
}
