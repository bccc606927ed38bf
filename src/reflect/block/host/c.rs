//! The structs as a header for C and C++.

use core::fmt::{self, Write};

use super::definition::{DefinedField, Fingerprint, scalar};
use super::file::{NamedStruct, SourceFile};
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

fn write_field(
    out: &mut impl Write,
    &DefinedField { field, element, remark }: &DefinedField,
    name: &str,
    file: &SourceFile,
) -> fmt::Result {
    // With `struct`, C++ lets a member have the name of a type.
    match element {
        Element::Scalar(base) => write!(out, "    {} {name}", scalar(base).0)?,
        Element::Record(inner) => write!(out, "    struct {} {name}", file.structs[inner].name())?,
    }
    for length in &field.lengths {
        match length {
            // C allows no struct of only a flexible array.
            0 if field.offset == 0 => out.write_str("[1]")?,
            0 => out.write_str("[]")?,
            length => write!(out, "[{length}]")?,
        }
    }
    out.write_char(';')?;
    remark.map_or(Ok(()), |remark| write!(out, " // {remark}"))?;
    if field.is_runtime_array() && field.offset == 0 {
        out.write_str(" // the first of as many as the buffer holds")?;
    }
    writeln!(out)
}

fn write_struct(out: &mut impl Write, named: &NamedStruct, file: &SourceFile) -> fmt::Result {
    let (name, packing, record) = (named.name(), named.definition.packing, named.definition.record);
    let Some(last) = record.fields.last() else {
        return writeln!(out, "typedef struct {name} {name}; // It has no bytes.");
    };
    let is_flexible = last.is_runtime_array() && last.offset != 0;
    let size = if last.is_runtime_array() && !is_flexible { last.size } else { record.size };

    out.write_str(if is_flexible { ALLOW_FLEXIBLE_ARRAY } else { "" })?;
    packing.map_or(Ok(()), |packing| writeln!(out, "#pragma pack(push, {packing})"))?;
    writeln!(out, "typedef struct {name} {{")?;
    named.fields().try_for_each(|(field, name)| write_field(out, field, name, file))?;
    writeln!(out, "}} {name};")?;
    packing.map_or(Ok(()), |_| writeln!(out, "#pragma pack(pop)"))?;
    out.write_str(if is_flexible { END_FLEXIBLE_ARRAY } else { "" })?;

    writeln!(out, "NIRLAYOUT_ASSERT(sizeof({name}) == {size});")?;
    for (DefinedField { field, .. }, member) in named.fields() {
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
pub(super) fn write(f: &mut fmt::Formatter, file: &SourceFile) -> fmt::Result {
    f.write_str(PROLOGUE)?;
    file.structs.iter().try_for_each(|named| {
        // The definition's own fingerprint has all but the names that the file gives.
        let mut guard = Fingerprint(named.definition.fingerprint);
        guard.write_str(named.name())?;
        for (field, _) in named.fields() {
            if let Element::Record(inner) = field.element {
                write!(guard, " {}", file.structs[inner].name())?;
            }
        }
        let guard = guard.0;
        writeln!(
            f,
            "\n#ifndef NIRLAYOUT_{guard:016X}_DEFINED\n#define NIRLAYOUT_{guard:016X}_DEFINED"
        )?;
        write_struct(f, named, file)?;
        writeln!(f, "#endif")?;
        named.aliases().try_for_each(|alias| writeln!(f, "typedef {} {alias};", named.name()))
    })
}
