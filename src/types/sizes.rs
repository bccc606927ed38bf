//! A type's sizes and counts. Asked a second time, each is a lookup or a little arithmetic.

#[cfg(not(in_mesa))]
use super::LayoutRule;
use super::{BaseType, Field, MatrixLayout, Type, TypeError};
use crate::layout::{
    Answer, Contains, Contents, Count, ExplicitSize, Measure, Member, RecordKind, Shape, Slots,
    count, total,
};
#[cfg(not(in_mesa))]
use crate::layout::{Extent, Natural, OpenCl, Scalar, Std140, Std430};

/// The largest size or count. Mesa's linker rounds sizes up before it checks them, so this leaves
/// it room.
pub const MAX_SIZE: u32 = 0xF000_0000;

pub(crate) fn checked(size: Count) -> Result<u32, TypeError> {
    if size.0 <= MAX_SIZE { Ok(size.0) } else { Err(TypeError::TooLarge) }
}

/// The size and alignment of a type in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// In bytes.
    pub size: u32,
    /// A power of two, or 0 for a type that takes no memory.
    pub alignment: u32,
}

#[cfg(not(in_mesa))]
impl Layout {
    pub(super) fn new(extent: Extent) -> Result<Self, TypeError> {
        Ok(Self { size: checked(extent.size)?, alignment: extent.alignment.bytes() })
    }
}

impl Member for &Field<'_> {
    #[inline(always)] // As `Type::measure` is.
    fn measure<M: Measure>(self, measure: M) -> M::Value {
        self.ty().measure(measure)
    }

    fn measure_by_call<M: Measure>(self, measure: M) -> M::Value {
        self.ty().measure_in_full(measure)
    }

    fn matrix_layout(self) -> MatrixLayout {
        Field::matrix_layout(self)
    }

    fn offset(self) -> Option<u32> {
        Field::offset(self)
    }

    fn is_runtime_array(self) -> bool {
        self.ty().is_runtime_array()
    }
}

impl Type<'_> {
    pub(crate) fn shape(self) -> Shape {
        Shape {
            base: self.base(),
            rows: self.rows(),
            columns: self.columns(),
            stride: self.explicit_stride(),
            row_major: self.is_row_major(),
        }
    }

    fn record_kind(self) -> Option<RecordKind> {
        match self.base() {
            BaseType::Interface => Some(RecordKind::Interface),
            BaseType::Struct if self.is_packed() => Some(RecordKind::PackedStruct),
            BaseType::Struct => Some(RecordKind::Struct),
            _ => None,
        }
    }

    /// Inlined, so that each caller has code for its own measure alone: the benchmark's simple
    /// queries need that.
    #[inline(always)]
    pub(crate) fn measure<M: Measure>(self, measure: M) -> M::Value {
        self.known_measure(measure).unwrap_or_else(|| self.measure_in_full(measure))
    }

    /// The answer for a scalar, vector, matrix or handle, or for a record that has kept it.
    #[inline(always)]
    pub(crate) fn known_measure<M: Measure>(self, measure: M) -> Option<M::Value> {
        match self.base().is_value() {
            true => Some(measure.leaf(self.shape())),
            false => Answer::kept_in(measure.place(self.layouts()?)),
        }
    }

    /// The same, and for arrays of those too. That takes twice the code, so it is for the measures
    /// that Mesa itself answers in a few instructions.
    #[inline(always)]
    pub(crate) fn known_array_measure<M: Measure>(self, measure: M) -> Option<M::Value> {
        let Some((element, dimensions)) = self.array_parts() else {
            return self.known_measure(measure);
        };
        Some(measure.array(element.known_measure(measure)?, element.record_kind(), dimensions))
    }

    /// This recurses, with one small frame for each level of nested records.
    #[inline(never)]
    pub(crate) fn measure_in_full<M: Measure>(self, measure: M) -> M::Value {
        let element = self.without_arrays();
        let kind = element.record_kind();
        let value = match kind.zip(element.layouts()) {
            None => measure.leaf(element.shape()),
            Some((kind, layouts)) => {
                let place = measure.place(layouts);
                Answer::kept_in(place)
                    .unwrap_or_else(|| measure.record(kind, element.fields().iter()).keep_in(place))
            }
        };
        self.array_parts().map_or(value, |(_, dimensions)| measure.array(value, kind, dimensions))
    }

    pub(crate) fn contains(self, contents: Contents) -> bool {
        self.measure(Contains).intersects(contents)
    }

    /// Whether the type has a 64-bit component or a handle, at any depth.
    pub fn contains_64bit(self) -> bool {
        self.contains(Contents::BITS_64)
    }

    /// With `whole_strides`, the last element or vector takes a full stride.
    pub(crate) fn explicit_span(self, whole_strides: bool) -> Count {
        let strides = match self.shape() {
            _ if !whole_strides => None,
            shape if shape.is_matrix() => Some(shape.vectors(shape.row_major).1),
            _ => self.is_array().then(|| self.length().max(1)),
        };
        match strides {
            Some(strides) => count(strides) * count(self.explicit_stride()),
            None => self.measure(ExplicitSize),
        }
    }

    /// The product of an array's lengths, or 0 for other types.
    pub(crate) fn array_elements(self) -> Count {
        self.array_parts().map_or(count(0u32), |(_, dimensions)| dimensions.elements)
    }

    /// The bytes that an atomic counter, or an array of them, takes.
    pub(crate) fn atomic_size(self) -> Count {
        match self.without_arrays().base() {
            BaseType::AtomicUint if self.is_array() => self.array_elements() * count(4u32),
            BaseType::AtomicUint => count(4u32),
            _ => count(0u32),
        }
    }

    /// How many entries in a program's list of uniforms come before member `index` of a struct.
    pub(crate) fn uniform_entries_before(self, index: u32) -> Result<Count, TypeError> {
        let record = self.without_arrays();
        if record.base() != BaseType::Struct {
            return Ok(count(0u32));
        }
        let earlier = record.fields().get(..index as usize);
        let earlier = earlier.ok_or(TypeError::NoSuchMember { index, count: record.length() })?;
        Ok(total(earlier.iter().map(|field| field.ty().measure(Slots::UniformEntries))))
    }
}

