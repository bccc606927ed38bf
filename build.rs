//! Writes the built-in types, the repetitive C functions, the layout checks and the headers.

#[path = "src/abi/mod.rs"]
mod abi;
mod codegen;

use std::path::PathBuf;
use std::{env, fs};

use codegen::{builtins, families};

/// Cargo runs this, and so does meson, with the same variables set.
fn main() -> Result<(), Box<dyn std::error::Error>> {
    if cfg!(all(feature = "c-api", not(c_library))) {
        println!("cargo::rustc-cfg=standalone");
    }
    if cfg!(not(c_library)) {
        println!("cargo::rerun-if-changed=build.rs");
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    #[cfg(c_library)]
    if let Some(object) = env::args_os().nth(1) {
        return codegen::c_library::read_probe(object.as_ref(), &out);
    }
    let (builtins, families) = (builtins::rust(), families::rust());
    fs::write(out.join("builtins.rs"), &builtins)?;
    fs::write(out.join("families.rs"), &families)?;
    #[cfg(c_library)]
    codegen::c_library::write(&[&builtins, &families], &out)?;
    #[cfg(feature = "headers")]
    codegen::headers::write(&out)?;
    Ok(())
}
