//! Numbered fields as bytes, in the wire format of Protocol Buffers. A reader skips the fields that
//! it does not know, so fields can be added without a new version.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ffi::CStr;

use crate::types::BlobError;
use crate::util::fallible::{TryPush, try_extend};
use crate::{Budget, OutOfMemory};

/// The low three bits of a field's key, which say what follows it.
const NUMBER: u64 = 0;
const BYTES: u64 = 2;

pub(super) type Written = Result<(), OutOfMemory>;

#[cold]
pub(super) fn damaged<T>(fault: &'static str) -> Result<T, BlobError> {
    Err(BlobError::Damaged { fault })
}

/// Seven bits to a byte, lowest first. The top bit says that more follow.
#[inline]
fn write_number(out: &mut Vec<u8>, mut number: u64) -> Written {
    while number >= 0x80 {
        out.try_push(number as u8 | 0x80)?;
        number >>= 7;
    }
    out.try_push(number as u8)
}

/// Keys and most numbers take one byte or two, and the floor for restoring needs those to be quick.
#[inline(always)]
fn read_number(bytes: &mut &[u8]) -> Result<u64, BlobError> {
    let (number, rest) = match **bytes {
        [byte @ ..0x80, ref rest @ ..] => (byte.into(), rest),
        [low, high @ ..0x80, ref rest @ ..] => (u64::from(low & 0x7f) | u64::from(high) << 7, rest),
        _ => {
            read_long_number(bytes).ok_or(BlobError::Damaged { fault: "a number does not end" })?
        }
    };
    *bytes = rest;
    Ok(number)
}

#[cold]
fn read_long_number(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let last = bytes.iter().take(10).position(|&byte| byte < 0x80)?;
    let (own, rest) = bytes.split_at(last + 1);
    Some((own.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)), rest))
}

/// Writes a field whose bytes `contents` appends.
#[inline]
pub(super) fn write_bytes<Error: From<OutOfMemory>>(
    out: &mut Vec<u8>,
    field: u64,
    contents: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>,
) -> Result<(), Error> {
    write_number(out, field << 3 | BYTES)?;
    // The length is known only afterwards. Nearly always one byte is room enough for it.
    let place = out.len();
    out.try_push(0)?;
    contents(out)?;
    let length = out.len() - place - 1;
    match u8::try_from(length) {
        Ok(short @ ..0x80) => out[place] = short,
        _ => insert_length(out, place, length)?,
    }
    Ok(())
}

fn insert_length(out: &mut Vec<u8>, place: usize, length: usize) -> Written {
    out[place] = length as u8 | 0x80;
    write_number(out, length as u64 >> 7)?;
    out[place + 1..].rotate_left(length);
    Ok(())
}

/// What follows a field's key.
#[derive(Clone, Copy)]
pub(super) enum Payload<'b> {
    Number(u64),
    Bytes(&'b [u8]),
}

impl<'b> Payload<'b> {
    #[inline]
    pub(super) fn number<T: TryFrom<u64>>(self) -> Result<T, BlobError> {
        let Self::Number(number) = self else { return damaged("a field is not a number") };
        number.try_into().or_else(|_| damaged("a number is too large for its field"))
    }

    fn bytes(self) -> Result<&'b [u8], BlobError> {
        let Self::Bytes(bytes) = self else { return damaged("a field is not a list of bytes") };
        Ok(bytes)
    }

    /// Reads the payload as a record, and gives `visit` the number and the payload of each field.
    /// Inlined, so that each record gets a loop of its own. The floor for restoring needs that.
    #[inline(always)]
    pub(super) fn for_each_field(
        self,
        mut visit: impl FnMut(u64, Self) -> Result<(), BlobError>,
    ) -> Result<(), BlobError> {
        let mut rest = self.bytes()?;
        while !rest.is_empty() {
            let key = read_number(&mut rest)?;
            let number = read_number(&mut rest)?;
            match key & 7 {
                NUMBER => visit(key >> 3, Self::Number(number))?,
                BYTES => {
                    let size = usize::try_from(number).unwrap_or(usize::MAX);
                    let Some((bytes, after)) = rest.split_at_checked(size) else {
                        return damaged("a field is longer than its record");
                    };
                    rest = after;
                    visit(key >> 3, Self::Bytes(bytes))?;
                }
                _ => return damaged("a field is of an unknown kind"),
            }
        }
        Ok(())
    }
}

/// A value that can be a field of a record. Text that is read borrows the blob for `'b`.
pub(super) trait Stored<'b>: Default + PartialEq {
    fn write(&self, out: &mut Vec<u8>, field: u64) -> Written;

    /// Reads one occurrence of the field into a value that started as the default.
    fn read(&mut self, payload: Payload<'b>, budget: &Budget) -> Result<(), BlobError>;

    /// A field that is left out reads as the default.
    #[inline(always)]
    fn write_unless_default(&self, out: &mut Vec<u8>, field: u64) -> Written {
        if *self == Self::default() { Ok(()) } else { self.write(out, field) }
    }
}

impl Stored<'_> for u64 {
    /// Inlined, so that the bytes of the key are constants.
    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>, field: u64) -> Written {
        write_number(out, field << 3 | NUMBER)?;
        write_number(out, *self)
    }

    fn read(&mut self, payload: Payload, _: &Budget) -> Result<(), BlobError> {
        payload.number().map(|number| *self = number)
    }
}

