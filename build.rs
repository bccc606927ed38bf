//! Writes the built-in types, the repetitive C functions, the layout checks and the headers.

#[path = "src/abi/mod.rs"]
mod abi;
mod codegen;

use std::path::PathBuf;
use std::{env, fs};

use codegen::{builtins, families, host_checks, structs};

/// Cargo runs this, and so does meson, with the same variables set.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    if cfg!(all(feature = "c-api", not(in_mesa), not(c_library))) {
        println!("cargo::rustc-cfg=standalone");
    }
    if cfg!(not(c_library)) {
        println!("cargo::rerun-if-changed=build.rs");
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let layouts = structs::all(env::var("CARGO_CFG_TARGET_POINTER_WIDTH")?.parse::<usize>()? / 8);
    let (builtins, families) = (builtins::rust(), families::rust());
    fs::write(out.join("builtins.rs"), &builtins)?;
    fs::write(out.join("families.rs"), &families)?;
    fs::write(out.join("struct_checks.rs"), structs::rust_checks(&layouts))?;
    if cfg!(in_mesa) {
        fs::write(out.join("nirlayout_type_checks.h"), host_checks::for_types(&layouts))?;
        fs::write(out.join("nirlayout_xfb_checks.h"), host_checks::for_gather(&layouts))?;
    }
    #[cfg(c_library)]
    codegen::visibility::write(
        env::var("CARGO_MANIFEST_DIR")?.as_ref(),
        &[&builtins, &families],
        &out,
    )?;
    #[cfg(feature = "headers")]
    codegen::headers::write(&out)?;
    Ok(())
}
