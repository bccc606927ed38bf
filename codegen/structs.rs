//! The structs that Rust and C both declare. Each side is checked against this table.

use super::lines;
use crate::abi::bitfields::{Bitfields, CMAT_HEAD, FIELD_FLAGS, TYPE_MARKS, TYPE_TRAITS};
use crate::abi::host::HOST;

pub struct Member {
    pub rust: &'static str,
    pub c: Spelling,
    pub offset: usize,
    pub size: usize,
    alignment: usize,
}

/// What C has in the bytes of a Rust field.
pub enum Spelling {
    Field(&'static str),
    Bits(Bitfields),
    /// Fields of one byte each.
    Bytes(&'static [&'static str]),
}

pub struct Struct {
    pub rust: &'static str,
    pub c: &'static str,
    pub members: Vec<Member>,
    pub size: usize,
}

pub struct Layouts {
    /// What glsl_types.h brings in.
    pub types: Vec<Struct>,
    /// What the gathers take and give.
    pub gather: Vec<Struct>,
}

fn array(name: &'static str, size: usize, alignment: usize) -> Member {
    Member { rust: name, c: Spelling::Field(name), offset: 0, size, alignment }
}

/// Fields of one size, with the same names on both sides.
fn fields(size: usize, names: &'static str) -> Vec<Member> {
    names.split(' ').map(|name| array(name, size, size)).collect()
}

fn spelled(rust: &'static str, size: usize, c: Spelling) -> Vec<Member> {
    vec![Member { c, ..array(rust, size, size) }]
}

fn lay_out<const N: usize>(rust: &'static str, c: &'static str, runs: [Vec<Member>; N]) -> Struct {
    let mut members: Vec<Member> = runs.into_iter().flatten().collect();
    let (mut end, mut alignment) = (0usize, 1);
    for member in &mut members {
        member.offset = end.next_multiple_of(member.alignment);
        (end, alignment) = (member.offset + member.size, alignment.max(member.alignment));
    }
    Struct { rust, c, members, size: end.next_multiple_of(alignment) }
}

#[rustfmt::skip]
fn types(pointer: usize) -> Vec<Struct> {
    use Spelling::{Bits, Field};
    const DESCRIPTION: [(&str, u32); 5] = [
        ("cmat_desc.element_type", CMAT_HEAD[0].1), ("cmat_desc.scope", CMAT_HEAD[1].1),
        ("cmat_desc.rows", 8), ("cmat_desc.cols", 8), ("cmat_desc.use", 8),
    ];
    vec![
        lay_out("crate::types::RawType", "struct glsl_type", [
            fields(4, "gl_type"),
            spelled("base_type", 1, Bits(&[("base_type", 8)])),
            spelled("sampled_type", 1, Bits(&[("sampled_type", 8)])),
            spelled("traits", 2, Bits(TYPE_TRAITS)),
            spelled("cmat_desc", 4, Bits(&DESCRIPTION)),
            spelled("marks", 1, Bits(TYPE_MARKS)),
            fields(1, "vector_elements matrix_columns"),
            fields(4, "length"),
            fields(pointer, "name_id"),
            fields(4, "explicit_stride explicit_alignment"),
            fields(pointer, "fields"),
        ]),
        lay_out("crate::types::Field", "struct glsl_struct_field", [
            spelled("ty", pointer, Field("type")),
            fields(pointer, "name"),
            fields(4, "location component offset xfb_buffer xfb_stride image_format"),
            spelled("flags", 4, Bits(FIELD_FLAGS)),
        ]),
        lay_out("crate::util::blob::Blob", "struct blob", [
            fields(pointer, "data allocated size"),
            fields(1, "fixed_allocation out_of_memory"),
        ]),
        lay_out("crate::util::blob::BlobReader", "struct blob_reader", [
            fields(pointer, "data end current"),
            fields(1, "overrun"),
        ]),
    ]
}

#[rustfmt::skip]
fn gather(pointer: usize) -> Vec<Struct> {
    use Spelling::{Bytes, Field};
    let in_mesa = cfg!(in_mesa);
    let narrow: &[&str] = match HOST.mediump_outputs {
        true => &["data_is_16bit", "high_16bits", "mediump", "mediump_upconvert_type"],
        false => &["high_16bits"],
    };
    let narrow = Member { c: Bytes(narrow), ..array("narrow", narrow.len(), 1) };
    let results = [
        lay_out("crate::xfb::Buffer", "nir_xfb_buffer_info", [fields(2, "stride varying_count")]),
        lay_out("super::xfb_info::XfbOutput", "nir_xfb_output_info", [
            fields(1, "buffer"), fields(2, "offset"), fields(1, "location"),
            Vec::from_iter(in_mesa.then_some(narrow)),
            fields(1, "component_mask component_offset"),
        ]),
        lay_out("super::xfb_info::XfbVarying", "nir_xfb_varying_info", [
            spelled("r#type", pointer, Field("type")), fields(1, "buffer"), fields(2, "offset"),
        ]),
        lay_out("super::xfb_info::XfbInfo", "nir_xfb_info", [
            fields(1, "buffers_written streams_written"),
            vec![array("buffers", 16, 2), array("buffer_to_stream", 4, 1)],
            fields(2, "output_count"),
            vec![array("outputs", 0, 2)],
        ]),
        lay_out("super::xfb_info::XfbVaryings", "nir_xfb_varyings_info", [
            fields(2, "varying_count"),
            vec![array("varyings", 0, pointer)],
        ]),
    ];
    let adapter = [
        lay_out("crate::xfb::Source", "struct nirlayout_source", [
            spelled("ty", pointer, Field("type")),
            fields(pointer, "interface_type name"),
            fields(4, "location component buffer offset stride stream"),
            fields(1, "has_offset compact"),
        ]),
        lay_out("crate::xfb::Store", "struct nirlayout_store", [
            fields(4, "location component components buffer offset stream"),
            fields(1, "alu_type is_16bit is_high_half is_mediump"),
        ]),
    ];
    results.into_iter().chain(adapter.into_iter().filter(|_| in_mesa)).collect()
}

/// For a target whose pointers have `pointer` bytes.
pub fn all(pointer: usize) -> Layouts {
    Layouts { types: types(pointer), gather: gather(pointer) }
}

/// For src/capi/layout_checks.rs.
pub fn rust_checks(layouts: &Layouts) -> String {
    lines(
        layouts.types.iter().chain(&layouts.gather),
        |Struct { rust: ty, members, size, .. }| {
            let offsets = lines(members, |Member { rust, offset, .. }| {
                format!("const _: () = assert!(core::mem::offset_of!({ty}, {rust}) == {offset});")
            });
            format!("{offsets}const _: () = assert!(size_of::<{ty}>() == {size});")
        },
    )
}
