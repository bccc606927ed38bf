//! The structs that the library shares with the Mesa that it is built into.

use super::Struct;

/// Rust's name, C's name and the fields.
const SHARED: [(&str, &str, &str); 9] = [
    ("Blob", "struct blob", "data allocated size fixed_allocation out_of_memory"),
    ("BlobReader", "struct blob_reader", "data end current overrun"),
    ("Buffer", "nir_xfb_buffer_info", "stride varying_count"),
    (
        "XfbOutput",
        "nir_xfb_output_info",
        "buffer offset location narrow component_mask component_offset",
    ),
    ("XfbVarying", "nir_xfb_varying_info", "type buffer offset"),
    (
        "XfbInfo",
        "nir_xfb_info",
        "buffers_written streams_written buffers buffer_to_stream output_count outputs",
    ),
    ("XfbVaryings", "nir_xfb_varyings_info", "varying_count varyings"),
    (
        "Source<'_, '_>",
        "struct nirlayout_source",
        "type interface_type name location component buffer offset stride stream has_offset compact",
    ),
    (
        "Store",
        "struct nirlayout_store",
        "location component components buffer offset stream alu_type is_16bit is_high_half is_mediump",
    ),
];

pub fn structs() -> Vec<Struct> {
    SHARED.map(|(rust, c, fields)| Struct::new(rust, c, fields.split(' '))).into()
}
