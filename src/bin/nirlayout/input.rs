//! From a path to a module, and from a module to its shaders.

use std::ffi::CStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use nirlayout::Budget;
use nirlayout::nir::Stage;
use nirlayout::spirv::{self, Binary, Interface, Options, Reader};
use nirlayout::types::TypeCache;

use crate::arguments::Selection;
use crate::report::{Failure, name};

/// The largest file that is read.
const FILE_BYTES: usize = 64 << 20;
const MAGIC: u32 = 0x0723_0203;
const MAGIC_IN_C: &str = "0x07230203";
/// A C header's first word comes within this many bytes.
const PREAMBLE_BYTES: usize = 4096;
const HOW_TO_COMPILE: &str = "Compile GLSL with `glslangValidator -V FILE -o FILE.spv`, \
    HLSL with `-D -e main -S STAGE` as well, and SPIR-V assembly with `spirv-as FILE -o FILE.spv`.";
/// How many entry points an error offers.
const CHOICES: usize = 32;
/// How many of a reading's warnings are shown.
const WARNINGS: usize = 100;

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
        let cause = || {
            format!(
                "this looks like a C header of SPIR-V words, but word {index} is not hexadecimal"
            )
        };
        module.extend(word.ok_or_else(|| Failure::unreadable(cause()))?.to_le_bytes());
    }
    Ok(module)
}

/// One entry point, or all of a library module.
pub struct Entry<'a> {
    /// Its name, ready to print.
    pub name: String,
    /// That with its stage, as `--entry` takes it.
    pub full_name: String,
    pub interface: Result<Interface<'a>, Failure>,
    /// What the reading left out, and each `--spec` that it had no use for.
    pub warnings: Vec<String>,
}

impl<'a> Entry<'a> {
    pub fn interface(&self) -> Result<&Interface<'a>, Failure> {
        self.interface.as_ref().map_err(Failure::clone)
    }
}

/// What was read of one file.
pub struct Module<'a> {
    /// All of its entry points, unless `--entry` is given. There is at least one.
    pub entries: Vec<Entry<'a>>,
    /// Each `--entry` that picks none of them.
    pub unknown_entries: Vec<String>,
    /// All that is read, checked and listed of the module is charged to this.
    pub budget: Budget,
}

impl<'a> Module<'a> {
    /// Reads a binary module, or a C header of its words. `-` is standard input.
    pub fn read(path: &Path, selection: &Selection, types: &'a TypeCache) -> Result<Self, Failure> {
        let bytes = contents(path)?;
        let (binary, budget) = (Binary::new(&bytes)?, Budget::for_input(bytes.len()));
        let options = Options::default()
            .specializations(&selection.specializations)
            .environment(selection.environment.unwrap_or_default());
        let mut reader = Reader::new(types, &binary, &options, &budget)?;
        let mut entries = Vec::new();
        for (index, name, full_name) in choose(&reader, &selection.entries)? {
            let interface = reader.read(index).map_err(Failure::from);
            let warnings =
                interface.as_ref().map_or(Vec::new(), |interface| warnings(interface, selection));
            let charged =
                budget.charge_rows(warnings.len(), warnings.iter().map(String::len).sum());
            let interface = interface.and_then(|interface| Ok(charged.map(|()| interface)?));
            entries.push(Entry { name, full_name, interface, warnings });
        }
        let unknown_entries = unknown_entries(&reader, &selection.entries);
        drop(reader);
        entries[0].warnings.extend(
            unknown_entries.iter().map(|one| format!("the module has no entry point `{one}`")),
        );
        Ok(Self { entries, unknown_entries, budget })
    }

    /// Fails if several entry points have spent the budget, since none of them alone is at fault.
    pub fn check_shared_budget(&self) -> Result<(), Failure> {
        match self.budget.charge(0) {
            Err(cause) if self.entries.len() > 1 => {
                Err(Failure::unreadable(format!("the module {cause}. Give --entry")))
            }
            _ => Ok(()),
        }
    }
}

/// What the reader left out of an interface.
pub fn reader_warnings(interface: &Interface) -> Vec<String> {
    let more = interface.warnings.len().checked_sub(WARNINGS).filter(|&more| more != 0);
    let own = interface.warnings.iter().take(WARNINGS).map(ToString::to_string);
    own.chain(more.map(|more| format!("{more} more are not shown"))).collect()
}

/// The id of each `--spec` that none of `interfaces` has.
pub fn unknown_constants(interfaces: &[Interface], selection: &Selection) -> Vec<u32> {
    let constants = interfaces.iter().flat_map(|interface| &interface.spec_constants);
    let ids = selection.specializations.iter().map(|given| given.id);
    ids.filter(|&id| constants.clone().all(|own| own.id != id)).collect()
}

/// Each `--entry` that picks no entry point, as it is safe to print.
fn unknown_entries(reader: &Reader, wanted: &[String]) -> Vec<String> {
    let picks_one = |wanted: &str| {
        reader.entry_points().any(|(own_name, stage)| is_wanted(wanted, own_name, stage))
    };
    wanted.iter().filter(|wanted| !picks_one(wanted)).map(|one| name(one.as_bytes())).collect()
}

fn warnings(interface: &Interface, selection: &Selection) -> Vec<String> {
    let unknown = unknown_constants(std::slice::from_ref(interface), selection).into_iter();
    let unknown = unknown.map(|id| format!("the module has no specialisation constant {id}"));
    reader_warnings(interface).into_iter().chain(unknown).collect()
}

/// Whether `--entry` picks an entry point: it is its name, or its name, a colon and its stage.
fn is_wanted(wanted: &str, own_name: &CStr, stage: Stage) -> bool {
    let is_name = |wanted: &str| wanted.trim().as_bytes() == own_name.to_bytes().trim_ascii();
    let is_stage = |given: &str| given.trim().eq_ignore_ascii_case(&stage.name().to_string());
    is_name(wanted)
        || wanted.rsplit_once(':').is_some_and(|(name, given)| is_name(name) && is_stage(given))
}

/// The index, name and full name of each entry point to read. A library has no index.
fn choose(
    reader: &Reader,
    wanted: &[String],
) -> Result<Vec<(Option<usize>, String, String)>, Failure> {
    let (mut all, mut chosen) = (Vec::new(), Vec::new());
    for (index, (own_name, stage)) in reader.entry_points().enumerate() {
        let printed = name(own_name.to_bytes());
        let full_name = format!("{printed}:{}", stage.name());
        if wanted.is_empty() || wanted.iter().any(|wanted| is_wanted(wanted, own_name, stage)) {
            chosen.push((Some(index), printed, full_name.clone()));
        }
        all.push(full_name);
    }
    if all.len() > CHOICES {
        all.splice(CHOICES.., ["…".into()]);
    }
    let all = all.join(", ");
    match wanted.first() {
        _ if !chosen.is_empty() => Ok(chosen),
        None => Ok(vec![Default::default()]),
        Some(_) if all.is_empty() => Err(Failure::unreadable("the module has no entry point")),
        Some(_) => {
            Err(Failure::unreadable(format!("no such entry point. Give --entry one of {all}")))
        }
    }
}
