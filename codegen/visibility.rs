//! Lists the C symbols, so that src/util/sys can hide or export each of them.

use super::{lines, sources};

/// The symbols that `source` gives to C, each as `function NAME` or `data NAME`.
fn symbols(source: &str) -> impl Iterator<Item = String> + use<'_> {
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
        let keyword = words.find(|word| is_wanted && matches!(*word, "fn" | "static"))?;
        Some(format!("{} {}", if keyword == "fn" { "function" } else { "data" }, words.next()?))
    })
}

/// For src/capi/mod.rs.
pub fn rust<'s>(sources: impl Iterator<Item = &'s str>) -> String {
    let list = lines(sources.flat_map(symbols), |symbol| symbol);
    format!("crate::util::sys::set_visibility! {{\n{list}}}\n")
}
