//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use nirlayout::reflect::block::Language;
use nirlayout::reflect::layout::LayoutOptions;
use nirlayout::spirv::{Environment, SpecValue, Specialization};

use crate::block_choice::BlockChoice;
use crate::capture_list::ListRequest;
use crate::check::DeviceLimits;
use crate::link::Device;
use crate::output::Format;
use crate::stages::StageFiles;

const APIS: [(&str, Environment); 3] = [
    ("vulkan", Environment::Vulkan),
    ("opengl", Environment::OpenGl),
    ("opencl", Environment::OpenCl),
];

/// Shows, checks and compares what SPIR-V shaders ask of their host.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 if all is well, 1 for a violation or a difference, 2 if a file or a block cannot be read."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

impl Arguments {
    /// Parses a command line, or exits. In every option's value, spaces around each item and the
    /// letter case of a keyword make no difference.
    pub fn from_words(words: impl IntoIterator<Item = OsString>) -> Self {
        let command = Self::command();
        let mut words = Vec::from_iter(words);
        if let Some(subcommand) = words.get(1).and_then(|name| command.find_subcommand(name)) {
            trim_values(subcommand, &mut words);
        }
        Self::from_arg_matches(&command.get_matches_from(words))
            .unwrap_or_else(|error| error.exit())
    }
}

/// The keyword of `option` that has the letters and digits of `value`, if there is one.
fn keyword_for(option: &Arg, value: &str) -> Option<String> {
    let letters = |text: &str| text.replace([' ', '\t', '-', '_'], "").to_lowercase();
    let keywords = option.get_possible_values();
    let mut names = keywords.iter().map(|keyword| keyword.get_name());
    names.find(|name| letters(name) == letters(value.trim())).map(String::from)
}

