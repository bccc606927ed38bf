//! A record together with what the host's compiler makes of it.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::records::{Element, HostField, Record};
use super::remark::Remark;
use crate::types::BaseType;

/// FNV-1a of the text that is written to it. The library's own hash differs from run to run.
pub(super) struct Fingerprint(pub(super) u64);

impl Fingerprint {
    pub(super) fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.0 = text.bytes().fold(self.0, step);
        Ok(())
    }
}

/// A record's field, with what depends on the rest of the source file.
#[derive(Clone, Copy)]
pub(super) struct DefinedField<'r, 'a> {
    pub(super) field: &'r HostField<'a>,
    /// A struct is a position among the file's definitions.
    pub(super) element: Element,
    pub(super) remark: Option<Remark<'a>>,
}

/// One distinct struct of a source file.
pub(super) struct Definition<'r, 'a> {
    pub(super) record: &'r Record<'a>,
    pub(super) fields: Vec<DefinedField<'r, 'a>>,
    /// The name that the shader or the caller gives it, which may be no identifier.
    pub(super) own_name: Vec<u8>,
    /// Stands for its own name and all that it holds, whichever shader declares it.
    pub(super) fingerprint: u64,
    /// Where the layout is tighter than the host's own: the most that a field may be aligned to.
    pub(super) packing: Option<u32>,
    alignment: u32,
}

impl<'r, 'a> Definition<'r, 'a> {
    /// `earlier` has the definitions of the structs that `record` holds.
    pub(super) fn new(
        record: &'r Record<'a>,
        fields: Vec<DefinedField<'r, 'a>>,
        own_name: Vec<u8>,
        earlier: &[Self],
    ) -> Self {
        // Writing to a fingerprint never fails.
        let mut fingerprint = Fingerprint::new();
        let _ = write!(fingerprint, "{} {}", own_name.escape_ascii(), record.size);
        // The most that its size and every field's offset allow, and the most that a field wants.
        let (mut allowed, mut wanted) = (largest_alignment(record.size), 1);
        for &DefinedField { field, element, remark } in &fields {
            let (alignment, scalar, inner) = match element {
                Element::Scalar(base) => (base.byte_size(), scalar(base).0, 0),
                Element::Record(at) => (earlier[at].alignment, "", earlier[at].fingerprint),
            };
            if field.offset % alignment != 0 {
                allowed = allowed.min(largest_alignment(field.offset));
            }
            wanted = wanted.max(alignment);
            let (name, lengths) = (field.own_name().escape_ascii(), &field.lengths);
            let _ = write!(fingerprint, "\n{scalar} {inner} {name} {lengths:?}");
            let _ = remark.map(|remark| remark.write_meaning(&mut fingerprint));
        }
        let (packing, alignment) = ((allowed < wanted).then_some(allowed), allowed.min(wanted));
        Self { record, fields, own_name, fingerprint: fingerprint.0, packing, alignment }
    }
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
