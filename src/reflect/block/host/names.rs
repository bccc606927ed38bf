//! Identifiers for records and their fields. Nothing else from a shader reaches the source.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Write};

use super::records::{Element, HostField, Part, Record, Records};
use super::{Language, reserved};
use crate::OutOfMemory;
use crate::reflect::block::TypeName;
use crate::types::BaseType;
use crate::util::fallible::{TryPush, try_to_string};
use crate::util::{Table, display};

/// An identifier is cut to this, since each assertion repeats two.
pub(super) const LONGEST: usize = 255;

/// A record, ready to be written.
pub(super) struct Struct<'r, 'a> {
    pub(super) name: String,
    pub(super) size: u32,
    /// Where the layout is tighter than the host's own: the most that a field may be aligned to.
    pub(super) packing: Option<u32>,
    alignment: u32,
    pub(super) fields: Vec<NamedField<'r, 'a>>,
}

pub(super) struct NamedField<'r, 'a> {
    pub(super) name: String,
    pub(super) field: &'r HostField<'a>,
    /// Its scalar type, or else the position of its struct among those that are written.
    pub(super) element: Element,
}

impl<'a> NamedField<'_, 'a> {
    /// What the shader declares, where the host's type does not say it all.
    pub(super) fn remark(&self) -> Option<impl Display + use<'a>> {
        let Part::Member { ty, .. } = self.field.part else { return None };
        let leaf = ty.without_arrays();
        let is_plain = leaf.base() != BaseType::Bool
            && !(leaf.base().is_float() && leaf.base().bit_size() < 32);
        let order = if leaf.is_row_major() { ", row by row" } else { ", column by column" };
        let order = if leaf.is_matrix() { order } else { "" };
        // Only the library names numbers, so this holds nothing of the shader's.
        (leaf.base().has_vectors() && !(is_plain && ty.is_scalar()))
            .then(|| display(move |f| write!(f, "{}{order}", TypeName(ty))))
    }
}

/// The identifiers in one namespace, each with the last number that was tried after it.
struct Scope {
    language: Language,
    is_of_types: bool,
    taken: Table<String, u32>,
}

impl Scope {
    /// The nearest thing to `wish` that the language allows.
    fn identifier(&self, wish: &[u8], if_empty: &str) -> Result<String, OutOfMemory> {
        let mut wish = &wish[..wish.len().min(LONGEST)];
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric();
        // C keeps `__x` and `_X` for the compiler's own words.
        let is_lower = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        if !matches!(wish, [b'_', second, ..] if is_lower(second)) {
            wish = &wish[wish.iter().position(is_plain).unwrap_or(wish.len())..];
        }
        let spelled = try_to_string(display(|f| {
            match wish.first() {
                None => f.write_str(if_empty)?,
                Some(first) if first.is_ascii_digit() => f.write_char('_')?,
                Some(_) => {}
            }
            let is_kept = |byte: &u8| is_plain(byte) || *byte == b'_';
            wish.chunk_by(|a, b| !is_kept(a) && !is_kept(b)).try_for_each(|run| {
                f.write_char(if is_kept(&run[0]) { run[0].into() } else { '_' })
            })
        }))?;
        match reserved::is_reserved(&spelled, self.language, self.is_of_types) {
            true => try_to_string(format_args!("{spelled}_")),
            false => Ok(spelled),
        }
    }

    fn take_if_free(&mut self, name: String) -> Result<Option<String>, OutOfMemory> {
        if self.taken.contains_key(&name) {
            return Ok(None);
        }
        self.taken.try_push((try_to_string(&name)?, 1))?;
        Ok(Some(name))
    }

    /// Takes `wish` only as it is spelled. These go first, so that no made-up name displaces one.
    fn take_exactly(&mut self, wish: &[u8]) -> Result<Option<String>, OutOfMemory> {
        let name = self.identifier(wish, "_")?;
        if name.as_bytes() == wish && wish != b"_" { self.take_if_free(name) } else { Ok(None) }
    }

    /// Takes `name`, or else the first of `name_2`, `name_3` and so on that is free.
    fn take_numbered(&mut self, name: &str) -> Result<String, OutOfMemory> {
        let mut candidate = try_to_string(name)?;
        loop {
            if let Some(free) = self.take_if_free(candidate)? {
                return Ok(free);
            }
            let number = self.taken.get_or_insert(try_to_string(name)?, 1)?;
            *number += 1;
            candidate = try_to_string(format_args!("{}_{number}", name.trim_end_matches('_')))?;
        }
    }
}

