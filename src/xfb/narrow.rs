//! The 16-bit and mediump properties of a captured value.

use core::fmt;

#[cfg(mediump_outputs)]
use crate::abi::tree::{nir_type_float, nir_type_int, nir_type_uint};

/// Only the gather from stores sets these, so outside Mesa there are none. Mesa 25.0 has only
/// `high_16bits`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Narrow {
    #[cfg(mediump_outputs)]
    pub(crate) data_is_16bit: bool,
    #[cfg(in_mesa)]
    pub(crate) high_16bits: bool,
    #[cfg(mediump_outputs)]
    pub(crate) mediump: bool,
    /// The kind of 32-bit number that mediump data is widened to, as a `nir_alu_type`.
    #[cfg(mediump_outputs)]
    pub(crate) upconvert_type: u8,
}

/// Prints them as `nir_print_xfb_info` does.
impl fmt::Display for Narrow {
    #[cfg(not(in_mesa))]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("data_is_16bit=0, high_16bits=0, mediump=0, upconvert=none")
    }

    #[cfg(all(in_mesa, not(mediump_outputs)))]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "high_16bits={}", u8::from(self.high_16bits))
    }

    #[cfg(mediump_outputs)]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = [(nir_type_float, "float"), (nir_type_int, "int"), (nir_type_uint, "uint")];
        let kind = kinds.iter().find(|kind| kind.0 == self.upconvert_type.into());
        let kind = crate::util::Plain(kind.map_or("none", |kind| kind.1));
        let [half, high, mediump] =
            [self.data_is_16bit, self.high_16bits, self.mediump].map(u8::from);
        write!(f, "data_is_16bit={half}, high_16bits={high}, mediump={mediump}, upconvert={kind}")
    }
}
