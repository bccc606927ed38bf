//! `nirlayout diff`.

use std::collections::BTreeMap;
use std::path::Path;

use nirlayout::reflect::diff::{self, ChangeKind};
use nirlayout::types::TypeCache;
use serde::Serialize;

use crate::arguments::Selection;
use crate::input::{Entry, Module};
use crate::output::{Output, path_bytes, path_name};
use crate::report::{Failure, Section};

#[derive(Serialize)]
struct Comparison {
    old: String,
    new: String,
    /// JSON has no string for a path that is not UTF-8.
    #[serde(skip_serializing_if = "Option::is_none")]
    old_bytes: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new_bytes: Option<Vec<u8>>,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Done { same: bool, changes: Vec<Change> },
    Failed(Failure),
}

#[derive(Default, Serialize)]
struct Change {
    /// Only where a module has several.
    entry_point: Option<String>,
    subject: String,
    change: &'static str,
    property: Option<&'static str>,
    old: Option<String>,
    new: Option<String>,
    message: String,
}

impl Change {
    fn new(entry_point: Option<&str>, change: diff::Change) -> Self {
        let place = entry_point.map(|name| format!("`{name}`: ")).unwrap_or_default();
        Self {
            entry_point: entry_point.map(String::from),
            message: format!("{place}{change}"),
            subject: change.subject,
            change: change.kind.name(),
            property: change.property,
            old: change.old,
            new: change.new,
        }
    }

    fn of_entry_point(name: &str, kind: ChangeKind) -> Self {
        let subject = format!("entry point `{name}`");
        Self {
            entry_point: Some(name.into()),
            message: format!("{subject}: {}", kind.name()),
            subject,
            change: kind.name(),
            ..Self::default()
        }
    }
}

/// Entry points are paired by name and stage, unless each module has only one.
fn pairs<'m, 'a>(
    modules: [&'m Module<'a>; 2],
) -> BTreeMap<Option<&'m str>, [Option<&'m Entry<'a>>; 2]> {
    let is_one_each = modules.iter().all(|module| module.entries.len() == 1);
    let mut pairs = BTreeMap::<_, [_; 2]>::new();
    for (side, module) in modules.into_iter().enumerate() {
        for entry in &module.entries {
            let key = (!is_one_each).then_some(entry.full_name.as_str());
            pairs.entry(key).or_default()[side] = Some(entry);
        }
    }
    pairs
}

fn changes(
    paths: [&Path; 2],
    selection: &Selection,
    output: &Output,
) -> Result<Vec<Change>, Failure> {
    let about = |side: usize| {
        move |failure: Failure| {
            Failure::unreadable(format!("{}: {}", path_name(paths[side]), failure.error))
        }
    };
    let types = TypeCache::new();
    let [old, new] =
        [0, 1].map(|side| Module::read(paths[side], selection, &types).map_err(about(side)));
    let modules = [&old?, &new?];
    let mut changes = Vec::new();
    for (name, entries) in pairs(modules) {
        let [Some(old), Some(new)] = entries else {
            let kind = if entries[0].is_some() { ChangeKind::Removed } else { ChangeKind::Added };
            changes.push(Change::of_entry_point(name.unwrap_or_default(), kind));
            continue;
        };
        output.warn(&path_name(paths[0]), &old.warnings);
        output.warn(&path_name(paths[1]), &new.warnings);
        let (old, new) = (old.interface().map_err(about(0))?, new.interface().map_err(about(1))?);
        let found = diff::compare_within([old, new], modules.map(|module| &module.budget));
        modules.iter().try_for_each(|module| module.check_shared_budget())?;
        for change in found? {
            modules[0].budget.charge(2 * name.map_or(0, str::len))?;
            changes.push(Change::new(name, change));
        }
    }
    Ok(changes)
}

pub fn run(paths: [&Path; 2], selection: &Selection, output: &mut Output) {
    let outcome = match changes(paths, selection, output) {
        Ok(changes) => {
            let same = changes.is_empty();
            if !same {
                let heading = format!("from {} to {}", path_name(paths[0]), path_name(paths[1]));
                output.sections(&heading, changes.iter().map(|it| Section::remark(&it.message)));
            }
            output.record_verdict(same);
            Outcome::Done { same, changes }
        }
        Err(failure) => {
            output.fail("diff", &failure);
            Outcome::Failed(failure)
        }
    };
    let [old, new] = paths.map(|path| path.to_string_lossy().into());
    let [old_bytes, new_bytes] = paths.map(path_bytes);
    output.json_item(&Comparison { old, new, old_bytes, new_bytes, outcome });
}