/// Tidies the values in `--option VALUE` and `--option=VALUE`. Paths stay as they are.
fn trim_values(command: &clap::Command, words: &mut [OsString]) {
    let option = |word: &str| {
        let mut options =
            command.get_arguments().filter(|option| option.get_action().takes_values());
        options.find(|option| {
            option.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long))
        })
    };
    let trimmed = |option: &Arg, value: &str| match option.get_value_delimiter() {
        Some(delimiter) => {
            Vec::from_iter(value.split(delimiter).map(str::trim)).join(&delimiter.to_string())
        }
        None => keyword_for(option, value).unwrap_or(value.trim().into()),
    };
    let mut pending = None;
    for word in words.iter_mut().take_while(|word| *word != "--") {
        let (owner, text) = (pending.take(), word.to_string_lossy());
        let joined =
            text.split_once('=').and_then(|(name, value)| Some((name, option(name)?, value)));
        match (owner, joined) {
            (Some(owner), _) => *word = trimmed(owner, &text).into(),
            (None, Some((name, owner, value))) => {
                *word = format!("{name}={}", trimmed(owner, value)).into()
            }
            (None, None) => pending = option(&text),
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Show descriptors, push constants, inputs, outputs, constants and execution modes
    Interface {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        json: Json,
        /// Also show the fields of Mesa's shader_info, with each mask as the numbers of its bits
        #[arg(long)]
        info: bool,
    },
    /// Show the layout of each block
    Blocks {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        choice: BlockChoice,
    },
    /// Print a host's type for each block, with assertions of its offsets
    Struct {
        /// The host's language: a header for C11 and C++, or items for Rust 1.77 or later
        #[arg(long, value_parser = keyword([("c", Language::C), ("rust", Language::Rust)]))]
        lang: Language,
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        choice: BlockChoice,
    },
    /// Say what a host would have to change, from one module to another
    Diff {
        /// The module that the host was written for
        old: PathBuf,
        /// The module that it is to use
        new: PathBuf,
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        json: Json,
    },
    /// Show what is captured to each buffer, and where
    Xfb {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        list: ListRequest,
    },
    /// Check that the stages of a graphics or ray-tracing pipeline fit together
    Link {
        #[command(flatten)]
        stages: StageFiles,
        /// Make a rule's errors notes. Give what an error has in brackets, or the number that ends it
        #[arg(long = "allow", value_name = "RULE")]
        allowed_rules: Vec<String>,
        #[command(flatten)]
        mutable: Mutable,
        #[command(flatten)]
        device: Device,
    },
    /// Merge the descriptors, push constants and vertex inputs of any stages into one layout
    Layout {
        #[command(flatten)]
        stages: StageFiles,
        /// Also take the descriptors and push constants that a shader declares and does not use
        #[arg(long)]
        include_unused: bool,
        #[command(flatten)]
        mutable: Mutable,
    },
    /// Check inputs, outputs, captures, bindings and blocks against the rules of Vulkan and GLSL
    Check {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        json: Json,
        #[command(flatten)]
        mutable: Mutable,
        #[command(flatten)]
        limits: DeviceLimits,
    },
}

impl Command {
    pub fn format(&self) -> Format {
        use Command::*;
        match self {
            Blocks { drawing, .. } | Xfb { drawing, .. } => drawing.format(),
            Interface { json, .. } | Diff { json, .. } | Check { json, .. } => json.format(),
            Link { stages, .. } | Layout { stages, .. } => stages.json.format(),
            Struct { .. } => Format::Text,
        }
    }
}

#[derive(Args)]
pub struct Files {
    /// SPIR-V modules, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args)]
pub struct Mutable {
    /// Let descriptors of several types share a binding, as VK_EXT_mutable_descriptor_type does
    #[arg(long = "mutable")]
    pub is_allowed: bool,
}

impl Mutable {
    pub fn layout_options(&self) -> LayoutOptions {
        let mut options = LayoutOptions::default();
        options.allows_mutable = self.is_allowed;
        options
    }
}

/// What to read of each module.
#[derive(Args)]
pub struct Selection {
    /// Only this entry point, as NAME or NAME:STAGE. Repeat it for several
    #[arg(long = "entry", value_name = "NAME")]
    pub entries: Vec<String>,
    /// Give a specialisation constant a number, true, false, or bits after 0x
    #[arg(long = "spec", value_name = "ID=VALUE", value_parser = specialization)]
    pub specializations: Vec<Specialization>,
    /// The API that the modules are for, if it is not to be told from what they declare
    #[arg(long, value_name = "API", value_parser = keyword(APIS))]
    pub environment: Option<Environment>,
}

/// Parses one of `choices` by its name.
pub fn keyword<T: Copy + Send + Sync + 'static>(
    choices: impl Into<Vec<(&'static str, T)>>,
) -> impl TypedValueParser<Value = T> {
    let choices = choices.into();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0)).try_map(move |given| {
        let found = choices.iter().find(|choice| choice.0 == given);
        found.map(|choice| choice.1).ok_or("no such choice")
    })
}

fn specialization(text: &str) -> Result<Specialization, &'static str> {
    let (id, value) = text.split_once('=').ok_or("it has no `=`")?;
    let id = id.trim().parse().or(Err("ID is not the number in a `constant_id`"))?;
    let value = value.trim().to_lowercase();
    // A literal that is copied from a shader may end in its type, as `2.5f` and `3u` do.
    let suffix: &[char] = if value.starts_with("0x") { &['l', 'u'] } else { &['f', 'h', 'l', 'u'] };
    match value.parse().or_else(|_| value.trim_end_matches(suffix).parse()) {
        Ok(SpecValue::Float(number)) if number.is_infinite() && !value.contains("inf") => {
            Err("VALUE is too large for a `double`")
        }
        Ok(value) => Ok(Specialization::new(id, value)),
        Err(_) => Err("VALUE is not a number, `true` or `false`"),
    }
}

#[derive(Args)]
pub struct Json {
    /// Print JSON: an array of objects
    #[arg(long)]
    json: bool,
}

impl Json {
    pub fn format(&self) -> Format {
        if self.json { Format::Json } else { Format::Text }
    }
}

#[derive(Args)]
pub struct Drawing {
    #[command(flatten)]
    json: Json,
    /// Print the byte maps as one SVG picture
    #[arg(long, conflicts_with = "json")]
    svg: bool,
    /// Leave the byte maps out
    #[arg(long, conflicts_with = "svg")]
    no_map: bool,
}

impl Drawing {
    pub fn format(&self) -> Format {
        match self.json.format() {
            Format::Text if self.svg => Format::Svg,
            Format::Text if self.no_map => Format::TextWithoutMaps,
            format => format,
        }
    }
}
