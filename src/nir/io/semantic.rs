//! HLSL semantics, which Direct3D uses in place of locations.

use crate::nir::VariableRef;
use crate::util::Name;

/// Splits `TEXCOORD3` into `TEXCOORD` and 3. With no digits the index is 0.
pub(crate) fn split_semantic(semantic: &[u8]) -> (&[u8], u32) {
    let digits = semantic.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (name, digits) = semantic.split_at(semantic.len() - digits);
    let append =
        |index: u32, digit: &u8| index.saturating_mul(10).saturating_add((digit - b'0').into());
    (name, digits.iter().fold(0, append))
}

impl<'v> VariableRef<'v, '_> {
    /// An input's or output's semantic: its `UserSemantic`, or else the end of the name that DXC
    /// gives it. No more than `longest` bytes of either are read.
    pub(crate) fn hlsl_semantic(&self, longest: usize) -> Option<&'v [u8]> {
        let text = |name: Name<'v>| name.start(longest);
        let by_dxc =
            |name: &'v [u8]| name.strip_prefix(b"out.var.").or(name.strip_prefix(b"in.var."));
        self.semantic.map(text).or_else(|| by_dxc(text(self.name?)))
    }
}
