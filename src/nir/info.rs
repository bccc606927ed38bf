//! What is known of a shader as a whole. `abi/shader_info.rs` has the table of fields.

use core::slice;

use super::{
    DepthLayout, DerivativeGroup, Primitive, Stage, StencilLayout, TessPrimitive, TessSpacing,
    system_value,
};
use crate::abi::shader_info::shader_info_table;

/// A set of the values in [`system_value`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SystemValues(pub(crate) [u32; (system_value::MAX as usize).div_ceil(32)]);

impl SystemValues {
    /// Whether `value` is in the set.
    pub fn contains(&self, value: i32) -> bool {
        self.0.get(value as usize / 32).is_some_and(|word| word >> (value % 32) & 1 != 0)
    }

    pub(crate) fn insert(&mut self, value: i32) {
        if let Some(word) = self.0.get_mut(value as usize / 32) {
            *word |= 1 << (value % 32);
        }
    }
}

/// What the numbers in an [`InfoField`] mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InfoKind {
    /// 0 for false, or 1 for true.
    Flag,
    /// A count or a size, or an array of them.
    Number,
    /// A set of bits. An array holds 32 in each number, lowest first.
    Mask,
    /// The enumerator with this name in C.
    Enumerator(&'static str),
}

/// The name and the value of one field of a [`ShaderInfo`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InfoField {
    /// The field's name in C, such as `writes_memory` or `fs.uses_discard`. It never changes.
    pub name: &'static str,
    /// What the numbers mean.
    pub kind: InfoKind,
    numbers: [u64; 4],
    count: usize,
}

impl InfoField {
    fn new<T: Elements>(name: &'static str, is_mask: bool, value: &T) -> Self {
        let (elements, mut numbers) = (value.elements(), [0; 4]);
        numbers.iter_mut().zip(elements).for_each(|(number, element)| *number = element.bits());
        let kind = if is_mask { InfoKind::Mask } else { elements[0].kind() };
        Self { name, kind, numbers, count: elements.len() }
    }

    /// The value as one number, or one for each element of an array.
    pub fn numbers(&self) -> &[u64] {
        &self.numbers[..self.count]
    }
}

/// A shader sets few of its fields, so the search for them should run straight past this call.
#[cold]
#[inline(never)]
fn visit_difference(
    name: &'static str,
    is_mask: bool,
    value: &impl Elements,
    visit: &mut dyn FnMut(InfoField),
) {
    visit(InfoField::new(name, is_mask, value));
}

/// A flag, an integer or an enum, as the number that it is in C.
pub(crate) trait Scalar: Copy {
    /// What a new shader has.
    const UNSET: Self;
    fn bits(self) -> u64;
    fn from_bits(bits: u64) -> Option<Self>;
    fn kind(self) -> InfoKind;
}

macro_rules! scalars {
    ($($ty:ty),*: $unset:expr, $from_bits:expr, $kind:expr) => {$(
        impl Scalar for $ty {
            const UNSET: Self = $unset;

            fn bits(self) -> u64 {
                if size_of::<Self>() == 8 { self as u64 } else { u64::from(self as u32) }
            }

            fn from_bits(bits: u64) -> Option<Self> {
                $from_bits(bits)
            }

            fn kind(self) -> InfoKind {
                $kind(self)
            }
        }
    )*};
}

scalars!(bool: false, |bits| (bits < 2).then_some(bits == 1), |_| InfoKind::Flag);
scalars!(u64: 0, Some, |_| InfoKind::Number);
scalars!(u8, u16, u32: 0, |bits| Self::try_from(bits).ok(), |_| InfoKind::Number);
scalars!(i32: 0, |bits| Some(bits as i32), |_| InfoKind::Number);
scalars!(
    Stage, Primitive, TessPrimitive, TessSpacing, DepthLayout, StencilLayout, DerivativeGroup:
    Self::FIRST,
    |bits| Self::from_raw(u32::try_from(bits).ok()?),
    |value: Self| InfoKind::Enumerator(value.c_name())
);

/// The type of a field: a scalar, or an array of up to four.
pub(crate) trait Elements {
    type Element: Scalar;
    const UNSET: Self;
    fn elements(&self) -> &[Self::Element];
    fn elements_mut(&mut self) -> &mut [Self::Element];

    /// Gives `None` if a number is out of range. Surplus numbers are ignored.
    fn set(&mut self, numbers: impl Iterator<Item = u64>) -> Option<()> {
        let mut pairs = self.elements_mut().iter_mut().zip(numbers);
        pairs.try_for_each(|(element, bits)| Scalar::from_bits(bits).map(|new| *element = new))
    }
}

