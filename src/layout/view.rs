//! A type as the layout rules see it.

use super::{Answer, Count, RecordLayouts, count};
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
        }
    }
}

/// A member of a struct or block.
pub(crate) trait Member: Copy {
    fn measure<M: Measure>(self, measure: M) -> M::Value;

    /// The same answer, with none of the measure's code inlined into the caller.
    fn measure_by_call<M: Measure>(self, measure: M) -> M::Value;

    fn matrix_layout(self) -> MatrixLayout;

    /// The explicit offset in bytes, if it has one.
    fn offset(self) -> Option<u32>;

    fn is_runtime_array(self) -> bool;
}

/// A size, count or property of any type.
pub(crate) trait Measure: Copy {
    type Value: Answer;

    fn leaf(self, shape: Shape) -> Self::Value;

    /// The answer for an array, given `value` for its innermost element. `element` is the kind of
    /// that element, if it is a record.
    fn array(
        self,
        value: Self::Value,
        element: Option<RecordKind>,
        dimensions: &Dimensions,
    ) -> Self::Value;

    /// The answer for a struct or block. It is worked out only once.
    fn record(self, kind: RecordKind, members: impl Iterator<Item = impl Member>) -> Self::Value;

    /// Where the record then keeps it.
    fn place(self, layouts: &RecordLayouts) -> &<Self::Value as Answer>::Place;
}
