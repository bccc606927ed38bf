//! What each of the host's structs holds, in no particular language.
//!
//! A host has no strides: an element's size is its stride. So a shader's type has one record for
//! each size that it must fill.

use alloc::vec::Vec;
use core::ffi::CStr;

use crate::layout::{Alignment, count};
use crate::reflect::block::members::extents;
use crate::reflect::block::{BlockError, BlockLayout};
use crate::types::{BaseType, Type, TypeError};
use crate::util::Table;
use crate::util::fallible::{TryPush, try_filled, try_sort_by_key};
use crate::{Budget, OutOfMemory};

#[derive(Clone, Copy)]
pub(super) enum Element {
    Scalar(BaseType),
    /// A position among the records.
    Record(usize),
}

/// Which bytes a field stands for.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Padding,
    /// A member, or all but the last element of one.
    Member {
        name: &'a CStr,
        ty: Type<'a>,
    },
    /// The last element of the field before it, apart because the next member is in its padding.
    Last,
}

pub(super) struct HostField<'a> {
    pub(super) part: Part<'a>,
    pub(super) element: Element,
    /// Outermost first. That of a runtime array is 0.
    pub(super) lengths: Vec<u32>,
    pub(super) offset: u32,
    /// Of one element, for a runtime array.
    pub(super) size: u32,
}

impl<'a> HostField<'a> {
    pub(super) fn is_runtime_array(&self) -> bool {
        self.lengths.first() == Some(&0)
    }

    /// The member's name in the shader. Other fields have an empty one.
    pub(super) fn own_name(&self) -> &'a [u8] {
        if let Part::Member { name, .. } = self.part { name.to_bytes() } else { b"" }
    }
}

/// One struct of the host's.
pub(super) struct Record<'a> {
    /// A struct or block, or else an array's element that the record pads to its stride.
    pub(super) ty: Type<'a>,
    pub(super) size: u32,
    pub(super) fields: Vec<HostField<'a>>,
}

/// Makes the records of one block.
struct Builder<'a> {
    /// The block's is the first.
    records: Vec<Record<'a>>,
    positions: Table<(Type<'a>, u32), usize>,
    struct_alignments: Table<Type<'a>, Alignment>,
}

/// An array's element, or the vector that a matrix is stored as, with their number and stride.
fn elements(ty: Type<'_>) -> Result<Option<(Type<'_>, u32, u32)>, TypeError> {
    let (element, length) = match ty.array_element() {
        Some(element) => (element, ty.length()),
        None if ty.is_matrix() => {
            let (components, vectors) = ty.shape().vectors(ty.is_row_major());
            (ty.cache().vector(ty.base(), components)?, vectors)
        }
        None => return Ok(None),
    };
    Ok(Some((element, length, ty.explicit_stride())))
}

impl<'a> Builder<'a> {
    /// Finds the record, or adds one whose fields are still to be made.
    fn record(&mut self, ty: Type<'a>, size: u32) -> Result<Element, OutOfMemory> {
        let position = *self.positions.get_or_insert((ty, size), self.records.len())?;
        if position == self.records.len() {
            self.records.try_push(Record { ty, size, fields: Vec::new() })?;
        }
        Ok(Element::Record(position))
    }

    /// The bytes that `ty` takes where nothing is in its way.
    fn padded_size(&self, ty: Type<'a>) -> u32 {
        let size = ty.explicit_span(true);
        self.struct_alignments.get(&ty).map_or(size, |alignment| alignment.round_up(size)).0
    }

    /// The element of a field that holds `ty` in exactly `size` bytes. Adds to its `lengths`.
    fn element(
        &mut self,
        mut ty: Type<'a>,
        mut size: u32,
        lengths: &mut Vec<u32>,
    ) -> Result<Element, BlockError> {
        let component = ty.without_arrays().base().byte_size();
        loop {
            if ty.is_record() || self.padded_size(ty) != size {
                return Ok(self.record(ty, size)?);
            }
            let Some((element, length, stride)) = elements(ty)? else {
                if ty.is_vector() {
                    lengths.try_push(ty.rows())?;
                }
                return Ok(Element::Scalar(ty.base()));
            };
            lengths.try_push(length)?;
            // Hosts expect a matrix's padding to be more components.
            if ty.is_matrix() && stride % component == 0 {
                lengths.try_push(stride / component)?;
                return Ok(Element::Scalar(ty.base()));
            }
            (ty, size) = (element, stride);
        }
    }

