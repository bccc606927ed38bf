//! How many slots, locations and bindings a type takes.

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
    /// In the order of `index`.
    pub(super) const ALL: [Self; 13] = [
        Self::Vec4s { vertex_input: false, bindless: false },
        Self::Vec4s { vertex_input: false, bindless: true },
        Self::Vec4s { vertex_input: true, bindless: false },
        Self::Vec4s { vertex_input: true, bindless: true },
        Self::Dwords { bindless: false },
        Self::Dwords { bindless: true },
        Self::Components,
        Self::UniformLocations,
        Self::UniformEntries,
        Self::Varyings,
        Self::Samplers,
        Self::Textures,
        Self::Images,
    ];

    /// The locations of a shader input or output.
    pub(crate) const ATTRIBUTES: Self = Self::Vec4s { vertex_input: false, bindless: true };

    #[inline]
    fn index(self) -> usize {
        match self {
            Self::Vec4s { vertex_input, bindless } => {
                2 * usize::from(vertex_input) + usize::from(bindless)
            }
            Self::Dwords { bindless } => 4 + usize::from(bindless),
            Self::Components => 6,
            Self::UniformLocations => 7,
            Self::UniformEntries => 8,
            Self::Varyings => 9,
            Self::Samplers => 10,
            Self::Textures => 11,
            Self::Images => 12,
        }
    }

    #[inline]
    fn of_numbers(self, shape: Shape) -> u32 {
        let wide = shape.base.is_64bit();
        match self {
            Self::Vec4s { vertex_input, .. } => {
                shape.columns << u32::from(wide & (shape.rows > 2) & !vertex_input)
            }
            Self::Dwords { .. } => {
                (shape.rows * shape.base.byte_size()).div_ceil(4) * shape.columns
            }
            Self::Components => shape.components() << u32::from(wide),
            Self::UniformLocations => u32::from(!shape.base.is_small_float()),
            Self::UniformEntries | Self::Varyings => 1,
            Self::Samplers | Self::Textures | Self::Images => 0,
        }
    }

    #[inline]
    fn of_opaque(self, base: BaseType) -> u32 {
        let (handle, index) =
            (u32::from(base.is_handle()), u32::from(base == BaseType::Subroutine));
        match self {
            Self::Vec4s { bindless, .. } => handle * u32::from(bindless) + index,
            Self::Dwords { bindless } => 2 * handle * u32::from(bindless) + index,
            Self::Components => 2 * handle + index,
            Self::UniformLocations => handle + index,
            Self::UniformEntries => 1,
            Self::Varyings => 0,
            Self::Samplers => u32::from(base == BaseType::Sampler),
            Self::Textures => u32::from(base == BaseType::Texture),
            Self::Images => u32::from(base == BaseType::Image),
        }
    }
}

impl Measure for Slots {
    type Value = Count;

    #[inline]
    fn leaf(self, shape: Shape) -> Count {
        let numbers = shape.base.has_vectors();
        count(if numbers { self.of_numbers(shape) } else { self.of_opaque(shape.base) })
    }

    #[inline]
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

    #[inline]
    fn stored(self, layouts: &RecordLayouts) -> Count {
        layouts.slots[self.index()]
    }
}

/// Components, with a gap before each 64-bit leaf that would otherwise straddle two slots from an
/// odd component. The answer depends on the first component, so there is one for each of the four.
#[derive(Clone, Copy)]
pub(crate) struct AlignedComponents;

type ByStart = [Count; 4];

#[inline]
fn one_after_another(first: ByStart, second: ByStart) -> ByStart {
    core::array::from_fn(|start| first[start] + second[(start + first[start].0 as usize % 4) % 4])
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

impl MemberFold for Slots {
    type Sum = Count;
    const EMPTY: Self::Sum = core::num::Saturating(0);

    #[inline]
    fn add(self, sum: Self::Sum, _: RecordKind, member: &Member) -> Self::Sum {
        sum + member.view.measure(self)
    }

    #[inline]
    fn total(self, sum: Self::Sum, kind: RecordKind) -> Self::Sum {
        match (self, kind) {
            // Handles in a block are bindless, so they take no binding.
            (Self::Samplers | Self::Textures | Self::Images, RecordKind::Interface) => count(0u32),
            (Self::UniformEntries, RecordKind::Interface) => count(1u32),
            _ => sum,
        }
    }
}

impl MemberFold for AlignedComponents {
    type Sum = ByStart;
    const EMPTY: Self::Sum = [core::num::Saturating(0); 4];

    #[inline]
    fn add(self, sum: Self::Sum, _: RecordKind, member: &Member) -> Self::Sum {
        one_after_another(sum, member.view.measure(self))
    }
}

#[cfg(test)]
mod tests {
    use super::Slots;

    #[test]
    fn each_count_is_stored_where_it_is_read() {
        assert!(Slots::ALL.iter().map(|slots| slots.index()).eq(0..Slots::ALL.len()));
    }
}
