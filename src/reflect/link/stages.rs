//! Which stages make a pipeline.

use alloc::vec::Vec;

use super::LinkError;
use crate::nir::Stage::{self, *};
use crate::util::fallible::TryPush;

/// In the order that they run, each with the stages that may come straight after it.
const GRAPHICS: [(Stage, &[Stage]); 7] = [
    (Vertex, &[TessControl, Geometry, Fragment]),
    (TessControl, &[TessEvaluation]),
    (TessEvaluation, &[Geometry, Fragment]),
    (Geometry, &[Fragment]),
    (Task, &[Mesh]),
    (Mesh, &[Fragment]),
    (Fragment, &[]),
];

pub(in crate::reflect) fn is_ray_stage(stage: Stage) -> bool {
    matches!(stage, RayGeneration | AnyHit | ClosestHit | Miss | Intersection | Callable)
}

pub(super) fn check_adjacent(producer: Stage, consumer: Stage) -> Result<(), LinkError> {
    let follows =
        GRAPHICS.iter().any(|(stage, next)| *stage == producer && next.contains(&consumer));
    if follows { Ok(()) } else { Err(LinkError::NotAdjacent(producer, consumer)) }
}

/// The positions of a graphics pipeline's stages, in the order that they run.
pub(super) fn order(stages: impl Iterator<Item = Stage>) -> Result<Vec<usize>, LinkError> {
    let mut by_rank = [Option::None; GRAPHICS.len()];
    for (position, stage) in stages.enumerate() {
        let rank = GRAPHICS.iter().position(|row| row.0 == stage);
        let place = &mut by_rank[rank.ok_or(LinkError::NotGraphics(stage))?];
        if let Some((earlier, _)) = place.replace((position, stage)) {
            return Err(LinkError::Repeated(stage, [earlier, position]));
        }
    }
    let present = by_rank.into_iter().flatten();
    let stages = present.clone().map(|(_, stage)| stage);
    if !stages.clone().any(|stage| matches!(stage, Vertex | Mesh)) {
        return Err(LinkError::NoFirstStage);
    }
    let mut neighbours = stages.clone().zip(stages.clone().skip(1));
    neighbours.try_for_each(|(producer, consumer)| check_adjacent(producer, consumer))?;
    if stages.clone().next_back() == Some(TessControl) {
        return Err(LinkError::Unfinished(TessControl));
    }
    Ok(Vec::try_from_iter(present.map(|(position, _)| position))?)
}