impl<T: Scalar> Elements for T {
    type Element = T;
    const UNSET: Self = <T as Scalar>::UNSET;

    fn elements(&self) -> &[T] {
        slice::from_ref(self)
    }

    fn elements_mut(&mut self) -> &mut [T] {
        slice::from_mut(self)
    }
}

impl<T: Scalar, const N: usize> Elements for [T; N] {
    type Element = T;
    const UNSET: Self = [<T as Scalar>::UNSET; N];

    fn elements(&self) -> &[T] {
        self
    }

    fn elements_mut(&mut self) -> &mut [T] {
        self
    }
}

impl Elements for SystemValues {
    type Element = u32;
    const UNSET: Self = Self(Elements::UNSET);

    fn elements(&self) -> &[u32] {
        &self.0
    }

    fn elements_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }
}

macro_rules! declare_struct {
    (
        #[doc = $summary:literal] $name:ident, $prefix:expr, {$(
            #[doc = $doc:literal] $field:ident: $ty:tt $([$mask:ident])? $(as $c_name:literal)?
            $(=> $raw:tt $c_type:literal)?,
        )*}
        $(#[doc = $stage_doc:literal] $stage:ident: $stage_ty:ident)*
    ) => {
        #[doc = $summary]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        // With the fields in C's order, a conversion copies whole runs of them at once.
        #[repr(C)]
        pub struct $name {
            $(#[doc = $doc] pub $field: $ty,)*
            $(#[doc = $stage_doc] pub $stage: $stage_ty,)*
        }

        impl $name {
            const UNSET: Self = Self { $($field: Elements::UNSET,)* $($stage: $stage_ty::UNSET,)* };

            /// Calls `visit` with the name and the value of each field, in order.
            pub fn for_each_field(&self, visit: &mut dyn FnMut(InfoField)) {
                $(
                    let is_mask = !stringify!($($mask)?).is_empty();
                    visit(InfoField::new(field_name!($prefix, $field $($c_name)?), is_mask, &self.$field));
                )*
                $(self.$stage.for_each_field(visit);)*
            }

            /// As [`Self::for_each_field`], for those that differ from the fields of `other`.
            #[inline(always)]
            fn for_each_difference(&self, other: &Self, visit: &mut dyn FnMut(InfoField)) {
                $(if self.$field != other.$field {
                    let is_mask = !stringify!($($mask)?).is_empty();
                    visit_difference(field_name!($prefix, $field $($c_name)?), is_mask, &self.$field, visit);
                })*
                $(self.$stage.for_each_difference(&other.$stage, visit);)*
            }

            /// Sets the field that [`InfoField::name`] names, and ignores a name that is not known.
            /// Gives `None` if a number is out of the field's range.
            pub(crate) fn set_field(&mut self, name: &str, numbers: &[u64]) -> Option<()> {
                match name {
                    $(field_name!($prefix, $field $($c_name)?) => self.$field.set(numbers.iter().copied()),)*
                    _ => Some(()) $(.and(self.$stage.set_field(name, numbers)))*,
                }
            }
        }
    };
}

macro_rules! field_name {
    ($prefix:expr, $field:ident) => {
        concat!($prefix, stringify!($field))
    };
    ($prefix:expr, $field:ident $c_name:literal) => {
        concat!($prefix, $c_name)
    };
}

macro_rules! declare_structs {
    ($common:tt $(#[doc = $doc:literal] $stage:ident: $name:ident, $c_name:ident $fields:tt)*) => {
        $(declare_struct!(#[doc = $doc] $name, concat!(stringify!($stage), "."), $fields);)*
        declare_struct! {
            /// What is known of a shader as a whole. The fields of other stages than its own are zero.
            ShaderInfo, "", $common $(#[doc = $doc] $stage: $name)*
        }
    };
}

shader_info_table!(declare_structs);

impl ShaderInfo {
    /// Visits the fields that differ from those of a new shader of no stage.
    pub(crate) fn for_each_set_field(&self, visit: &mut dyn FnMut(InfoField)) {
        self.for_each_difference(&const { Self::new(Stage::None) }, visit)
    }

    pub(crate) const fn new(stage: Stage) -> Self {
        Self { stage, min_subgroup_size: 1, max_subgroup_size: 128, ..Self::UNSET }
    }
}
