//! Everything that differs between Mesa releases.

/// What one series of Mesa releases looks like to this library.
pub struct Host {
    pub series: &'static str,
    /// It has bfloat16 and the two 8-bit floats, and `glsl_apply_signedness_to_base_type`.
    pub small_floats: bool,
    /// Its `nir_xfb_output_info` describes 16-bit and mediump data.
    pub mediump_outputs: bool,
    /// Its `glsl_struct_field` has `pixel_local_storage` and `per_primitive`.
    pub tile_and_mesh_members: bool,
    /// A store's `io_xfb` index covers all four components, and there is no `io_xfb2`.
    pub one_xfb_index: bool,
}

// mesa/apply reads the supported series from these lines.
#[rustfmt::skip]
const HOSTS: [Host; 3] = [
    Host { series: "25.0", small_floats: false, mediump_outputs: false, tile_and_mesh_members: false, one_xfb_index: false },
    Host { series: "25.2", small_floats: true, mediump_outputs: true, tile_and_mesh_members: false, one_xfb_index: false },
    Host { series: "26.1", small_floats: true, mediump_outputs: true, tile_and_mesh_members: true, one_xfb_index: true },
];

/// The series of the Mesa tree that this build goes into, if any.
pub const TREE_SERIES: Option<&str> = option_env!("NIRLAYOUT_MESA_SERIES");

/// The series whose layouts this build has.
pub const HOST: &Host = match TREE_SERIES {
    Some(series) => find(series),
    None => find("25.2"),
};

const fn find(series: &str) -> &'static Host {
    let mut index = 0;
    while index < HOSTS.len() {
        if HOSTS[index].series.eq_ignore_ascii_case(series) {
            return &HOSTS[index];
        }
        index += 1;
    }
    panic!("NIRLAYOUT_MESA_SERIES names a Mesa series that nirlayout does not support");
}
