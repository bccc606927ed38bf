//! Writing a type.

use super::format::{ALIGNMENT, BASE_TYPE, array, handle, number, record};
use super::{BlobError, MAX_BLOB_SIZE};
use crate::OutOfMemory;
use crate::abi::bits::Bits;
use crate::types::{BaseType, Field, Type, TypePtr};
use crate::util::Name;
use alloc::vec::Vec;

/// Where a blob's bytes go.
pub(crate) trait Sink {
    /// Pads to a multiple of four bytes first.
    fn word(&mut self, word: u32) -> Result<(), OutOfMemory>;

    fn bytes(&mut self, bytes: &[u8]) -> Result<(), OutOfMemory>;

    /// Writes nothing of a type that is too large. As in Mesa, NULL, the error type and function
    /// types are all a word of 0, and after `Unencodable` the rest of the type has been written.
    fn encode(&mut self, ty: TypePtr) -> Result<(), BlobError>
    where
        Self: Sized,
    {
        match ty {
            None => Ok(self.word(0)?),
            Some(ty) if ty.weight().0 > MAX_BLOB_SIZE => Err(BlobError::TooLarge),
            Some(ty) => {
                let mut encoder = Encoder { sink: self, is_whole: true };
                encoder.ty(ty)?;
                encoder.is_whole.then_some(()).ok_or(BlobError::Unencodable)
            }
        }
    }

    /// Writes a unique key for a type that is too large to encode. It does not decode. Each distinct
    /// type in `ty` is written once, with indices for its children, so the size stays linear.
    #[cfg(in_mesa)]
    fn encode_stand_in(&mut self, ty: Type) -> Written
    where
        Self: Sized,
    {
        use crate::util::{Table, fallible::TryPush};

        self.word(BASE_TYPE.pack(BaseType::Error as u32))?;
        let (mut encoder, mut numbers, mut distinct) =
            (Encoder { sink: self, is_whole: true }, Table::default(), Vec::new());
        distinct.try_push(ty)?;
        let mut next = 0;
        while let Some(&outer) = distinct.get(next) {
            encoder.head(outer)?;
            for inner in
                outer.array_element().into_iter().chain(outer.fields().iter().map(Field::ty))
            {
                let number = *numbers.get_or_insert(inner, distinct.len())?;
                if number == distinct.len() {
                    distinct.try_push(inner)?;
                }
                encoder.sink.word(number as u32)?;
            }
            outer.fields().iter().try_for_each(|field| encoder.field_after_type(field))?;
            next += 1;
        }
        Ok(())
    }
}

#[cfg(not(in_mesa))]
impl Sink for Vec<u8> {
    fn word(&mut self, word: u32) -> Result<(), OutOfMemory> {
        self.bytes(&[0; 3][..self.len().wrapping_neg() % 4])?;
        self.bytes(&word.to_ne_bytes())
    }

    fn bytes(&mut self, bytes: &[u8]) -> Result<(), OutOfMemory> {
        crate::util::fallible::try_extend(self, bytes)
    }
}

/// A value in a bitfield of the first word. If it does not fit, it follows in a word of its own.
#[derive(Clone, Copy)]
struct PackedValue {
    bits: Bits,
    short: u32,
    long: u32,
}

impl PackedValue {
    fn new(bits: Bits, value: u32) -> Self {
        Self { bits, short: value.min(bits.max()), long: value }
    }

    fn alignment(ty: Type) -> Self {
        let long = ty.explicit_alignment();
        Self { long, ..Self::new(ALIGNMENT, u32::BITS - long.leading_zeros()) }
    }
}

struct Encoder<'s, S> {
    sink: &'s mut S,
    /// No type has been met that the format lacks.
    is_whole: bool,
}

type Written = Result<(), OutOfMemory>;

