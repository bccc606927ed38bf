//! The structs as Rust items, for a module of their own or for `include!`.

use core::fmt::{self, Display};

use super::definition::{DefinedField, scalar};
use super::file::{NamedStruct, SourceFile};
use super::records::{Element, Part};
use super::reserved::is_rust_keyword;
use crate::util::display;

const ALLOW_LINTS: &str = "#[allow(dead_code, missing_docs, nonstandard_style, clippy::all)]";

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

fn type_name<'f>(element: Element, file: &'f SourceFile) -> impl Display + use<'f> {
    identifier(match element {
        Element::Scalar(base) => scalar(base).1,
        Element::Record(inner) => file.structs[inner].name(),
    })
}

fn write_struct(f: &mut fmt::Formatter, named: &NamedStruct, file: &SourceFile) -> fmt::Result {
    let (name, size) = (identifier(named.name()), named.definition.record.size);
    writeln!(f, "\n#[derive(Clone, Copy, Debug)]")?;
    match named.definition.packing {
        Some(packing) => writeln!(f, "#[repr(C, packed({packing}))]")?,
        None => writeln!(f, "#[repr(C)]")?,
    }
    writeln!(f, "{ALLOW_LINTS}\npub struct {name} {{")?;
    for (&DefinedField { field, element, remark }, member) in named.fields() {
        write!(
            f,
            "    pub {}: {},",
            identifier(member),
            array(type_name(element, file), &field.lengths)
        )?;
        remark.map_or(Ok(()), |remark| write!(f, " // {remark}"))?;
        writeln!(f)?;
    }

    // Arrays of more than 32 have no `Default` to derive.
    writeln!(f, "}}\n\n#[automatically_derived]\nimpl Default for {name} {{")?;
    writeln!(f, "    fn default() -> Self {{\n        Self {{")?;
    for (DefinedField { field, .. }, member) in named.fields() {
        let zeros = array("Default::default()", &field.lengths);
        writeln!(f, "            {}: {zeros},", identifier(member))?;
    }
    writeln!(f, "        }}\n    }}\n}}\n")?;

    writeln!(f, "const _: () = {{\n    assert!(core::mem::size_of::<{name}>() == {size});")?;
    let members =
        named.fields().filter(|(defined, _)| !matches!(defined.field.part, Part::Padding));
    for (&DefinedField { field, element, .. }, member) in members {
        let lengths = &field.lengths[usize::from(field.is_runtime_array())..];
        let (member, ty) = (identifier(member), array(type_name(element, file), lengths));
        writeln!(f, "    assert!(core::mem::offset_of!({name}, {member}) == {});", field.offset)?;
        writeln!(f, "    assert!(core::mem::size_of::<{ty}>() == {});", field.size)?;
    }
    writeln!(f, "}};")?;
    let mut aliases = named.aliases().map(identifier);
    aliases.try_for_each(|alias| writeln!(f, "{ALLOW_LINTS}\npub type {alias} = {name};"))
}

pub(super) fn write(f: &mut fmt::Formatter, file: &SourceFile) -> fmt::Result {
    file.structs.iter().try_for_each(|named| write_struct(f, named, file))
}
