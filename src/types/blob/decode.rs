//! Reading a type from bytes that cannot be trusted, without recursion.

use alloc::vec::Vec;
use core::array::from_fn;
use core::ffi::CStr;

use super::format::{ALIGNMENT, BASE_TYPE, array, handle, number, record};
use super::{BlobError, MAX_BLOB_SIZE};
use crate::OutOfMemory;
use crate::abi::bits::Bits;
use crate::layout::{Count, count, total};
use crate::types::{
    BaseType, CooperativeMatrix, Explicit, Field, Handle, MAX_DEPTH, Packing, SamplerDim, Type,
    TypeCache, TypeError, TypePtr,
};
use crate::util::Name;
use crate::util::fallible::TryPush;

struct Cursor<'b> {
    bytes: &'b [u8],
    position: usize,
}

impl<'b> Cursor<'b> {
    fn rest(&self) -> &'b [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N], BlobError> {
        let bytes =
            self.rest().first_chunk().ok_or(BlobError::CutShort { position: self.position })?;
        self.position += N;
        Ok(*bytes)
    }

    fn word(&mut self) -> Result<u32, BlobError> {
        self.position = self.position.saturating_add(self.position.wrapping_neg() % 4);
        self.bytes().map(u32::from_ne_bytes)
    }

    #[inline(never)] // One copy keeps a driver small.
    fn name(&mut self) -> Result<&'b CStr, BlobError> {
        let name = Name::first_in(self.rest());
        let name = name.ok_or(BlobError::CutShort { position: self.position })?;
        self.position += name.count_bytes() + 1;
        Ok(name)
    }

    #[inline(never)]
    fn packed_value(&mut self, bits: Bits, word: u32) -> Result<u32, BlobError> {
        if bits.get(word) == bits.max() { self.word() } else { Ok(bits.get(word)) }
    }

    #[inline(never)] // One copy keeps a driver small.
    fn alignment(&mut self, word: u32) -> Result<u32, BlobError> {
        match ALIGNMENT.get(word) {
            long if long == ALIGNMENT.max() => self.word(),
            short => Ok((1 << short) >> 1),
        }
    }

    fn field_after_type<'a: 'b>(&mut self, ty: Type<'a>) -> Result<Field<'b>, BlobError> {
        let named = Field::zeroed(ty, Some(Name::new(self.name()?)));
        let location = self.word()? as i32;
        let bytes: [u8; 24] = self.bytes()?;
        let word = |index: usize| u32::from_ne_bytes(from_fn(|at| bytes[4 * index + at]));
        Ok(Field {
            location,
            component: word(0) as i32,
            offset: word(1) as i32,
            xfb_buffer: word(2) as i32,
            xfb_stride: word(3) as i32,
            image_format: word(4),
            flags: word(5),
            ..named
        })
    }
}

/// A type whose inner types are still to be read.
#[derive(Clone, Copy)]
enum Unfinished<'b> {
    Array { length: u32, stride: u32 },
    Record { word: u32, name: &'b CStr, length: usize, alignment: u32, first_field: usize },
}

struct Decoder<'a, 'b> {
    cache: &'a TypeCache,
    cursor: Cursor<'b>,
    open: Vec<Unfinished<'b>>,
    /// The members read so far of all the open records.
    fields: Vec<Field<'b>>,
    /// The weight of those members. It bounds memory, since an array's name outgrows its encoding.
    weight: Count,
}