/// Stores types as numbers, given the conversions to a `$number` and from one.
macro_rules! stored_as_numbers {
    ($($ty:ty as $number:ty: $to:expr, $from:expr;)*) => {$(
        impl Stored<'_> for $ty {
            #[inline(always)]
            fn write(&self, out: &mut Vec<u8>, field: u64) -> Written {
                let convert: fn(Self) -> $number = $to;
                u64::from(convert(*self)).write(out, field)
            }

            fn read(&mut self, payload: Payload, _: &Budget) -> Result<(), BlobError> {
                let convert: fn($number) -> Self = $from;
                payload.number().map(|number| *self = convert(number))
            }
        }
    )*};
}
pub(super) use stored_as_numbers;

stored_as_numbers! {
    bool as u8: u8::from, |number| number != 0;
    u8 as u8: |number| number, |number| number;
    u16 as u16: |number| number, |number| number;
    u32 as u32: |number| number, |number| number;
    // The sign goes into the lowest bit, so that -1 takes one byte.
    i32 as u32: |number| (number << 1 ^ number >> 31) as u32,
        |number| (number >> 1) as i32 ^ -((number & 1) as i32);
}

/// A name from the shader is stored with its NUL, so that it can be used where it lies.
impl<'b> Stored<'b> for Option<&'b CStr> {
    fn write(&self, out: &mut Vec<u8>, field: u64) -> Written {
        let bytes = self.unwrap_or_default().to_bytes_with_nul();
        write_bytes(out, field, |out| try_extend(out, bytes))
    }

    fn read(&mut self, payload: Payload<'b>, _: &Budget) -> Result<(), BlobError> {
        let text = CStr::from_bytes_with_nul(payload.bytes()?);
        text.map(|text| *self = Some(text))
            .or_else(|_| damaged("a name does not end in its only NUL"))
    }
}

impl<'b> Stored<'b> for &'b str {
    fn write(&self, out: &mut Vec<u8>, field: u64) -> Written {
        write_bytes(out, field, |out| try_extend(out, self.as_bytes()))
    }

    fn read(&mut self, payload: Payload<'b>, _: &Budget) -> Result<(), BlobError> {
        let text = core::str::from_utf8(payload.bytes()?);
        text.map(|text| *self = text).or_else(|_| damaged("the name of a field is not UTF-8"))
    }
}

/// `Some` is written even if it holds the default.
impl<'b, T: Stored<'b>> Stored<'b> for Option<T> {
    fn write(&self, out: &mut Vec<u8>, field: u64) -> Written {
        self.iter().try_for_each(|value| value.write(out, field))
    }

    fn read(&mut self, payload: Payload<'b>, budget: &Budget) -> Result<(), BlobError> {
        self.insert(T::default()).read(payload, budget)
    }
}

/// A large record, which is written from where it lies.
impl<'b, T: Stored<'b> + Copy> Stored<'b> for Cow<'b, T> {
    fn write(&self, out: &mut Vec<u8>, field: u64) -> Written {
        T::write(self, out, field)
    }

    fn read(&mut self, payload: Payload<'b>, budget: &Budget) -> Result<(), BlobError> {
        self.to_mut().read(payload, budget)
    }
}

/// A list repeats its field, once for each item.
impl<'b, T: Stored<'b>> Stored<'b> for Vec<T> {
    fn write(&self, out: &mut Vec<u8>, field: u64) -> Written {
        self.iter().try_for_each(|item| item.write(out, field))
    }

    fn read(&mut self, payload: Payload<'b>, budget: &Budget) -> Result<(), BlobError> {
        // Each item is copied once more, into the shader or the cache of types.
        budget.charge(2 * size_of::<T>())?;
        let mut item = T::default();
        item.read(payload, budget)?;
        Ok(self.try_push(item)?)
    }
}

/// An array is a record, whose fields are its elements from 1.
impl<'b, T: Stored<'b>, const N: usize> Stored<'b> for [T; N]
where
    Self: Default,
{
    fn write(&self, out: &mut Vec<u8>, field: u64) -> Written {
        write_bytes(out, field, |out| {
            self.iter().zip(1..).try_for_each(|(item, index)| item.write_unless_default(out, index))
        })
    }

    fn read(&mut self, payload: Payload<'b>, budget: &Budget) -> Result<(), BlobError> {
        payload.for_each_field(|index, payload| {
            let element = self.iter_mut().zip(1..).find(|pair| pair.1 == index);
            element.map_or(Ok(()), |(element, _)| element.read(payload, budget))
        })
    }
}

/// Stores structs as records, given each field's number. A list must name every field of its
/// struct, so that a new one cannot be forgotten. Those after `except` are not stored here.
macro_rules! records {
    ($($ty:ty { $($number:literal $field:ident),* $(,)? } $(except $skipped:ident)?;)*) => {$(
        impl<'b> Stored<'b> for $ty {
            fn write(&self, out: &mut Vec<u8>, field: u64) -> Written {
                // An error here means that a struct has a field with no number in records.rs.
                let Self { $($field,)* $($skipped: _)? } = self;
                write_bytes(out, field, |out| {
                    $($field.write_unless_default(out, $number)?;)*
                    Ok::<_, $crate::OutOfMemory>(())
                })
            }

            fn read(&mut self, payload: Payload<'b>, budget: &Budget) -> Result<(), BlobError> {
                #[deny(unreachable_patterns)]
                payload.for_each_field(#[inline(always)] |field, payload| match field {
                    $($number => self.$field.read(payload, budget),)*
                    _ => Ok(()),
                })
            }
        }
    )*};
}
pub(super) use records;
