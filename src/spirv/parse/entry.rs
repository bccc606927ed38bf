//! Entry points, and choosing among them.

use core::ffi::CStr;
use core::fmt::{self, Display};

use super::grammar::{ExecutionModel as Model, Op};
use super::instructions::Instruction;
use crate::nir::Stage;
use crate::spirv::{Error, Excerpt, Options};
use crate::util::{Brief, Text};

const STAGES: [(Model, Stage); 17] = [
    (Model::Vertex, Stage::Vertex),
    (Model::TessellationControl, Stage::TessControl),
    (Model::TessellationEvaluation, Stage::TessEvaluation),
    (Model::Geometry, Stage::Geometry),
    (Model::Fragment, Stage::Fragment),
    (Model::GLCompute, Stage::Compute),
    (Model::Kernel, Stage::Kernel),
    (Model::TaskNV, Stage::Task),
    (Model::TaskEXT, Stage::Task),
    (Model::MeshNV, Stage::Mesh),
    (Model::MeshEXT, Stage::Mesh),
    (Model::RayGenerationKHR, Stage::RayGeneration),
    (Model::IntersectionKHR, Stage::Intersection),
    (Model::AnyHitKHR, Stage::AnyHit),
    (Model::ClosestHitKHR, Stage::ClosestHit),
    (Model::MissKHR, Stage::Miss),
    (Model::CallableKHR, Stage::Callable),
];

#[derive(Clone, Copy)]
pub(crate) struct EntryPoint<'m> {
    /// `None` for a data graph, and for an execution model that the reader does not know.
    pub(crate) stage: Stage,
    /// It is a task or mesh shader of `NV_mesh_shader`.
    pub(crate) is_nv_mesh: bool,
    pub(crate) is_graph: bool,
    /// The id of its function, or of its graph.
    pub(crate) function: u32,
    pub(crate) name: &'m CStr,
    /// Its remaining operands are the ids of its variables.
    pub(crate) interface: Instruction<'m>,
}

impl<'m> EntryPoint<'m> {
    pub(crate) fn parse(mut instruction: Instruction<'m>) -> Result<Self, Error> {
        let is_graph = instruction.op() == Some(Op::GraphEntryPointARM);
        let model = if is_graph { None } else { Model::from_u32(instruction.word()?) };
        let stage =
            STAGES.iter().find(|pair| Some(pair.0) == model).map_or(Stage::None, |pair| pair.1);
        let (function, name) = (instruction.word()?, instruction.string()?);
        let is_nv_mesh = matches!(model, Some(Model::TaskNV | Model::MeshNV));
        Ok(Self { stage, is_nv_mesh, is_graph, function, name, interface: instruction })
    }

    fn answers_to(&self, wanted: &[u8]) -> bool {
        match wanted.strip_prefix(self.name.to_bytes()) {
            Some([]) => true,
            Some([b':', stage @ ..]) => {
                stage == Text::<32>::new(self.stage.name()).as_str().as_bytes()
            }
            _ => false,
        }
    }
}

impl Display for EntryPoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", Brief(self.name.to_bytes()), self.stage.name())
    }
}

fn available(entry_points: &[EntryPoint]) -> Excerpt {
    Excerpt::new(crate::util::display(|f| {
        let Some((first, others)) = entry_points.split_first() else { return f.write_str("none") };
        first.fmt(f).and_then(|()| others.iter().try_for_each(|entry| write!(f, ", {entry}")))
    }))
}

pub(crate) fn missing(entry_points: &[EntryPoint]) -> Error {
    Error::NoEntryPoint { available: available(entry_points) }
}

pub(crate) fn choose<'e, 'm>(
    entry_points: &'e [EntryPoint<'m>],
    options: &Options,
) -> Result<&'e EntryPoint<'m>, Error> {
    let mut fitting = entry_points.iter().filter(|entry| {
        options.stage.is_none_or(|stage| stage == entry.stage)
            && options.entry_point.is_none_or(|name| entry.answers_to(name))
    });
    match (fitting.next(), fitting.next()) {
        (Some(entry), None) => Ok(entry),
        (Some(_), Some(_)) => Err(Error::SeveralEntryPoints { available: available(entry_points) }),
        (None, _) => Err(missing(entry_points)),
    }
}
