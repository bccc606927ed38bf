//! Which kinds of type a type contains, at any depth.

#![allow(clippy::disallowed_methods, reason = "`bitflags!` calls `extend`, on its own bits")]

use super::{Dimensions, Element, Measure, Member, MemberFold, RecordKind, RecordLayouts, Shape};
use crate::abi::base_type::BaseType;

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    pub(crate) struct Contents: u16 {
        const ARRAY = 1 << 0;
        const UNSIZED_ARRAY = 1 << 1;
        const INTEGER = 1 << 2;
        const DOUBLE = 1 << 3;
        const BITS_32 = 1 << 4;
        const BITS_64 = 1 << 5;
        const SAMPLER = 1 << 6;
        const IMAGE = 1 << 7;
        /// Samplers, images and atomic counters. Mesa leaves textures out.
        const OPAQUE = 1 << 8;
        const SUBROUTINE = 1 << 9;
        /// Anything but 32-bit and 64-bit components.
        const OTHER_WIDTH = 1 << 10;
        const ERROR_OR_FUNCTION = 1 << 11;
    }
}

impl Contents {
    const fn of(base: BaseType) -> Self {
        const fn when(holds: bool, flag: Contents) -> u16 {
            if holds { flag.bits() } else { 0 }
        }
        use BaseType::{AtomicUint, Double, Error, Function, Image, Sampler, Subroutine};
        Self::from_bits_retain(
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

const BY_BASE_TYPE: [Contents; BaseType::COUNT] = {
    let mut table = [Contents::empty(); BaseType::COUNT];
    let mut raw = 0;
    while let Some(base) = BaseType::from_raw(raw) {
        table[raw as usize] = Contents::of(base);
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

    fn array(self, mut value: Contents, _: Element, dimensions: &Dimensions) -> Contents {
        if dimensions.has_unsized {
            value |= Contents::UNSIZED_ARRAY;
        }
        value | Contents::ARRAY
    }

    fn stored(self, layouts: &RecordLayouts) -> Contents {
        layouts.contents
    }
}

impl MemberFold for Contains {
    type Sum = Contents;

    #[inline]
    fn add(self, sum: Self::Sum, _: RecordKind, member: &Member) -> Self::Sum {
        sum | member.view.measure(self)
    }
}
