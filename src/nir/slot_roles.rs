//! Who consumes an output slot: the next shader, fixed-function hardware, or both.

use super::Stage;
use super::varying_slot::*;

const fn mask(slots: &[i32]) -> u32 {
    let (mut bits, mut index) = (0, 0);
    while index < slots.len() {
        bits |= 1 << slots[index];
        index += 1;
    }
    bits
}

const DISTANCES: u32 = mask(&[CLIP_DIST0, CLIP_DIST1, CULL_DIST0, CULL_DIST1]);
const FOR_RASTERISER: u32 = DISTANCES
    | mask(&[POS, PSIZ, EDGE, CLIP_VERTEX, LAYER, VIEWPORT, VIEWPORT_MASK, VIEW_INDEX])
    | mask(&[PRIMITIVE_SHADING_RATE, PRIMITIVE_COUNT, PRIMITIVE_INDICES]);
const FOR_TESSELLATOR: u32 =
    mask(&[TESS_LEVEL_OUTER, TESS_LEVEL_INNER, BOUNDING_BOX0, BOUNDING_BOX1]);
const FOR_MESH_DISPATCH: u32 = mask(&[TASK_COUNT]);

const FOR_ANY_SHADER: u32 = DISTANCES
    | mask(&[COL0, COL1, BFC0, BFC1, FOGC, TEX0, TEX1, TEX2, TEX3, TEX4, TEX5, TEX6, TEX7])
    | mask(&[PNTC, PRIMITIVE_ID, LAYER, VIEWPORT, TESS_LEVEL_OUTER]);
const FOR_VERTEX_PROCESSING: u32 = mask(&[POS, CLIP_VERTEX, TESS_LEVEL_INNER]);

fn has(slots: u32, slot: u32) -> bool {
    slots.checked_shr(slot).is_some_and(|bits| bits & 1 != 0)
}

impl Stage {
    /// Whether the hardware before this stage consumes an output slot. `None` means any stage.
    pub(crate) fn hardware_consumes(self, slot: u32) -> bool {
        let slots = match self {
            Self::Fragment => FOR_RASTERISER,
            Self::TessEvaluation => FOR_TESSELLATOR,
            Self::Mesh => FOR_MESH_DISPATCH,
            Self::None => FOR_RASTERISER | FOR_TESSELLATOR | FOR_MESH_DISPATCH,
            _ => 0,
        };
        has(slots, slot)
    }

    /// Whether a shader of this stage can read the previous stage's output slot. `None` means any.
    pub(crate) fn can_read_slot(self, slot: u32) -> bool {
        slot >= VAR0 as u32
            || has(FOR_ANY_SHADER, slot)
            || has(FOR_VERTEX_PROCESSING, slot) && self <= Self::Geometry
            || slot == VIEW_INDEX as u32 && matches!(self, Self::Fragment | Self::None)
    }
}
