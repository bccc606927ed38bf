//! SPIR-V's opcodes, enumerants and kinds of operand, as Khronos's grammar gives them.

#[rustfmt::skip]
#[allow(
    dead_code,
    non_camel_case_types,
    clippy::upper_case_acronyms,
    clippy::enum_variant_names,
    reason = "it is the whole grammar, with its own names"
)]
mod generated;
mod operands;

pub(crate) use generated::*;
pub(crate) use operands::Signature;

pub(crate) const MAGIC_NUMBER: u32 = 0x0723_0203;

/// An enum whose variants count from 0, so that they can index a table, and their numbers in SPIR-V.
macro_rules! enumeration {
    ($name:ident $($variant:ident = $number:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name {
            $($variant,)*
        }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// The core's numbers are small, and are looked up for every instruction, so the speed goal
            /// needs a table of them.
            #[inline(always)]
            pub(crate) fn from_u32(number: u32) -> Option<Self> {
                static SMALL: [Option<$name>; 256] = {
                    let (mut all, mut number) = ([None; 256], 0);
                    while number < all.len() {
                        all[number] = $name::search(number as u32);
                        number += 1;
                    }
                    all
                };
                SMALL.get(number as usize).map_or_else(|| Self::search(number), |found| *found)
            }

            #[cold]
            pub(crate) const fn search(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub(crate) const fn number(self) -> u32 {
                match self {
                    $(Self::$variant => $number,)*
                }
            }
        }
    };
}

/// An enumeration of instructions, with the [`Signature`] of each.
macro_rules! instructions {
    ($name:ident $($variant:ident = $number:literal $signature:literal,)*) => {
        enumeration! { $name $($variant = $number,)* }

        impl $name {
            pub(crate) const fn signature(self) -> super::Signature {
                super::Signature(match self {
                    $(Self::$variant => $signature,)*
                })
            }
        }
    };
}

/// The sections of the specification that instructions are listed in. `Type` has all that define one.
macro_rules! classes {
    ($($class:ident: $($op:ident)*;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Class {
            $($class,)*
        }

        impl Op {
            pub(crate) const fn class(self) -> Class {
                match self {
                    $($(Self::$op)|* => Class::$class,)*
                }
            }
        }
    };
}

macro_rules! constants {
    ($module:ident $($name:ident = $value:literal,)*) => {
        pub(crate) mod $module {
            $(pub(crate) const $name: u32 = $value;)*
        }
    };
}

/// The operands that follow a mask, by the mask's digit in a [`Signature`] and by their bit.
macro_rules! mask_operands {
    ($($mask:literal $bit:literal $signature:literal,)*) => {
        pub(super) const MASK_OPERANDS: &[(u8, u32, &[u8])] = &[$(($mask, $bit, $signature)),*];
    };
}

use {classes, constants, enumeration, instructions, mask_operands};
