//! The gather and the validator, on shaders with values at and past every limit.

#![no_main]

#[allow(dead_code, reason = "the property tests use the rest")]
#[path = "../../../tests/support/generate.rs"]
mod generate;

use generate::{Draw, Kind};
use nirlayout::types::TypeCache;
use nirlayout::xfb;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let types = TypeCache::new();
    let shader = Draw(arbitrary::Unstructured::new(bytes), Kind::Wild).shader(&types);
    let diagnostics = xfb::validate(&shader, &xfb::Limits::default()).unwrap();
    match xfb::gather(&shader) {
        Err(_) => assert!(!diagnostics.is_empty()),
        Ok(None) => {}
        Ok(Some(info)) => {
            assert!(info.outputs().is_sorted_by_key(|output| output.offset));
            match xfb::captures(&shader) {
                Ok(captures) => {
                    let captured: u32 = captures.iter().map(|capture| 4 * capture.components).sum();
                    assert_eq!(captured, info.outputs().iter().map(xfb::Output::size).sum());
                }
                // The list has a budget, which even parts that capture nothing can spend.
                Err(error) => {
                    assert!(matches!(error.cause(), xfb::Refusal::OverBudget(_)), "{error}");
                    assert!(!diagnostics.is_empty());
                }
            }
        }
    }
});
