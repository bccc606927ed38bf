//! Writes the built-in types, the repetitive C functions, the layout checks and the headers.

#[path = "src/abi/mod.rs"]
mod abi;
mod codegen;

use std::path::PathBuf;
use std::{env, fs};

use abi::host::{HOST, TREE_SERIES};
use codegen::{builtins, families, host_checks, structs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let in_mesa = TREE_SERIES.is_some();
    let standalone = cfg!(feature = "c-api") && !in_mesa;
    let small_floats = HOST.small_floats;
    for (name, is_set) in
        [("standalone", standalone), ("in_mesa", in_mesa), ("small_floats", small_floats)]
    {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if is_set {
            println!("cargo::rustc-cfg={name}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let layouts = structs::all(env::var("CARGO_CFG_TARGET_POINTER_WIDTH")?.parse::<usize>()? / 8);
    fs::write(out.join("builtins.rs"), builtins::rust())?;
    fs::write(out.join("families.rs"), families::rust())?;
    fs::write(out.join("struct_checks.rs"), structs::rust_checks(&layouts))?;
    if in_mesa {
        fs::write(out.join("nirlayout_type_checks.h"), host_checks::for_types(&layouts))?;
        fs::write(out.join("nirlayout_xfb_checks.h"), host_checks::for_gather(&layouts))?;
    }
    #[cfg(feature = "headers")]
    if standalone {
        codegen::headers::write(&out)?;
    }
    Ok(())
}
