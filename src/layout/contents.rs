//! Which kinds of type a type contains, at any depth.

use super::{Dimensions, Kept, Measure, Member, RecordKind, RecordLayouts, Shape};
use crate::abi::base_type::BaseType;

/// A set of kinds. It is not made with `bitflags!`, so that the build inside Mesa needs no crate.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contents(pub(super) u16);

impl Contents {
    pub(crate) const ARRAY: Self = Self(1 << 0);
    pub(crate) const UNSIZED_ARRAY: Self = Self(1 << 1);
    pub(crate) const INTEGER: Self = Self(1 << 2);
    pub(crate) const DOUBLE: Self = Self(1 << 3);
    pub(crate) const BITS_32: Self = Self(1 << 4);
    pub(crate) const BITS_64: Self = Self(1 << 5);
    pub(crate) const SAMPLER: Self = Self(1 << 6);
    pub(crate) const IMAGE: Self = Self(1 << 7);
    /// Samplers, images and atomic counters. Mesa leaves textures out.
    pub(crate) const OPAQUE: Self = Self(1 << 8);
    pub(crate) const SUBROUTINE: Self = Self(1 << 9);
    /// Anything but 32-bit and 64-bit components.
    pub(crate) const OTHER_WIDTH: Self = Self(1 << 10);
    pub(crate) const ERROR_OR_FUNCTION: Self = Self(1 << 11);

    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    const fn of(base: BaseType) -> Self {
        const fn when(holds: bool, flag: Contents) -> u16 {
            if holds { flag.0 } else { 0 }
        }
        use BaseType::{AtomicUint, Double, Error, Function, Image, Sampler, Subroutine};
        Self(
            when(base.is_integer(), Self::INTEGER)
                | when(matches!(base, Double), Self::DOUBLE)
                | when(base.is_32bit(), Self::BITS_32)
                | when(base.is_64bit(), Self::BITS_64)
                | when(matches!(base, Sampler), Self::SAMPLER)
                | when(matches!(base, Image), Self::IMAGE)
                | when(matches!(base, Sampler | Image | AtomicUint), Self::OPAQUE)
                | when(matches!(base, Subroutine), Self::SUBROUTINE)
                | when(matches!(base, Error | Function), Self::ERROR_OR_FUNCTION)
                | when(!base.is_32bit() && !base.is_64bit(), Self::OTHER_WIDTH),
        )
    }
}

static BY_BASE_TYPE: [Contents; BaseType::END] = {
    let mut table = [Contents(0); BaseType::END];
    let mut raw = 0;
    while raw < BaseType::END {
        if let Some(base) = BaseType::from_raw(raw as u32) {
            table[raw] = Contents::of(base);
        }
        raw += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub(crate) struct Contains;

impl Measure for Contains {
    type Value = Contents;

    #[inline]
    fn leaf(self, shape: Shape) -> Contents {
        BY_BASE_TYPE[shape.base as usize]
    }

    fn array(self, value: Contents, _: Option<RecordKind>, dimensions: &Dimensions) -> Contents {
        let unsized_array = if dimensions.has_unsized { Contents::UNSIZED_ARRAY.0 } else { 0 };
        Contents(value.0 | Contents::ARRAY.0 | unsized_array)
    }

    fn record(self, _: RecordKind, members: impl Iterator<Item = impl Member>) -> Contents {
        Contents(members.fold(0, |kinds, member| kinds | member.measure(self).0))
    }

    fn place(self, layouts: &RecordLayouts) -> &Kept<1> {
        &layouts.contents
    }
}