fn field_names(record: &Record, language: Language) -> Result<Vec<String>, OutOfMemory> {
    let mut scope = Scope { language, is_of_types: false, taken: Table::default() };
    let mut names = Vec::<String>::new();
    for field in &record.fields {
        let exact = match field.part {
            Part::Member { name, .. } => scope.take_exactly(name.to_bytes())?,
            Part::Padding | Part::Last => None,
        };
        names.try_push(exact.unwrap_or_default())?;
    }
    for (index, field) in record.fields.iter().enumerate() {
        if names[index].is_empty() {
            let wish = match field.part {
                Part::Member { name, .. } => scope.identifier(name.to_bytes(), "field")?,
                Part::Padding => try_to_string(format_args!("_pad{}", field.offset))?,
                Part::Last => try_to_string(format_args!("{}_last", names[index - 1]))?,
            };
            names[index] = scope.take_numbered(&wish)?;
        }
    }
    Ok(names)
}

fn own_name<'r>(record: &'r Record) -> &'r [u8] {
    record.name.as_deref().unwrap_or_else(|| record.ty.name().to_bytes())
}

/// For a record that cannot have its own name as it is spelled.
fn made_up_name(scope: &mut Scope, record: &Record) -> Result<String, OutOfMemory> {
    if !record.ty.is_record() {
        let inner = record.ty.without_arrays();
        let inner = if inner.is_record() { inner } else { inner.bare().unwrap_or(inner) };
        let inner = scope.identifier(inner.name().to_bytes(), "Struct")?;
        let (inner, stride) = (inner.trim_end_matches('_'), record.size);
        return scope.take_numbered(&try_to_string(format_args!("{inner}_stride{stride}"))?);
    }
    let name = scope.identifier(own_name(record), "Struct")?;
    let by_rule =
        try_to_string(format_args!("{}_{}", name.trim_end_matches('_'), record.rule.name()))?;
    scope.take_if_free(name)?.map_or_else(|| scope.take_numbered(&by_rule), Ok)
}

/// Every struct to write, each after those that it holds.
pub(super) fn name_all<'r, 'a>(
    records: &'r Records<'a>,
    language: Language,
) -> Result<Vec<Struct<'r, 'a>>, OutOfMemory> {
    let order = records.in_order()?;
    let mut scope = Scope { language, is_of_types: true, taken: Table::default() };
    let mut exact_names = Vec::new();
    for record in order.iter().map(|&position| &records.all[position]) {
        let exact = record.ty.is_record().then(|| scope.take_exactly(own_name(record)));
        exact_names.try_push(exact.transpose()?.flatten())?;
    }

    let mut written_at = Vec::try_from_iter(records.all.iter().map(|_| 0))?;
    let mut structs = Vec::<Struct>::new();
    for (position, exact_name) in order.into_iter().zip(exact_names) {
        let record = &records.all[position];
        let name = exact_name.map_or_else(|| made_up_name(&mut scope, record), Ok)?;
        // The most that its size and every field's offset allow, and the most that a field wants.
        let (mut allowed, mut wanted) = (largest_alignment(record.size), 1);
        let mut fields = Vec::new();
        for (field, name) in record.fields.iter().zip(field_names(record, language)?) {
            let (element, alignment) = match field.element {
                Element::Scalar(base) => (field.element, base.byte_size()),
                Element::Record(inner) => {
                    (Element::Record(written_at[inner]), structs[written_at[inner]].alignment)
                }
            };
            if field.offset % alignment != 0 {
                allowed = allowed.min(largest_alignment(field.offset));
            }
            wanted = wanted.max(alignment);
            fields.try_push(NamedField { name, field, element })?;
        }
        written_at[position] = structs.len();
        let (packing, alignment) = ((allowed < wanted).then_some(allowed), allowed.min(wanted));
        structs.try_push(Struct { name, size: record.size, packing, alignment, fields })?;
    }
    Ok(structs)
}

/// The largest alignment of a host's scalar that `bytes` is a multiple of.
fn largest_alignment(bytes: u32) -> u32 {
    1 << bytes.trailing_zeros().min(3)
}

/// The C and Rust names of the scalar that holds `base`. What a language lacks is held as its bits.
pub(super) fn scalar(base: BaseType) -> (&'static str, &'static str) {
    let is_signed = base != base.with_sign(false);
    match (base, base.byte_size(), is_signed) {
        (BaseType::Float, ..) => ("float", "f32"),
        (BaseType::Double, ..) => ("double", "f64"),
        (_, 1, true) => ("int8_t", "i8"),
        (_, 1, false) => ("uint8_t", "u8"),
        (_, 2, true) => ("int16_t", "i16"),
        (_, 2, false) => ("uint16_t", "u16"),
        (_, 4, true) => ("int32_t", "i32"),
        (_, 4, false) => ("uint32_t", "u32"),
        (_, _, true) => ("int64_t", "i64"),
        (_, _, false) => ("uint64_t", "u64"),
    }
}

pub(super) fn write_heading(f: &mut fmt::Formatter) -> fmt::Result {
    writeln!(f, "// The host's side of a shader's blocks. Generated by nirlayout: do not edit.")
}