    /// Adds the fields for a member that has `room` bytes before the next one.
    fn member(
        &mut self,
        fields: &mut Vec<HostField<'a>>,
        (name, mut ty): (&'a CStr, Type<'a>),
        mut offset: u32,
        mut room: u32,
    ) -> Result<(), BlockError> {
        let (mut part, mut lengths) = (Part::Member { name, ty }, Vec::new());
        loop {
            let padded_size = self.padded_size(ty);
            let Some((inner, length, stride)) = elements(ty)?.filter(|_| padded_size > room) else {
                let size = if ty.is_runtime_array() { padded_size } else { padded_size.min(room) };
                if size == 0 {
                    return Ok(());
                }
                let element = self.element(ty, size, &mut lengths)?;
                return Ok(fields.try_push(HostField { part, element, lengths, offset, size })?);
            };
            lengths.try_push((length - 1).max(1))?;
            if let size @ 1.. = (length - 1) * stride {
                let element = self.element(inner, stride, &mut lengths)?;
                fields.try_push(HostField { part, element, lengths, offset, size })?;
                (part, lengths, offset, room) =
                    (Part::Last, Vec::new(), offset + size, room - size);
            }
            ty = inner;
        }
    }

    fn fields(&mut self, ty: Type<'a>, size: u32) -> Result<Vec<HostField<'a>>, BlockError> {
        let own = ty.fields().iter().map(|field| ((field.name(), field.ty()), field.offset as u32));
        let mut members =
            Vec::try_from_iter(own.chain((!ty.is_record()).then_some(((c"value", ty), 0))))?;
        // C has nothing of no size.
        members.retain(|((_, ty), _)| ty.explicit_span(false) != count(0u32));
        try_sort_by_key(&mut members, |&(_, offset)| offset)?;

        let mut fields = Vec::new();
        for (index, &(member, offset)) in members.iter().enumerate() {
            pad(&mut fields, offset)?;
            let room = match members.get(index + 1) {
                _ if member.1.is_runtime_array() => u32::MAX,
                Some(&(_, next)) => next - offset,
                None => size - offset,
            };
            self.member(&mut fields, member, offset, room)?;
        }
        pad(&mut fields, size)?;
        Ok(fields)
    }
}

/// Fills the gap, if there is one, between the last of `fields` and byte `until`.
fn pad(fields: &mut Vec<HostField>, until: u32) -> Result<(), OutOfMemory> {
    let offset = fields.last().map_or(0, |last| last.offset.saturating_add(last.size));
    let size @ 1.. = until.saturating_sub(offset) else { return Ok(()) };
    let (element, lengths) = (Element::Scalar(BaseType::Uint8), Vec::try_from_iter([size])?);
    fields.try_push(HostField { part: Part::Padding, element, lengths, offset, size })
}

/// The record of a block whose members do not overlap, and then those of the structs in it.
pub(super) fn build<'a>(
    block: &BlockLayout<'a>,
    budget: &Budget,
) -> Result<Vec<Record<'a>>, BlockError> {
    let members = block.members.iter().zip(extents(&block.members, block.rule)?);
    let structs = members.filter(|(member, _)| member.vectors().is_none());
    let alignments =
        structs.map(|(member, extent)| (member.ty().without_arrays(), extent.alignment));
    let struct_alignments = Table::try_from_iter(alignments)?;
    let mut builder =
        Builder { records: Vec::new(), positions: Table::default(), struct_alignments };
    builder.record(block.ty, block.padded_size)?;

    // Making a record's fields may add more records.
    let mut next = 0;
    while let Some(&Record { ty, size, .. }) = builder.records.get(next) {
        let fields = builder.fields(ty, size)?;
        let text = fields.iter().map(|field| field.own_name().len() + 64 * field.lengths.len());
        budget.charge_rows(fields.len(), text.sum())?;
        builder.records[next].fields = fields;
        next += 1;
    }
    Ok(builder.records)
}

/// The positions of a block's records, each after those that it holds.
pub(super) fn dependency_order(records: &[Record]) -> Result<Vec<usize>, OutOfMemory> {
    let mut is_seen = try_filled(records.len(), false)?;
    let (mut order, mut open) = (Vec::new(), Vec::try_from_iter([(0, records[0].fields.iter())])?);
    while let Some((position, fields)) = open.last_mut() {
        match fields.next().map(|field| field.element) {
            Some(Element::Record(inner)) if !is_seen[inner] => {
                is_seen[inner] = true;
                open.try_push((inner, records[inner].fields.iter()))?;
            }
            Some(_) => {}
            None => {
                order.try_push(*position)?;
                open.pop();
            }
        }
    }
    Ok(order)
}
