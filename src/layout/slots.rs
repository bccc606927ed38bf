//! How many slots, locations and bindings a type takes.

use super::{
    Count, Dimensions, Kept, Measure, Member, RecordKind, RecordLayouts, Shape, count, total,
};
use crate::abi::base_type::BaseType;

/// A count that is, by and large, the sum over a type's leaves.
#[derive(Clone, Copy)]
pub(crate) enum Slots {
    /// Locations (GLSL 4.60, section 4.4.1). A GL vertex input takes one for any vector.
    Vec4s {
        vertex_input: bool,
        bindless: bool,
    },
    /// 32-bit words, with narrow components packed.
    Dwords {
        bindless: bool,
    },
    /// Components, with 64-bit ones counting twice.
    Components,
    /// Explicit uniform locations (GLSL 4.60, section 4.4.3).
    UniformLocations,
    /// Entries in a program's list of uniforms, where an innermost array is one.
    UniformEntries,
    /// Entries in a program's list of varyings, where an innermost array is one.
    Varyings,
    Samplers,
    Textures,
    Images,
}

impl Slots {
    /// The locations of a shader input or output.
    pub(crate) const ATTRIBUTES: Self = Self::Vec4s { vertex_input: false, bindless: true };

    /// How many different counts there are.
    pub(super) const KINDS: usize = Self::Images.index() + 1;

    #[inline(always)] // Each caller asks for one kind, and the benchmark needs that folded.
    const fn index(self) -> usize {
        match self {
            Self::Vec4s { vertex_input, bindless } => 2 * vertex_input as usize + bindless as usize,
            Self::Dwords { bindless } => 4 + bindless as usize,
            Self::Components => 6,
            Self::UniformLocations => 7,
            Self::UniformEntries => 8,
            Self::Varyings => 9,
            Self::Samplers => 10,
            Self::Textures => 11,
            Self::Images => 12,
        }
    }
}

impl Measure for Slots {
    type Value = Count;

    #[inline(always)] // As `index` is.
    fn leaf(self, shape: Shape) -> Count {
        let Shape { base, rows, columns, .. } = shape;
        if base.has_vectors() {
            return count(match self {
                Self::Vec4s { vertex_input: false, .. } if base.is_64bit() && rows > 2 => {
                    2 * columns
                }
                Self::Vec4s { .. } => columns,
                Self::Dwords { .. } => (rows * base.byte_size()).div_ceil(4) * columns,
                Self::Components => shape.components() << u32::from(base.is_64bit()),
                Self::UniformLocations => (!base.is_small_float()).into(),
                Self::UniformEntries | Self::Varyings => 1,
                Self::Samplers | Self::Textures | Self::Images => 0,
            });
        }
        let (is_handle, is_subroutine) = (base.is_handle(), base == BaseType::Subroutine);
        let words = u32::from(is_subroutine || base.is_yuv_standard());
        count(match self {
            Self::Vec4s { bindless, .. } => words + u32::from(is_handle && bindless),
            Self::Dwords { bindless } => words + 2 * u32::from(is_handle && bindless),
            Self::Components => words + 2 * u32::from(is_handle),
            Self::UniformLocations => (is_handle || is_subroutine).into(),
            Self::UniformEntries => 1,
            Self::Varyings => 0,
            Self::Samplers => (base == BaseType::Sampler).into(),
            Self::Textures => (base == BaseType::Texture).into(),
            Self::Images => (base == BaseType::Image).into(),
        })
    }

    #[inline]
    fn array(self, value: Count, element: Option<RecordKind>, dimensions: &Dimensions) -> Count {
        match (self, element) {
            (Self::UniformEntries, None | Some(RecordKind::Interface)) | (Self::Varyings, None) => {
                value * dimensions.innermost_arrays
            }
            _ => value * dimensions.elements,
        }
    }

    fn record(self, kind: RecordKind, members: impl Iterator<Item = impl Member>) -> Count {
        match (self, kind) {
            // Handles in a block are bindless, so they take no binding.
            (Self::Samplers | Self::Textures | Self::Images, RecordKind::Interface) => count(0u32),
            (Self::UniformEntries, RecordKind::Interface) => count(1u32),
            // Locations are asked for most, and Mesa's walk is short, so they get a loop of their own.
            (Self::Vec4s { vertex_input, bindless }, _) => {
                total(members.map(|member| member.measure(Self::Vec4s { vertex_input, bindless })))
            }
            // A loop that held every count's rule would enlarge the frame that each level takes.
            _ => total(members.map(|member| member.measure_by_call(self))),
        }
    }

    #[inline]
    fn place(self, layouts: &RecordLayouts) -> &Kept<1> {
        &layouts.slots[self.index()]
    }
}

/// Components, with a gap before each 64-bit leaf that would otherwise straddle two slots from an
/// odd component. The answer depends on the first component, so there is one for each of the four.
#[derive(Clone, Copy)]
pub(crate) struct AlignedComponents;

type ByStart = [Count; 4];

/// Out of line, as `array` is, to keep the frame small that each level of nested records takes.
#[inline(never)]
fn append(sum: &mut ByStart, next: &ByStart) {
    for (start, size) in sum.iter_mut().enumerate() {
        *size += next[(start + size.0 as usize % 4) % 4];
    }
}

impl Measure for AlignedComponents {
    type Value = ByStart;

    #[inline]
    fn leaf(self, shape: Shape) -> ByStart {
        let size = Slots::Components.leaf(shape).0;
        let gap = |start| shape.base.is_64bit() && start % 2 == 1 && start + size > 4;
        [0, 1, 2, 3].map(|start| count(size + u32::from(gap(start))))
    }

    /// By repeated doubling, so that a long array costs no more than its length has bits.
    #[inline(never)]
    fn array(self, value: ByStart, _: Option<RecordKind>, dimensions: &Dimensions) -> ByStart {
        if value.iter().all(|size| *size == value[0]) {
            return value.map(|size| size * dimensions.elements);
        }
        let (mut total, mut run, mut left) = (ByStart::default(), value, dimensions.elements.0);
        while left != 0 {
            if left % 2 == 1 {
                append(&mut total, &run);
            }
            let half = run;
            append(&mut run, &half);
            left /= 2;
        }
        total
    }

    fn record(self, _: RecordKind, members: impl Iterator<Item = impl Member>) -> ByStart {
        let mut sum = ByStart::default();
        members.for_each(|member| append(&mut sum, &member.measure(self)));
        sum
    }

    fn place(self, layouts: &RecordLayouts) -> &Kept<4> {
        &layouts.aligned_components
    }
}
