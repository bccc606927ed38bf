//! A type as the layout rules see it.

use super::{Count, RecordLayouts, count};
use crate::abi::base_type::BaseType;
use crate::abi::type_enums::MatrixLayout;

/// A type that is neither an array nor a record.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) base: BaseType,
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    /// An explicit matrix stride, or 0.
    pub(crate) stride: u32,
    /// Whether that stride is between rows.
    pub(crate) row_major: bool,
}

impl Shape {
    pub(crate) fn components(self) -> u32 {
        self.rows * self.columns
    }

    pub(crate) fn is_matrix(self) -> bool {
        self.columns > 1
    }

    /// The vectors that a matrix is stored as: how many components each has, and how many there are.
    #[inline]
    pub(crate) fn vectors(self, row_major: bool) -> (u32, u32) {
        if row_major { (self.columns, self.rows) } else { (self.rows, self.columns) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RecordKind {
    Struct,
    PackedStruct,
    Interface,
}

/// A type without its array dimensions.
#[derive(Clone, Copy)]
pub(crate) enum Element<'a> {
    Leaf(Shape),
    Record(&'a RecordLayouts),
}

impl Element<'_> {
    pub(crate) fn is_record(self) -> bool {
        matches!(self, Self::Record(_))
    }

    pub(crate) fn is_struct(self) -> bool {
        matches!(self, Self::Record(layouts) if layouts.kind != RecordKind::Interface)
    }
}

/// All the dimensions of an array, folded together.
#[derive(Clone, Copy)]
pub(crate) struct Dimensions {
    /// The product of the lengths.
    pub(crate) elements: Count,
    /// The product of all lengths but the innermost.
    pub(crate) innermost_arrays: Count,
    /// The offset of the last element by the explicit strides. A runtime array counts as one stride.
    pub(crate) span: Count,
    /// Some dimension has no length.
    pub(crate) has_unsized: bool,
    /// The outermost dimension has no length.
    pub(crate) is_unsized: bool,
}

impl Dimensions {
    /// Adds an outer dimension to `inner`, which is `None` if the element is no array.
    pub(crate) fn around(inner: Option<&Self>, length: u32, stride: u32) -> Self {
        let (length, stride, one) = (count(length), count(stride), count(1u32));
        let is_unsized = length.0 == 0;
        let inner_span = inner.map_or(count(0u32), |inner| inner.span);
        Self {
            elements: length * inner.map_or(one, |inner| inner.elements),
            innermost_arrays: inner.map_or(one, |inner| length * inner.innermost_arrays),
            span: if is_unsized { stride } else { stride * (length - one) + inner_span },
            has_unsized: is_unsized || inner.is_some_and(|inner| inner.has_unsized),
            is_unsized,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LayoutView<'a> {
    pub(crate) element: Element<'a>,
    pub(crate) dimensions: Option<&'a Dimensions>,
}

impl LayoutView<'_> {
    /// Inlined for the same reason as `Type::measure_at_once`.
    #[inline(always)]
    pub(crate) fn measure<M: Measure>(self, measure: M) -> M::Value {
        let value = match self.element {
            Element::Leaf(shape) => measure.leaf(shape),
            Element::Record(layouts) => measure.stored(layouts),
        };
        match self.dimensions {
            None => value,
            Some(dimensions) => measure.array(value, self.element, dimensions),
        }
    }
}

/// A member of a struct or block.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub(crate) view: LayoutView<'a>,
    pub(crate) matrix_layout: MatrixLayout,
    /// The explicit offset in bytes, or a negative number for none.
    pub(crate) offset: i32,
}

/// A size, count or property that any type can give in constant time.
pub(crate) trait Measure: Copy {
    type Value: Copy;

    fn leaf(self, shape: Shape) -> Self::Value;

    /// The answer for an array, given `value` for its innermost `element`.
    fn array(self, value: Self::Value, element: Element, dimensions: &Dimensions) -> Self::Value;

    /// The answer for a record, which its [`MemberFold`] computed.
    fn stored(self, layouts: &RecordLayouts) -> Self::Value;
}

/// How a record's answer follows from its members, one at a time.
pub(super) trait MemberFold: Measure {
    type Sum: Copy;

    fn add(self, sum: Self::Sum, kind: RecordKind, member: &Member) -> Self::Sum;

    /// Adjusts the sum after the last member, for tail padding say.
    fn finish(self, sum: Self::Sum, _kind: RecordKind) -> Self::Sum {
        sum
    }

    /// Adds `next` to `sum`, or finishes it after the last member.
    #[inline(always)] // So that `next` is known where it is called.
    fn advance(self, sum: &mut Self::Sum, kind: RecordKind, next: Option<&Member>) {
        *sum = match next {
            Some(member) => self.add(*sum, kind, member),
            None => self.finish(*sum, kind),
        };
    }
}
