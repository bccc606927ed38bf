//! The headers in include/ are those that the build script writes.

#![cfg(feature = "headers")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

fn files(root: &Path) -> BTreeMap<PathBuf, String> {
    let (mut found, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                found.insert(
                    path.strip_prefix(root).unwrap().into(),
                    fs::read_to_string(&path).unwrap(),
                );
            }
        }
    }
    found
}

fn generated() -> BTreeMap<PathBuf, String> {
    files(Path::new(concat!(env!("OUT_DIR"), "/include")))
}

#[test]
fn checked_in_headers_are_fresh() {
    let (include, generated) = (Path::new("include"), generated());
    if std::env::var_os("NIRLAYOUT_BLESS").is_some() {
        generated.iter().for_each(|(path, text)| fs::write(include.join(path), text).unwrap());
    }
    let checked_in = files(include);
    let paths = generated.keys().chain(checked_in.keys());
    let stale: Vec<_> =
        paths.filter(|path| generated.get(*path) != checked_in.get(*path)).collect();
    assert!(
        stale.is_empty(),
        "{stale:?} are stale: run NIRLAYOUT_BLESS=1 cargo test --test headers"
    );
}

#[test]
fn every_function_has_a_comment() {
    let mut functions = 0;
    for (path, text) in generated() {
        let lines: Vec<_> = text.lines().collect();
        for [before, line] in lines.array_windows() {
            let is_other = ["typedef", "static", "MESA_", "u_bit_scan"]
                .iter()
                .any(|start| line.starts_with(start));
            if line.starts_with(char::is_alphabetic) && line.contains('(') && !is_other {
                assert!(before.starts_with("// "), "{}: {line}", path.display());
                functions += 1;
            }
        }
    }
    assert!(functions > 300);
}
