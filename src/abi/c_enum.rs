//! Declares an enum once for both Rust and C.

/// The integer of an `ENUM_PACKED` enum. In MSVC's ABI every enum is an `int`.
#[cfg(not(in_mesa))]
#[cfg(not(target_env = "msvc"))]
pub type PackedEnum = u8;
#[cfg(not(in_mesa))]
#[cfg(target_env = "msvc")]
pub type PackedEnum = u32;

/// An enum as C spells it.
#[cfg(not(in_mesa))]
pub struct CEnum {
    /// `enum x` for a tag, or a bare name for a typedef.
    pub name: &'static str,
    pub summary: &'static str,
    pub prefix: &'static str,
    pub enumerators: &'static [(&'static str, i64)],
}

/// Prints an enumerator's name in lower case.
#[cfg(not(in_mesa))]
pub struct Lowercase(pub &'static str);

#[cfg(not(in_mesa))]
impl core::fmt::Display for Lowercase {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.chars().try_for_each(|letter| write!(f, "{}", letter.to_ascii_lowercase()))
    }
}

/// A Rust enum whose variants are C enumerators.
macro_rules! numbered_enum {
    (
        #[doc = $summary:literal]
        pub enum $name:ident: $repr:ident as $c_name:literal {
            $($variant:ident as $enumerator:ident $(= $value:expr)?,)*
        }
    ) => {
        #[doc = $summary]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr($repr)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`", stringify!($enumerator), "`")] $variant $(= $value)?,)*
        }

        #[allow(dead_code, reason = "no enum needs all of these")]
        impl $name {
            /// One more than the highest number of a variant.
            pub(crate) const END: usize = {
                let mut end = 0;
                $(if Self::$variant as i64 >= end {
                    end = Self::$variant as i64 + 1;
                })*
                end as usize
            };

            #[cfg(not(in_mesa))]
            pub(crate) const C_ENUM: $crate::abi::c_enum::CEnum = $crate::abi::c_enum::CEnum {
                name: $c_name,
                summary: $summary,
                prefix: "",
                enumerators: &[$((stringify!($enumerator), Self::$variant as i64)),*],
            };

            #[cfg(not(in_mesa))]
            pub(crate) const FIRST: Self = [$(Self::$variant),*][0];

            /// The variant that C numbers `raw`.
            #[inline]
            pub const fn from_raw(raw: u32) -> Option<Self> {
                $(if raw == Self::$variant as u32 {
                    return Some(Self::$variant);
                })*
                None
            }

            /// The enumerator's name in C.
            pub const fn c_name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($enumerator),)*
                }
            }
        }
    };
}

/// Inside Mesa the list only names the variants. mesa/facts.py numbers them as the tree does, and
/// adds any enumerator that is new.
#[cfg(in_mesa)]
macro_rules! c_enum {
    (#[doc = $summary:literal] pub enum $name:ident $($rest:tt)*) => {
        pub use $crate::abi::tree::$name;
    };
}

/// A module of constants for a C enum that is used as a number. The first list counts from 0.
#[cfg(not(in_mesa))]
macro_rules! c_constants {
    (
        #[doc = $summary:literal]
        pub mod $name:ident as $c_name:literal with $prefix:literal {
            $($counted:ident)*;
            $($named:ident = $value:expr;)*
        }
    ) => {
        #[doc = $summary]
        pub mod $name {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Order {
                $($counted,)*
            }
            $(
                #[doc = concat!("`", $prefix, stringify!($counted), "`")]
                pub const $counted: i32 = Order::$counted as i32;
            )*
            $(
                #[doc = concat!("`", $prefix, stringify!($named), "`")]
                pub const $named: i32 = $value;
            )*

            /// The first of the constants above with this value, by its name.
            pub fn name(value: i32) -> Option<&'static str> {
                let found = C_ENUM.enumerators.iter().find(|named| named.1 == i64::from(value));
                found.map(|named| named.0)
            }

            pub(crate) const C_ENUM: $crate::abi::c_enum::CEnum = $crate::abi::c_enum::CEnum {
                name: $c_name,
                summary: $summary,
                prefix: $prefix,
                enumerators: &[
                    $((stringify!($counted), $counted as i64),)*
                    $((stringify!($named), $named as i64),)*
                ],
            };
        }
    };
}

#[cfg(not(in_mesa))]
pub(crate) use {c_constants, numbered_enum as c_enum};
#[cfg(in_mesa)]
pub(crate) use {c_enum, numbered_enum};
