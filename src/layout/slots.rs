//! How many slots, locations and bindings a type takes.

use core::array::from_fn;

use super::{
    Count, Dimensions, Element, Measure, Member, MemberFold, RecordKind, RecordLayouts, Shape,
    count,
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

    /// Inlined, since each caller asks for one kind.
    #[inline(always)]
    fn of(self, counts: &SlotCounts) -> Count {
        let handles =
            |bindless, each: u32| if bindless { counts.handles * count(each) } else { count(0u32) };
        match self {
            Self::Vec4s { vertex_input: true, bindless } => counts.vectors + handles(bindless, 1),
            Self::Vec4s { vertex_input: false, bindless } => counts.vec4s + handles(bindless, 1),
            Self::Dwords { bindless } => counts.dwords + handles(bindless, 2),
            Self::Components => counts.components,
            Self::UniformLocations => counts.uniform_locations,
            Self::UniformEntries => counts.uniform_entries,
            Self::Varyings => counts.varyings,
            Self::Samplers => counts.bindings[0],
            Self::Textures => counts.bindings[1],
            Self::Images => counts.bindings[2],
        }
    }
}

/// The counts from which every kind of [`Slots`] is computed.
#[derive(Clone, Copy, Default)]
pub(super) struct SlotCounts {
    /// This and the next two leave handles out, since only bindless ones take slots.
    vectors: Count,
    vec4s: Count,
    dwords: Count,
    handles: Count,
    components: Count,
    uniform_locations: Count,
    uniform_entries: Count,
    varyings: Count,
    /// Samplers, textures and images.
    bindings: [Count; 3],
}

impl SlotCounts {
    /// Inlined, so that a query works out only its own count: the benchmark needs that.
    #[inline(always)]
    fn of_leaf(shape: Shape) -> Self {
        let Shape { base, rows, columns, .. } = shape;
        if base.has_vectors() {
            let wide = base.is_64bit();
            return Self {
                vectors: count(columns),
                vec4s: count(columns << u32::from(wide && rows > 2)),
                dwords: count((rows * base.byte_size()).div_ceil(4) * columns),
                components: count(shape.components() << u32::from(wide)),
                uniform_locations: count(!base.is_small_float()),
                uniform_entries: count(true),
                varyings: count(true),
                ..Self::default()
            };
        }
        let (handles, subroutines) = (count(base.is_handle()), count(base == BaseType::Subroutine));
        let words = subroutines + count(base.is_yuv_standard());
        Self {
            vectors: words,
            vec4s: words,
            dwords: words,
            handles,
            components: handles + handles + words,
            uniform_locations: handles + subroutines,
            uniform_entries: count(true),
            varyings: count(false),
            bindings: [BaseType::Sampler, BaseType::Texture, BaseType::Image]
                .map(|kind| count(base == kind)),
        }
    }

    #[inline]
    fn zip_with(self, other: Self, combine: impl Fn(Count, Count) -> Count) -> Self {
        Self {
            vectors: combine(self.vectors, other.vectors),
            vec4s: combine(self.vec4s, other.vec4s),
            dwords: combine(self.dwords, other.dwords),
            handles: combine(self.handles, other.handles),
            components: combine(self.components, other.components),
            uniform_locations: combine(self.uniform_locations, other.uniform_locations),
            uniform_entries: combine(self.uniform_entries, other.uniform_entries),
            varyings: combine(self.varyings, other.varyings),
            bindings: from_fn(|kind| combine(self.bindings[kind], other.bindings[kind])),
        }
    }
}

impl Measure for Slots {
    type Value = Count;

    #[inline(always)]
    fn leaf(self, shape: Shape) -> Count {
        self.of(&SlotCounts::of_leaf(shape))
    }

    fn array(self, value: Count, element: Element, dimensions: &Dimensions) -> Count {
        let innermost_array_is_one = match self {
            Self::UniformEntries => !element.is_struct(),
            Self::Varyings => !element.is_record(),
            _ => false,
        };
        let copies = match innermost_array_is_one {
            true => dimensions.innermost_arrays,
            false => dimensions.elements,
        };
        value * copies
    }

    fn stored(self, layouts: &RecordLayouts) -> Count {
        self.of(&layouts.slots)
    }
}

/// Components, with a gap before each 64-bit leaf that would otherwise straddle two slots from an
/// odd component. The answer depends on the first component, so there is one for each of the four.
#[derive(Clone, Copy)]
pub(crate) struct AlignedComponents;

type ByStart = [Count; 4];

#[inline]
fn one_after_another(first: ByStart, second: ByStart) -> ByStart {
    from_fn(|start| first[start] + second[(start + first[start].0 as usize % 4) % 4])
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
    fn array(self, value: ByStart, _: Element, dimensions: &Dimensions) -> ByStart {
        if value.iter().all(|size| *size == value[0]) {
            return value.map(|size| size * dimensions.elements);
        }
        let (mut total, mut run, mut left) = (ByStart::default(), value, dimensions.elements.0);
        while left != 0 {
            if left % 2 == 1 {
                total = one_after_another(total, run);
            }
            (run, left) = (one_after_another(run, run), left / 2);
        }
        total
    }

    fn stored(self, layouts: &RecordLayouts) -> ByStart {
        layouts.aligned_components
    }
}

/// Every count at once, as a record stores them.
#[derive(Clone, Copy)]
pub(super) struct AllSlots;

impl Measure for AllSlots {
    type Value = SlotCounts;

    fn leaf(self, shape: Shape) -> SlotCounts {
        SlotCounts::of_leaf(shape)
    }

    fn array(self, value: SlotCounts, element: Element, dimensions: &Dimensions) -> SlotCounts {
        SlotCounts {
            uniform_entries: Slots::UniformEntries.array(
                value.uniform_entries,
                element,
                dimensions,
            ),
            varyings: Slots::Varyings.array(value.varyings, element, dimensions),
            ..value.zip_with(value, |each, _| each * dimensions.elements)
        }
    }

    fn stored(self, layouts: &RecordLayouts) -> SlotCounts {
        layouts.slots
    }
}

impl MemberFold for AllSlots {
    type Sum = SlotCounts;

    #[inline]
    fn add(self, sum: Self::Sum, _: RecordKind, member: &Member) -> Self::Sum {
        sum.zip_with(member.view.measure(self), |so_far, next| so_far + next)
    }

    fn finish(self, sum: Self::Sum, kind: RecordKind) -> Self::Sum {
        match kind {
            // Handles in a block are bindless, so they take no binding.
            RecordKind::Interface => {
                SlotCounts { bindings: Default::default(), uniform_entries: count(1u32), ..sum }
            }
            _ => sum,
        }
    }
}

impl MemberFold for AlignedComponents {
    type Sum = ByStart;

    #[inline]
    fn add(self, sum: Self::Sum, _: RecordKind, member: &Member) -> Self::Sum {
        one_after_another(sum, member.view.measure(self))
    }
}