impl<S: Sink> Encoder<'_, S> {
    /// This recurses, so the work is in out-of-line functions to keep its frame small.
    fn ty(&mut self, mut ty: Type) -> Written {
        self.head(ty)?;
        while let Some(element) = ty.array_element() {
            ty = element;
            self.head(ty)?;
        }
        for field in ty.fields() {
            self.ty(field.ty())?;
            self.field_after_type(field)?;
        }
        Ok(())
    }

    /// Writes a type without its element or members.
    #[inline(never)]
    fn head(&mut self, ty: Type) -> Written {
        let base = BASE_TYPE.pack(ty.base() as u32);
        match ty.base() {
            numeric if numeric.is_numeric() => {
                let rows = if ty.rows() > 5 { ty.rows() / 8 + 5 } else { ty.rows() };
                let word = base
                    | number::ROW_MAJOR.pack(ty.is_row_major().into())
                    | number::ROWS.pack(rows)
                    | number::COLUMNS.pack(ty.columns());
                let stride = PackedValue::new(number::STRIDE, ty.explicit_stride());
                self.first_word(word, None, [stride, PackedValue::alignment(ty)])
            }
            BaseType::Sampler | BaseType::Texture | BaseType::Image => {
                let described = ty.raw().handle();
                self.sink.word(
                    base | handle::DIM.pack(described.dim as u32)
                        | handle::SHADOW.pack(described.shadow.into())
                        | handle::ARRAYED.pack(described.arrayed.into())
                        | handle::SAMPLED.pack(described.sampled as u32),
                )
            }
            BaseType::Array => {
                let length = PackedValue::new(array::LENGTH, ty.length());
                self.first_word(
                    base,
                    None,
                    [length, PackedValue::new(array::STRIDE, ty.explicit_stride())],
                )
            }
            BaseType::Struct | BaseType::Interface => {
                let word = base
                    | record::PACKING.pack(ty.packing() as u32 | u32::from(ty.is_packed()))
                    | record::ROW_MAJOR.pack(ty.is_row_major().into());
                let length = PackedValue::new(record::LENGTH, ty.length());
                self.first_word(word, Some(ty.thin_name()), [length, PackedValue::alignment(ty)])
            }
            BaseType::Subroutine => self.sink.word(base).and_then(|()| self.name(ty.thin_name())),
            BaseType::CooperativeMatrix => {
                self.sink.word(base).and_then(|()| self.sink.bytes(&ty.raw().cmat_desc))
            }
            BaseType::Error | BaseType::Function => {
                self.is_whole = false;
                self.sink.word(0)
            }
            _ => self.sink.word(base),
        }
    }

    #[inline(always)] // Most calls write one word, which Mesa does in a few instructions.
    fn first_word(&mut self, word: u32, name: Option<Name>, values: [PackedValue; 2]) -> Written {
        self.sink
            .word(values.iter().fold(word, |word, value| word | value.bits.pack(value.short)))?;
        name.map_or(Ok(()), |name| self.name(name))?;
        let mut long = values.iter().filter(|value| value.short == value.bits.max());
        long.try_for_each(|value| self.sink.word(value.long))
    }

    fn name(&mut self, name: Name) -> Written {
        self.sink.bytes(name.to_c_str().to_bytes_with_nul())
    }

    #[inline(never)]
    fn field_after_type(&mut self, field: &Field) -> Written {
        self.name(field.thin_name())?;
        self.sink.word(field.location as u32)?;
        let [a, b, c, d] = [field.component, field.offset, field.xfb_buffer, field.xfb_stride]
            .map(|number| number as u32);
        self.sink.bytes(
            [a, b, c, d, field.image_format, field.flags].map(u32::to_ne_bytes).as_flattened(),
        )
    }
}

#[cfg(not(in_mesa))]
impl Type<'_> {
    /// The bytes that Mesa's `encode_type_to_blob` writes for it.
    ///
    /// ```
    /// # use nirlayout::types::{BaseType, TypeCache};
    /// let types = TypeCache::new();
    /// let bones = types.matrix(BaseType::Float, 3, 4)?.array(64)?;
    /// assert_eq!(types.decode(&bones.encode()?)?, Some(bones));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn encode(self) -> Result<Vec<u8>, BlobError> {
        let mut bytes = Vec::new();
        Sink::encode(&mut bytes, Some(self))?;
        Ok(bytes)
    }
}
