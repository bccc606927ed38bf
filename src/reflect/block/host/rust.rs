//! The structs as Rust items, for a module of their own or for `include!`.

use core::fmt::{self, Display};

use super::names::{NamedField, Struct, scalar, write_heading};
use super::records::{Element, Part};
use super::reserved::is_rust_keyword;
use crate::util::display;

fn identifier(name: &str) -> impl Display + use<'_> {
    display(move |f| write!(f, "{}{name}", if is_rust_keyword(name) { "r#" } else { "" }))
}

/// `[[inner; 3]; 2]`, which is a type if `inner` is one, and a value if `inner` is one.
fn array<T: Display>(inner: T, lengths: &[u32]) -> impl Display + use<'_, T> {
    display(move |f| {
        lengths.iter().try_for_each(|_| f.write_str("["))?;
        inner.fmt(f)?;
        lengths.iter().rev().try_for_each(|length| write!(f, "; {length}]"))
    })
}

fn element<'s>(named: &NamedField, structs: &'s [Struct]) -> &'s str {
    match named.element {
        Element::Scalar(base) => scalar(base).1,
        Element::Record(inner) => &structs[inner].name,
    }
}

fn write_struct(f: &mut fmt::Formatter, record: &Struct, structs: &[Struct]) -> fmt::Result {
    let (name, Struct { size, packing, fields, .. }) = (identifier(&record.name), record);
    writeln!(f, "\n#[derive(Clone, Copy, Debug)]")?;
    match packing {
        Some(packing) => writeln!(f, "#[repr(C, packed({packing}))]")?,
        None => writeln!(f, "#[repr(C)]")?,
    }
    writeln!(f, "#[allow(dead_code, missing_docs, nonstandard_style, clippy::all)]")?;
    writeln!(f, "pub struct {name} {{")?;
    for named in fields {
        let ty = array(identifier(element(named, structs)), &named.field.lengths);
        write!(f, "    pub {}: {ty},", identifier(&named.name))?;
        named.remark().map_or(Ok(()), |remark| write!(f, " // {remark}"))?;
        writeln!(f)?;
    }

    // Arrays of more than 32 have no `Default` to derive.
    writeln!(f, "}}\n\n#[automatically_derived]\nimpl Default for {name} {{")?;
    writeln!(f, "    fn default() -> Self {{\n        Self {{")?;
    for NamedField { name, field, .. } in fields {
        let zeros = array("Default::default()", &field.lengths);
        writeln!(f, "            {}: {zeros},", identifier(name))?;
    }
    writeln!(f, "        }}\n    }}\n}}\n")?;

    writeln!(f, "const _: () = {{\n    assert!(core::mem::size_of::<{name}>() == {size});")?;
    for named in fields.iter().filter(|named| !matches!(named.field.part, Part::Padding)) {
        let (member, field) = (identifier(&named.name), named.field);
        let lengths = &field.lengths[usize::from(field.is_runtime_array())..];
        let ty = array(identifier(element(named, structs)), lengths);
        writeln!(f, "    assert!(core::mem::offset_of!({name}, {member}) == {});", field.offset)?;
        writeln!(f, "    assert!(core::mem::size_of::<{ty}>() == {});", field.size)?;
    }
    writeln!(f, "}};")
}

pub(super) fn write(f: &mut fmt::Formatter, structs: &[Struct]) -> fmt::Result {
    write_heading(f)?;
    structs.iter().try_for_each(|record| write_struct(f, record, structs))
}