impl<'a: 'b, 'b> Decoder<'a, 'b> {
    fn run(&mut self) -> Result<TypePtr<'a>, BlobError> {
        loop {
            let word = self.cursor.word()?;
            let base = BaseType::decode(BASE_TYPE.get(word))?;
            let mut done = match base {
                _ if word == 0 => Some(None),
                BaseType::Array | BaseType::Struct | BaseType::Interface => {
                    self.begin(base, word)?;
                    None
                }
                _ => Some(Some(self.leaf(base, word)?)),
            };
            loop {
                done = match (self.open.last().copied(), done) {
                    (None, ty) => return Ok(ty.flatten()),
                    (Some(Unfinished::Array { .. }), None) => break,
                    (Some(Unfinished::Array { length, stride }), Some(element)) => {
                        let element = element.ok_or(TypeError::Null { what: "an element type" })?;
                        self.end(element.strided_array(length, stride)?)?
                    }
                    (Some(Unfinished::Record { first_field, .. }), Some(member)) => {
                        let index = (self.fields.len() - first_field) as u32;
                        let member = member.ok_or(TypeError::NullMember { index })?;
                        self.weight += member.weight();
                        self.fields.try_push(self.cursor.field_after_type(member)?)?;
                        None
                    }
                    (
                        Some(Unfinished::Record { word, name, length, alignment, first_field }),
                        None,
                    ) => {
                        if self.fields.len() - first_field < length {
                            break;
                        }
                        let ty = self.record(word, name, alignment, &self.fields[first_field..])?;
                        self.weight -= total(
                            self.fields.drain(first_field..).map(|field| field.ty().weight()),
                        );
                        self.end(ty)?
                    }
                };
            }
        }
    }

    fn begin(&mut self, base: BaseType, word: u32) -> Result<(), BlobError> {
        if self.open.len() == MAX_DEPTH as usize {
            return Err(TypeError::TooDeep.into());
        }
        let cursor = &mut self.cursor;
        let open = if base == BaseType::Array {
            let length = cursor.packed_value(array::LENGTH, word)?;
            Unfinished::Array { length, stride: cursor.packed_value(array::STRIDE, word)? }
        } else {
            let name = cursor.name()?;
            let claimed = cursor.packed_value(record::LENGTH, word)?;
            let alignment = cursor.alignment(word)?;
            let (length, remaining) = (claimed as usize, cursor.rest().len());
            if length > remaining / record::SMALLEST_MEMBER {
                return Err(BlobError::TooManyMembers { claimed, remaining });
            }
            self.fields.try_reserve(length).map_err(OutOfMemory::from)?;
            Unfinished::Record { word, name, length, alignment, first_field: self.fields.len() }
        };
        Ok(self.open.try_push(open)?)
    }

    fn end(&mut self, ty: Type<'a>) -> Result<Option<TypePtr<'a>>, BlobError> {
        self.open.pop();
        match (self.weight + ty.weight()).0 {
            ..=MAX_BLOB_SIZE => Ok(Some(Some(ty))),
            _ => Err(BlobError::TooLarge),
        }
    }

    fn record(
        &self,
        word: u32,
        name: &CStr,
        alignment: u32,
        fields: &[Field],
    ) -> Result<Type<'a>, TypeError> {
        let packing = record::PACKING.get(word);
        if BASE_TYPE.get(word) == BaseType::Struct as u32 {
            return self.cache.aligned_structure(Name::new(name), fields, packing != 0, alignment);
        }
        self.cache.block(
            Name::new(name),
            fields,
            Packing::decode(packing)?,
            record::ROW_MAJOR.get(word) != 0,
        )
    }

    fn leaf(&mut self, base: BaseType, word: u32) -> Result<Type<'a>, BlobError> {
        let (cache, cursor) = (self.cache, &mut self.cursor);
        Ok(match base {
            _ if base.is_numeric() => {
                let explicit = Explicit {
                    stride: cursor.packed_value(number::STRIDE, word)?,
                    alignment: cursor.alignment(word)?,
                    row_major: number::ROW_MAJOR.get(word) != 0,
                };
                // The lookup takes 6 and 7 as the format does.
                let (rows, columns) = (number::ROWS.get(word), number::COLUMNS.get(word));
                cache.numeric(base, rows, columns, explicit)?
            }
            _ if base.is_handle() => {
                let described = Handle {
                    dim: SamplerDim::decode(handle::DIM.get(word))?,
                    sampled: BaseType::decode(handle::SAMPLED.get(word))?,
                    arrayed: handle::ARRAYED.get(word) != 0,
                    shadow: handle::SHADOW.get(word) != 0,
                };
                cache.handle(base, described)?
            }
            BaseType::CooperativeMatrix => {
                let description = CooperativeMatrix::from_bytes(cursor.bytes()?)?;
                cache.cooperative_matrix(description)?
            }
            BaseType::Subroutine => cache.subroutine(cursor.name()?)?,
            BaseType::AtomicUint => cache.atomic_uint(),
            BaseType::Void => cache.void(),
            _ => return Err(BlobError::Unencodable),
        })
    }
}

impl TypeCache {
    /// Reads the type that `bytes` start with. C can encode NULL, which reads as `None`.
    #[cfg(not(in_mesa))]
    pub fn decode(&self, bytes: &[u8]) -> Result<Option<Type<'_>>, BlobError> {
        Ok(self.decode_at(bytes, 0)?.0)
    }

    /// Reads the type at `position` in a whole blob, and also gives the position after it.
    pub fn decode_at(
        &self,
        bytes: &[u8],
        position: usize,
    ) -> Result<(Option<Type<'_>>, usize), BlobError> {
        let mut decoder = Decoder {
            cache: self,
            cursor: Cursor { bytes, position },
            open: Vec::new(),
            fields: Vec::new(),
            weight: count(0u32),
        };
        Ok((decoder.run()?, decoder.cursor.position))
    }
}
