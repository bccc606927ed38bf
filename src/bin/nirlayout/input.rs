//! From a path to a module, and from a module to its shaders.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use nirlayout::nir::Shader;
use nirlayout::spirv;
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

/// Reads a binary module, or a C header of its words. `-` is standard input.
pub fn module(path: &Path) -> Result<Vec<u8>, Failure> {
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
    /// What picks it, unless it is the only one.
    selector: Option<Vec<u8>>,
}

impl Entry {
    pub fn read<'a>(&self, types: &'a TypeCache, module: &[u8]) -> Result<Shader<'a>, Failure> {
        Ok(spirv::read(types, module, self.selector.as_deref())?)
    }
}

/// The entry points that `selection` asks for: all of them, unless it has `--entry`.
pub fn entries(module: &[u8], selection: &Selection) -> Result<Vec<Entry>, Failure> {
    let mut all = Vec::new();
    let mut chosen = Vec::new();
    for (own_name, stage) in spirv::entry_points(module)? {
        let own_name = own_name.as_bytes();
        let selector = [own_name, format!(":{}", stage.name()).as_bytes()].concat();
        all.push(name(&selector));
        let wanted = selection.entry.as_deref().map(str::as_bytes);
        if wanted.is_none_or(|wanted| wanted == own_name || wanted == selector) {
            chosen.push(Entry { name: name(own_name), selector: Some(selector) });
        }
    }
    let problem = match chosen.len() {
        0 if selection.entry.is_none() => {
            return Ok(vec![Entry { name: String::new(), selector: None }]);
        }
        0 if all.is_empty() => return Err(Failure::unreadable("the module has no entry point")),
        0 => "no such entry point",
        count if count.saturating_mul(module.len()) > REREAD_BYTES => {
            "the module has too many entry points to show at once"
        }
        _ => return Ok(chosen),
    };
    let more = if all.len() > CHOICES { ", …" } else { "" };
    all.truncate(CHOICES);
    Err(Failure::unreadable(format!("{problem}. Give --entry one of {}{more}", all.join(", "))))
}
