//! Hides the API from the users of a driver. Stable Rust has no attribute for that, but it passes
//! directives to the assembler.

use std::path::Path;
use std::{fs, io};

use super::{lines, sources};

/// The names that `source` gives to C.
fn symbols(source: &str) -> impl Iterator<Item = &str> {
    let (mut is_exported, mut is_left_out) = (false, false);
    source.lines().map(str::trim).filter_map(move |line| {
        if line.starts_with(['#', '/']) {
            is_exported |= line.starts_with('#') && line.contains("no_mangle");
            is_left_out |= sources::is_left_out(line);
            return None;
        }
        let is_wanted = is_exported && !is_left_out;
        (is_exported, is_left_out) = (false, false);
        let mut words = line.split([' ', '(', ':', '<']);
        words.find(|word| is_wanted && matches!(*word, "fn" | "static")).and_then(|_| words.next())
    })
}

/// Writes `hidden.s` for the C layer under `root` and for the `generated` code, and `hidden.d`, which
/// tells the build when to do so again.
pub fn write(root: &Path, generated: &[&str], out: &Path) -> io::Result<()> {
    let files = sources::with_modules(&root.join("src/capi/mod.rs"))?;
    let texts = files.iter().map(|(_, text)| text.as_str()).chain(generated.iter().copied());
    fs::write(
        out.join("hidden.s"),
        lines(texts.flat_map(symbols), |name| format!(".hidden {name}")),
    )?;

    let paths = files.iter().map(|(path, _)| path.display().to_string().replace(' ', r"\ "));
    fs::write(out.join("hidden.d"), format!("hidden.s: {}\n", paths.collect::<Vec<_>>().join(" ")))
}
