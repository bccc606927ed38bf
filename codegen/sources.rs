//! The source files of a module, found as the compiler finds them.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Whether the attribute on this line leaves its item out of the stand-alone build. Only the conditions that
/// choose between the faces and features of the C library are understood.
pub fn is_left_out(line: &str) -> bool {
    match line.trim() {
        "#[cfg(all(standalone, not(mesa_util)))]" => cfg!(mesa_util),
        "#[cfg(mesa_util)]" => cfg!(not(mesa_util)),
        "#[cfg(in_mesa)]" | "#[cfg(mesa_assertions)]" => true,
        r#"#[cfg(feature = "spirv")]"# => cfg!(all(c_library, not(feature = "spirv"))),
        _ => false,
    }
}

/// `file` and those of the modules in it, each with its text.
pub fn with_modules(file: &Path) -> io::Result<Vec<(PathBuf, String)>> {
    let text = fs::read_to_string(file)?;
    let folder = match file.ends_with("mod.rs") {
        true => file.with_file_name(""),
        false => file.with_extension(""),
    };
    let mut found = vec![(file.to_owned(), text.clone())];
    for (line, before) in text.lines().skip(1).zip(text.lines()) {
        let declared = line.split_once("mod ").filter(|_| line.starts_with(['m', 'p']));
        if let Some(name) = declared.and_then(|(_, rest)| rest.strip_suffix(';')) {
            let flat = folder.join(name).with_extension("rs");
            if !is_left_out(before) {
                let nested = folder.join(name).join("mod.rs");
                found.extend(with_modules(if flat.exists() { &flat } else { &nested })?);
            }
        }
    }
    Ok(found)
}
