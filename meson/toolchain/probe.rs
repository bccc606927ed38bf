//! The least that needs the target's `core` and `alloc`, and can be linked with the C compiler's code.

#![no_std]

extern crate alloc;

#[no_mangle]
extern "C" fn nirlayout_probe() {}

#[cfg(hidden_symbols)]
core::arch::global_asm!("");
