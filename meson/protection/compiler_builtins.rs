//! Stands in for the crate that rustc links with every `core`. The C toolchain has its functions.

#![feature(compiler_builtins)]
#![compiler_builtins]
#![no_builtins]
#![no_std]
