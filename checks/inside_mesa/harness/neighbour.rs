//! Another Rust static library in the same driver, as NVK has. It relies on unwinding.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catches_its_panic() -> bool {
    std::panic::catch_unwind(|| panic!("this panic is meant")).is_err()
}
