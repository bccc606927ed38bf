//! The structs as a header for C and C++.

use core::fmt::{self, Write};

use super::names::{NamedField, Struct, scalar, write_heading};
use super::records::{Element, Part};

const PROLOGUE: &str = "
#include <stddef.h>
#include <stdint.h>

#ifndef NIRLAYOUT_ASSERT
#ifdef __cplusplus
#define NIRLAYOUT_ASSERT(condition) static_assert(condition, #condition)
#else
#define NIRLAYOUT_ASSERT(condition) _Static_assert(condition, #condition)
#endif
#endif
";
/// C++ has flexible array members only as an extension, which every compiler has.
const ALLOW_FLEXIBLE_ARRAY: &str = r#"#if defined(__cplusplus) && defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#endif
"#;
const END_FLEXIBLE_ARRAY: &str = "#if defined(__cplusplus) && defined(__GNUC__)
#pragma GCC diagnostic pop
#endif
";

/// FNV-1a of the text that is written to it. The library's own hash differs from run to run.
struct Fingerprint(u64);

impl Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.0 = text.bytes().fold(self.0, step);
        Ok(())
    }
}

fn write_field(out: &mut impl Write, named: &NamedField, structs: &[Struct]) -> fmt::Result {
    // With `struct`, C++ lets a member have the name of a type.
    match named.element {
        Element::Scalar(base) => write!(out, "    {} {}", scalar(base).0, named.name)?,
        Element::Record(inner) => write!(out, "    struct {} {}", structs[inner].name, named.name)?,
    }
    for length in &named.field.lengths {
        match length {
            // C allows no struct of only a flexible array.
            0 if named.field.offset == 0 => out.write_str("[1]")?,
            0 => out.write_str("[]")?,
            length => write!(out, "[{length}]")?,
        }
    }
    out.write_char(';')?;
    named.remark().map_or(Ok(()), |remark| write!(out, " // {remark}"))?;
    if named.field.is_runtime_array() && named.field.offset == 0 {
        out.write_str(" // the first of as many as the buffer holds")?;
    }
    writeln!(out)
}

fn write_struct(out: &mut impl Write, record: &Struct, structs: &[Struct]) -> fmt::Result {
    let Struct { name, packing, fields, .. } = record;
    let Some(NamedField { field: last, .. }) = fields.last() else {
        return writeln!(out, "typedef struct {name} {name}; // It has no bytes.");
    };
    let is_flexible = last.is_runtime_array() && last.offset != 0;
    let size = if last.is_runtime_array() && !is_flexible { last.size } else { record.size };

    out.write_str(if is_flexible { ALLOW_FLEXIBLE_ARRAY } else { "" })?;
    packing.map_or(Ok(()), |packing| writeln!(out, "#pragma pack(push, {packing})"))?;
    writeln!(out, "typedef struct {name} {{")?;
    fields.iter().try_for_each(|field| write_field(out, field, structs))?;
    writeln!(out, "}} {name};")?;
    packing.map_or(Ok(()), |_| writeln!(out, "#pragma pack(pop)"))?;
    out.write_str(if is_flexible { END_FLEXIBLE_ARRAY } else { "" })?;

    writeln!(out, "NIRLAYOUT_ASSERT(sizeof({name}) == {size});")?;
    for NamedField { name: member, field, .. } in fields {
        if !matches!(field.part, Part::Padding) {
            let element = if field.is_runtime_array() { "[0]" } else { "" };
            writeln!(
                out,
                "NIRLAYOUT_ASSERT(offsetof({name}, {member}) == {} && \
                 sizeof((({name} *)NULL)->{member}{element}) == {});",
                field.offset, field.size
            )?;
        }
    }
    Ok(())
}

/// Each struct has a guard of its own, so that two shaders' headers can share one that they agree on.
pub(super) fn write(f: &mut fmt::Formatter, structs: &[Struct]) -> fmt::Result {
    write_heading(f)?;
    f.write_str(PROLOGUE)?;
    structs.iter().try_for_each(|record| {
        let mut fingerprint = Fingerprint(0xcbf2_9ce4_8422_2325);
        write_struct(&mut fingerprint, record, structs)?;
        let hash = fingerprint.0;
        writeln!(
            f,
            "\n#ifndef NIRLAYOUT_{hash:016X}_DEFINED\n#define NIRLAYOUT_{hash:016X}_DEFINED"
        )?;
        write_struct(f, record, structs)?;
        writeln!(f, "#endif")
    })
}
