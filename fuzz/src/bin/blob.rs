//! The blob decoder, and every type that is derived from what it gives.

#![no_main]

use nirlayout::types::{LayoutRule, TypeCache};

libfuzzer_sys::fuzz_target!(|blob: &[u8]| {
    let types = TypeCache::new();
    let Ok(Some(ty)) = types.decode(blob) else { return };
    assert_eq!(types.decode(&ty.encode().unwrap()), Ok(Some(ty)));
    let bare = ty.bare().unwrap();
    assert_eq!(bare.component_slots(), ty.component_slots());
    std::hint::black_box((
        ty.equals_without_precision(bare),
        ty.mesa_explicit_std140(true).ok(),
        ty.mesa_explicit_std430(false).ok(),
    ));
    for rule in [LayoutRule::Std140, LayoutRule::Std430, LayoutRule::Scalar, LayoutRule::OpenCl] {
        if let Ok((laid_out, _)) = ty.lay_out(rule, false) {
            assert_eq!(laid_out.locations(), ty.locations());
        }
    }
});
