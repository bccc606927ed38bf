//! The structs that Rust and C both declare, and how the build proves that they agree.
//!
//! `probe` has the C compiler lay each struct out in an object file, and reads the result from that
//! file's bytes, so nothing runs on the target. src/util/mirror.rs compares it with Rust's layout.

mod headers;
pub mod probe;

use std::io;
use std::path::Path;

use crate::abi::bitfields::{Bitfields, CMAT_HEAD, FIELD_FLAGS, TYPE_MARKS, TYPE_TRAITS};

pub struct Struct {
    rust_name: String,
    c_type: String,
    fields: Vec<Field>,
}

/// A field of a C struct.
struct Field {
    /// The field's name, or its path from the struct.
    c_name: String,
    /// The Rust field that holds it.
    rust_name: String,
    kind: Kind,
}

/// `skip` is how many bytes into the Rust field it starts.
enum Kind {
    /// It is all of the Rust field.
    Whole,
    Byte {
        skip: usize,
    },
    /// `unit` and `mask` are Rust expressions, since only the target's rustc knows their values.
    Bitfield {
        skip: usize,
        unit: String,
        mask: String,
    },
}

impl Struct {
    /// `fields` are C's names, or Rust's where it keeps several of C's fields in one.
    fn new<'n>(rust_name: &str, c_type: &str, fields: impl Iterator<Item = &'n str>) -> Self {
        let fields = fields.flat_map(|name| c_fields(rust_name, name)).collect();
        Self { rust_name: rust_name.into(), c_type: c_type.into(), fields }
    }
}

/// What C has in place of a field. For most fields that is one with the same name.
fn c_fields(rust_struct: &str, name: &str) -> Vec<Field> {
    let field = |c_name: String, kind| Field { c_name, rust_name: name.into(), kind };
    let whole =
        |rust: &str| vec![Field { rust_name: rust.into(), ..field(name.into(), Kind::Whole) }];
    let bitfields = |prefix: &str, constant: &str, table: Bitfields| -> Vec<Field> {
        let bitfield = |(bitfield, _): &(&str, u32)| {
            let unit = format!("bitfields::{constant}.unit");
            let mask = format!("Bits::named(bitfields::{constant}, {bitfield:?}).mask()");
            field(format!("{prefix}{bitfield}"), Kind::Bitfield { skip: 0, unit, mask })
        };
        table.fields.iter().map(bitfield).collect()
    };
    let bytes = |first: usize, names: &str| -> Vec<Field> {
        let numbered = names.split(' ').zip(first..);
        numbered.map(|(name, skip)| field(name.into(), Kind::Byte { skip })).collect()
    };
    match (rust_struct, name) {
        ("RawType", "base_type" | "sampled_type") => {
            let kind = Kind::Bitfield { skip: 0, unit: "8".into(), mask: "0xff".into() };
            vec![field(name.into(), kind)]
        }
        ("RawType", "traits") => bitfields("", "TYPE_TRAITS", TYPE_TRAITS),
        ("RawType", "marks") => bitfields("", "TYPE_MARKS", TYPE_MARKS),
        ("RawType", "cmat_desc") => {
            let mut fields = bitfields("cmat_desc.", "CMAT_HEAD", CMAT_HEAD);
            fields.extend(bytes(1, "cmat_desc.rows cmat_desc.cols cmat_desc.use"));
            fields
        }
        ("Field<'_>", "flags") => bitfields("", "FIELD_FLAGS", FIELD_FLAGS),
        ("Field<'_>" | "Parameter<'_>", "type") => whole("ty"),
        (_, "type" | "impl") => whole(&format!("r#{name}")),
        ("Parameter<'_>", _) => whole(&format!("is_{name}")),
        ("CTessInfo", "_primitive_mode") => whole("primitive_mode"),
        ("CTessInfo", "primitive_mode") => whole("gl_primitive_mode"),
        _ => whole(name),
    }
}

/// The structs that have bitfields.
fn with_bitfields() -> [Struct; 2] {
    let ty = "gl_type base_type sampled_type traits cmat_desc marks vector_elements matrix_columns \
              length name_id explicit_stride explicit_alignment fields";
    let member = "type name location component offset xfb_buffer xfb_stride image_format flags";
    [
        Struct::new("RawType", "struct glsl_type", ty.split(' ')),
        Struct::new("Field<'_>", "struct glsl_struct_field", member.split(' ')),
    ]
}

/// The structs of the headers, for the crate at `root`.
pub fn all(root: &Path) -> io::Result<Vec<Struct>> {
    Ok(with_bitfields().into_iter().chain(headers::structs(root)?).collect())
}

/// The files under `root` that `all` reads.
pub fn inputs() -> &'static [&'static str] {
    headers::FILES
}
