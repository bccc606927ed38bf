//! What the build script does for meson's build alone.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::mirrors::{self, probe};
use super::{sources, visibility};

fn root() -> Result<PathBuf, env::VarError> {
    env::var("CARGO_MANIFEST_DIR").map(PathBuf::from)
}

/// The first run: writes the list of symbols, among them those of the `generated` code, and the C
/// that checks the layouts. `symbols.d` tells the build when to do so again.
pub fn write(generated: &[&str], out: &Path) -> Result<(), Box<dyn Error>> {
    let root = root()?;
    let files = sources::with_modules(&root.join("src/capi/mod.rs"))?;
    let texts = files.iter().map(|(_, text)| text.as_str()).chain(generated.iter().copied());
    fs::write(out.join("symbols.rs"), visibility::rust(texts))?;
    fs::write(out.join("probe.c"), probe::source(&mirrors::all(&root)?))?;

    let inputs = files.into_iter().map(|(path, _)| path);
    let inputs = inputs.chain(mirrors::inputs().iter().map(|name| root.join(name)));
    let paths: Vec<_> = inputs.map(|path| path.display().to_string().replace(' ', r"\ ")).collect();
    Ok(fs::write(out.join("symbols.d"), format!("symbols.rs: {}\n", paths.join(" ")))?)
}

/// The second run: reads the layouts from the `object` that the C compiler made of probe.c.
pub fn read_probe(object: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let layouts = probe::read(&mirrors::all(&root()?)?, &fs::read(object)?);
    let missing =
        || format!("{} has no plain data: it must be built without LTO", object.display());
    let (file, layouts) = (out.join("c_layouts.rs"), layouts.ok_or_else(missing)?);
    // A file that keeps its time spares the crate a rebuild when only C flags have changed.
    if fs::read_to_string(&file).ok().as_ref() != Some(&layouts) {
        fs::write(file, layouts)?;
    }
    Ok(())
}
