//! A C constant that holds the layout of every mirrored struct, and how to read it from an object.
//!
//! The constant is a marker, a list of numbers, and for each bitfield a struct in which that field
//! alone is all ones. Its bytes are in the object file as they are, whatever the file's format.

use super::{Field, Kind, Struct};
use crate::codegen::lines;

const MARKER: &str = "<nirlayout layout probe>";

/// Writes probe.c. Its numbers are each struct's size, followed by an offset and a size for each
/// field. For a bitfield those are of its struct within the constant.
pub fn source(structs: &[Struct]) -> String {
    let (mut numbers, mut members, mut values) = (Vec::new(), Vec::new(), Vec::new());
    for Struct { c_type, fields, .. } in structs {
        numbers.push(format!("sizeof({c_type})"));
        for Field { c_name, kind, .. } in fields {
            if let Kind::Bitfield { .. } = kind {
                let image = format!("image{}", members.len());
                numbers.push(format!("offsetof(struct probe, {image})"));
                numbers.push(format!("sizeof({c_type})"));
                members.push(format!("   {c_type} {image};"));
                values.push(format!("   {{ .{c_name} = ~0u }},"));
            } else {
                numbers.push(format!("offsetof({c_type}, {c_name})"));
                numbers.push(format!("sizeof((({c_type} *)0)->{c_name})"));
            }
        }
    }
    format!(
        "#include \"nirlayout.h\"\n\n\
         #define NUMBER(value) {{ (value) / 256, (value) % 256 }}\n\n\
         struct probe {{\n   char marker[{}];\n   unsigned char numbers[{}][2];\n{}}};\n\n\
         const struct probe nirlayout_layout_probe = {{\n   {{ {} }},\n   {{\n{}   }},\n{}}};\n",
        MARKER.len(),
        numbers.len(),
        lines(members, |member| member),
        MARKER.chars().map(|letter| format!("'{letter}'")).collect::<Vec<_>>().join(", "),
        lines(&numbers, |number| format!("      NUMBER({number}),")),
        lines(values, |value| value),
    )
}

/// The constant's bytes, and the numbers in it that are still to be read.
struct Reader<'o> {
    probe: &'o [u8],
    numbers: &'o [u8],
}

impl Reader<'_> {
    fn number(&mut self) -> Option<usize> {
        let (number, rest) = self.numbers.split_first_chunk()?;
        self.numbers = rest;
        Some(u16::from_be_bytes(*number).into())
    }

    fn field(&mut self, c_type: &str, field: &Field) -> Option<String> {
        let Field { c_name, rust_name, kind } = field;
        let (offset, size) = (self.number()?, self.number()?);
        let mut found = format!("{size} bytes at offset {offset}");
        let place = match kind {
            Kind::Whole => format!("Whole {{ offset: {offset}, size: {size} }}"),
            Kind::Byte { skip } => {
                format!("Byte {{ skip: {skip}, offset: {offset}, size: {size} }}")
            }
            Kind::Bitfield { skip, unit, mask } => {
                let image = self.probe.get(offset..offset + size)?;
                let set = image.iter().enumerate().filter(|(_, bits)| **bits != 0);
                let set = set.map(|(at, bits)| format!("bits {bits:#04x} of byte {at}"));
                found = set.collect::<Vec<_>>().join(" and ");
                format!(
                    "Bitfield {{ skip: {skip}, unit: {unit}, mask: {mask}, image: &{image:?} }}"
                )
            }
        };
        let mismatch = mismatch(&format!("{c_type} has {c_name} in {found}"));
        Some(format!(
            "        CField {{ rust_name: {rust_name:?}, place: Place::{place}, mismatch: {mismatch} }},\n"
        ))
    }

    fn structure(&mut self, Struct { rust_name, c_type, fields }: &Struct) -> Option<String> {
        let size = self.number()?;
        let fields: Option<String> = fields.iter().map(|field| self.field(c_type, field)).collect();
        let mismatch = mismatch(&format!("{c_type} has {size} bytes"));
        Some(format!(
            "    CStruct {{ rust_name: {rust_name:?}, size: {size}, mismatch: {mismatch}, fields: &[\n{}    ] }},\n",
            fields?
        ))
    }
}

/// A Rust string literal.
fn mismatch(found: &str) -> String {
    format!("\"layout mismatch: in C, {found}, unlike in Rust\"")
}

/// Writes c_layouts.rs from the `object` that probe.c became. `None` if the constant is not in it.
pub fn read(structs: &[Struct], object: &[u8]) -> Option<String> {
    let start = object.windows(MARKER.len()).position(|bytes| bytes == MARKER.as_bytes())?;
    let mut reader = Reader { probe: &object[start..], numbers: &object[start + MARKER.len()..] };
    let layouts: Option<String> = structs.iter().map(|found| reader.structure(found)).collect();
    let demands = lines(structs.iter().enumerate(), |(index, Struct { c_type, .. })| {
        format!("const _: () = Demand::<{index}>::mirror(); // {c_type}")
    });
    Some(format!("const C_STRUCTS: &[CStruct] = &[\n{}];\n{demands}", layouts?))
}
