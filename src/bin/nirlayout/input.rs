//! From a path to a module, and from a module to its shaders.

use std::cell::Cell;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use nirlayout::reflect::block::{MAX_EXPANDED_SIZE, expanded_size};
use nirlayout::spirv::{self, Interface, Options};
use nirlayout::types::TypeCache;

use crate::arguments::Selection;
use crate::limits::{FILE_BYTES, REREAD_BYTES};
use crate::report::{Failure, name};

const MAGIC: u32 = 0x0723_0203;
const MAGIC_IN_C: &str = "0x07230203";
/// A C header's first word comes within this many bytes.
const PREAMBLE_BYTES: usize = 4096;
const HOW_TO_COMPILE: &str = "Compile GLSL with `glslangValidator -V FILE -o FILE.spv`, \
    HLSL with `-D -e main` as well, and SPIR-V assembly with `spirv-as FILE -o FILE.spv`.";
/// How many entry points an error offers.
const CHOICES: usize = 32;
/// How many of a reading's warnings are shown.
const WARNINGS: usize = 100;
const TOO_MANY_ENTRIES: &str = "the module has too many entry points to show at once";

fn contents(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut source: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    let mut read_up_to = |bytes: &mut Vec<u8>, length: usize| {
        source.by_ref().take((length - bytes.len()) as u64).read_to_end(bytes)
    };

    // What is not a module may never end, so its start decides.
    if read_up_to(&mut bytes, 4)? == 0 {
        return Err(Failure::unreadable("not a SPIR-V module: the file is empty"));
    }
    let mut first_word = None;
    if bytes != MAGIC.to_le_bytes() && bytes != MAGIC.to_be_bytes() {
        if bytes.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace()) {
            read_up_to(&mut bytes, PREAMBLE_BYTES)?;
        }
        first_word = bytes.windows(MAGIC_IN_C.len()).position(|text| text == MAGIC_IN_C.as_bytes());
        if first_word.is_none() {
            let error = spirv::Error::NotSpirv;
            return Err(Failure::unreadable(format!("{error}. {HOW_TO_COMPILE}")));
        }
    }

    read_up_to(&mut bytes, FILE_BYTES + 1)?;
    if bytes.len() > FILE_BYTES {
        return Err(Failure::unreadable(format!("the file is past {} MiB", FILE_BYTES >> 20)));
    }
    match first_word {
        Some(start) => words_in_c(&String::from_utf8_lossy(&bytes[start..])),
        None => Ok(bytes),
    }
}

/// Reads `0x07230203,0x00010000,…` up to a closing brace or the end.
fn words_in_c(text: &str) -> Result<Vec<u8>, Failure> {
    let (list, after) = text.split_once('}').unwrap_or((text, ""));
    if after.contains(MAGIC_IN_C) {
        return Err(Failure::unreadable("this C header holds several modules: give each a file"));
    }
    let mut module = Vec::new();
    for (index, item) in list.trim_end().trim_end_matches(',').split(',').map(str::trim).enumerate()
    {
        let word = item.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let word = word.ok_or_else(|| {
            Failure::unreadable(format!(
                "this looks like a C header of SPIR-V words, but word {index} is not hexadecimal"
            ))
        })?;
        module.extend(word.to_le_bytes());
    }
    Ok(module)
}

/// An entry point to read.
pub struct Entry {
    /// Its name, ready to print.
    pub name: String,
    /// That with its stage, as `--entry` takes it.
    pub full_name: String,
    /// What picks it. A library has no entry point to pick.
    selector: Option<Vec<u8>>,
}

/// A file's module, and what is to be read of it.
pub struct Module<'s> {
    bytes: Vec<u8>,
    selection: &'s Selection,
    /// All of its entry points, unless `--entry` is given. There is at least one.
    pub entries: Vec<Entry>,
    /// What the readings so far have gone through and made.
    read_bytes: Cell<usize>,
}

impl<'s> Module<'s> {
    /// Opens a binary module, or a C header of its words. `-` is standard input.
    pub fn open(path: &Path, selection: &'s Selection) -> Result<Self, Failure> {
        let bytes = contents(path)?;
        let entries = entries(&bytes, selection.entry.as_deref())?;
        Ok(Self { bytes, selection, entries, read_bytes: Cell::new(0) })
    }

    pub fn read<'a>(&self, types: &'a TypeCache, entry: &Entry) -> Result<Interface<'a>, Failure> {
        if self.read_bytes.get() > REREAD_BYTES {
            return Err(Failure::unreadable(format!("{TOO_MANY_ENTRIES}. Give --entry")));
        }
        let mut options = Options::default().specializations(&self.selection.specializations);
        options.entry_point = entry.selector.as_deref();
        let interface = spirv::read_interface(types, &self.bytes, &options)?;

        // A type is made once, however many variables have it.
        let variables = &interface.shader.variables;
        let types = interface.blocks.iter().map(|block| block.ty);
        let types: HashSet<_> = types.chain(variables.iter().map(|variable| variable.ty)).collect();
        let types = types.into_iter().map(|ty| expanded_size(ty).min(MAX_EXPANDED_SIZE));
        let names =
            variables.iter().flat_map(|variable| &variable.name).map(|name| name.count_bytes());
        let sizes = types.chain(names).chain([self.bytes.len(), size_of_val(&variables[..])]);
        self.read_bytes.set(sizes.fold(self.read_bytes.get(), usize::saturating_add));
        Ok(interface)
    }

    /// What a reading left out, and each `--spec` that it had no use for.
    pub fn warnings(&self, interface: &Interface) -> Vec<String> {
        let ids = self.selection.specializations.iter().map(|given| given.id);
        let unknown = ids.filter(|&id| interface.spec_constants.iter().all(|own| own.id != id));
        let unknown = unknown.map(|id| format!("the module has no specialisation constant {id}"));
        let more = interface.warnings.len().checked_sub(WARNINGS).filter(|&more| more != 0);
        let own = interface.warnings.iter().take(WARNINGS).map(ToString::to_string);
        own.chain(more.map(|more| format!("{more} more are not shown"))).chain(unknown).collect()
    }
}

fn entries(module: &[u8], wanted: Option<&str>) -> Result<Vec<Entry>, Failure> {
    let (mut all, mut chosen) = (Vec::new(), Vec::new());
    for (own_name, stage) in spirv::entry_points(module)? {
        let (own_name, stage) = (own_name.as_bytes(), format!(":{}", stage.name()));
        let (selector, full_name) =
            ([own_name, stage.as_bytes()].concat(), name(own_name) + &stage);
        all.push(full_name.clone());
        if wanted.map(str::as_bytes).is_none_or(|wanted| wanted == own_name || wanted == selector) {
            chosen.push(Entry { name: name(own_name), full_name, selector: Some(selector) });
        }
    }
    let problem = match chosen.len() {
        0 if wanted.is_none() => {
            return Ok(vec![Entry {
                name: String::new(),
                full_name: String::new(),
                selector: None,
            }]);
        }
        0 if all.is_empty() => return Err(Failure::unreadable("the module has no entry point")),
        0 => "no such entry point",
        count if count.saturating_mul(module.len()) > REREAD_BYTES => TOO_MANY_ENTRIES,
        _ => return Ok(chosen),
    };
    let more = if all.len() > CHOICES { ", …" } else { "" };
    all.truncate(CHOICES);
    Err(Failure::unreadable(format!("{problem}. Give --entry one of {}{more}", all.join(", "))))
}
