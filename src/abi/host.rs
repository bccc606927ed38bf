//! Everything that differs between Mesa releases.

/// What the Mesa that this build goes into looks like.
pub struct Host {
    /// It has bfloat16 and the two 8-bit floats, and `glsl_apply_signedness_to_base_type`.
    pub small_floats: bool,
    /// Its `nir_xfb_output_info` describes 16-bit and mediump data.
    pub mediump_outputs: bool,
    /// Its `glsl_struct_field` has `pixel_local_storage`.
    pub tile_members: bool,
    /// Its `glsl_struct_field` has `per_primitive`.
    pub mesh_members: bool,
    /// A store's `io_xfb` index covers two components, and `io_xfb2` the other two.
    pub two_xfb_indices: bool,
}

/// mesa/meson.build finds each of these in the host's headers, and passes it with `--cfg`. Outside
/// Mesa they are those of Mesa 25.2.
pub const HOST: Host = Host {
    small_floats: cfg!(any(not(in_mesa), host = "small_floats")),
    mediump_outputs: cfg!(any(not(in_mesa), host = "mediump_outputs")),
    tile_members: cfg!(host = "tile_members"),
    mesh_members: cfg!(host = "mesh_members"),
    two_xfb_indices: cfg!(any(not(in_mesa), host = "two_xfb_indices")),
};