/// Rust's forms of the measures. C's are in `capi`.
#[cfg(not(in_mesa))]
impl Type<'_> {
    /// The size and alignment that `rule`'s specification gives the type, whatever offsets it
    /// declares. Matrices that do not say otherwise are column-major.
    ///
    /// [`lay_out`](Self::lay_out) also gives the offsets and strides.
    pub fn layout(self, rule: LayoutRule) -> Result<Layout, TypeError> {
        Ok(self.lay_out(rule, false)?.1)
    }

    /// What Mesa's `glsl_get_std140_size` and `glsl_get_std140_base_alignment` give.
    ///
    /// Unlike [`layout`](Self::layout), Mesa gives an 8-bit component four bytes, and ignores the
    /// order that a matrix with a stride has.
    pub fn mesa_std140(self, row_major: bool) -> Result<Layout, TypeError> {
        Layout::new(self.measure(Std140 { row_major }))
    }

    /// What Mesa's `glsl_get_std430_size` and `glsl_get_std430_base_alignment` give. They differ
    /// from the specification as [`mesa_std140`](Self::mesa_std140) does.
    pub fn mesa_std430(self, row_major: bool) -> Result<Layout, TypeError> {
        Layout::new(self.measure(Std430 { row_major }))
    }

    /// What Mesa's `glsl_get_cl_type_size_align` gives: one byte for a matrix or a block, which
    /// OpenCL lacks. [`layout`](Self::layout) measures those too.
    pub fn mesa_opencl(self) -> Result<Layout, TypeError> {
        Layout::new(self.measure(OpenCl))
    }

    /// The size and alignment in Vulkan's scalar block layout.
    pub fn scalar_layout(self) -> Result<Layout, TypeError> {
        Layout::new(self.measure(Scalar))
    }

    /// The size and alignment with components packed, each aligned to its size.
    pub fn natural(self) -> Result<Layout, TypeError> {
        Layout::new(self.measure(Natural::Bytes))
    }

    /// The size in bytes by the type's own offsets and strides, with no padding at the end. A
    /// runtime array counts as one stride.
    pub fn explicit_size(self) -> Result<u32, TypeError> {
        checked(self.explicit_span(false))
    }

    /// A laid-out block's bytes up to the end of its furthest member, or up to its runtime array.
    pub fn fixed_size(self) -> Result<u32, TypeError> {
        let size =
            |ty: Type| if ty.is_runtime_array() { count(0u32) } else { ty.explicit_span(false) };
        let ends = self
            .fields()
            .iter()
            .map(|field| count(field.offset.max(0).unsigned_abs()) + size(field.ty()));
        checked(ends.max().unwrap_or_else(|| size(self)))
    }

    /// The locations that the type takes as a shader's input or output.
    pub fn locations(self) -> Result<u32, TypeError> {
        checked(self.measure(Slots::ATTRIBUTES))
    }

    /// The number of components, with 64-bit ones counting twice.
    pub fn component_slots(self) -> Result<u32, TypeError> {
        checked(self.measure(Slots::Components))
    }
}
