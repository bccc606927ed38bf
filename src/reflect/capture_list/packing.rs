//! What HLSL source says about its outputs, and a SPIR-V module does not record.

use crate::types::MatrixLayout;

/// How an HLSL shader's outputs were packed into Direct3D's registers.
///
/// The default says nothing. An entry whose meaning then depends on the packing breaks the rule
/// [`Ambiguous`](super::ListRule::Ambiguous).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Packing<'n> {
    /// How many components `SV_ClipDistance0`, `SV_ClipDistance1` and so on have. A semantic that
    /// the shader lacks has 0.
    pub clip_widths: &'n [u8],
    /// The same for `SV_CullDistance`.
    pub cull_widths: &'n [u8],
    /// The packing of the matrices, in HLSL's terms. HLSL's default is column-major.
    pub matrices: MatrixLayout,
    /// The semantics, such as `WORLD` or `TEXCOORD2`, whose matrices are `row_major` whatever
    /// [`matrices`](Self::matrices) says.
    pub row_major: &'n [&'n [u8]],
}

impl Default for Packing<'_> {
    fn default() -> Self {
        Self {
            clip_widths: &[],
            cull_widths: &[],
            matrices: MatrixLayout::Inherited,
            row_major: &[],
        }
    }
}
