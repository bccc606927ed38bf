//! The command line.

use std::cell::RefCell;
use std::collections::HashSet;
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use nirlayout::spirv::Specialization;
use nirlayout::types::LayoutRule;
use nirlayout::xfb::Limits;

use crate::capture_list::ListRequest;
use crate::link::Device;
use crate::output::Format;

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

#[derive(Subcommand)]
pub enum Command {
    /// Show descriptors, push constants, inputs, outputs, constants and execution modes
    Interface {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        json: Json,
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
        /// The host's language
        #[arg(long)]
        lang: HostLanguage,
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
    /// Match each stage's outputs with the next one's inputs
    Link {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        json: Json,
        #[command(flatten)]
        device: Device,
    },
    /// Check outputs, captures and blocks against the rules of Vulkan and GLSL
    Check {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        json: Json,
        #[command(flatten)]
        limits: DeviceLimits,
    },
}

#[derive(Args)]
pub struct Files {
    /// SPIR-V modules, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub selection: Selection,
}

/// What to read of each module.
#[derive(Args)]
pub struct Selection {
    /// Only this entry point, as NAME or NAME:STAGE
    #[arg(long, value_name = "NAME")]
    pub entry: Option<String>,
    /// Give a specialisation constant a number, true, false, or bits after 0x
    #[arg(long = "spec", value_name = "ID=VALUE", value_parser = specialization)]
    pub specializations: Vec<Specialization>,
}

fn specialization(text: &str) -> Result<Specialization, &'static str> {
    let (id, value) = text.split_once('=').ok_or("it has no `=`")?;
    Ok(Specialization::new(
        id.parse().or(Err("ID is not the number in a `constant_id`"))?,
        value.parse().or(Err("VALUE is not a number, `true` or `false`"))?,
    ))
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

/// Which blocks to take, and how to lay them out.
#[derive(Args)]
pub struct BlockChoice {
    /// Only the blocks with this name or instance name
    #[arg(long = "block", value_name = "NAME")]
    pub names: Vec<String>,
    /// Lay the blocks out by this rule, not as they are declared
    #[arg(long, value_parser = rule())]
    pub rule: Option<LayoutRule>,
    /// The names that some block has had.
    #[arg(skip)]
    pub found: RefCell<HashSet<String>>,
}

fn rule() -> impl TypedValueParser<Value = LayoutRule> {
    let rules = || LayoutRule::ALL.iter().copied();
    PossibleValuesParser::new(rules().map(LayoutRule::name))
        .try_map(move |name| rules().find(|rule| rule.name() == name).ok_or("no such rule"))
}

#[derive(Clone, Copy, ValueEnum)]
pub enum HostLanguage {
    /// A header for C11 and C++
    C,
    /// Items for Rust 1.77 or later
    Rust,
}

#[derive(Args)]
#[command(next_help_heading = "Device limits, checked only if given")]
pub struct DeviceLimits {
    /// maxTransformFeedbackBuffers
    #[arg(long, value_name = "COUNT")]
    max_buffers: Option<NonZeroU32>,
    /// maxTransformFeedbackStreams
    #[arg(long, value_name = "COUNT")]
    max_streams: Option<NonZeroU32>,
    /// maxTransformFeedbackStreamDataSize
    #[arg(long, value_name = "BYTES")]
    max_stream_data_size: Option<NonZeroU32>,
    /// maxTransformFeedbackBufferDataSize
    #[arg(long, value_name = "BYTES")]
    max_buffer_data_size: Option<NonZeroU32>,
    /// maxTransformFeedbackBufferDataStride
    #[arg(long, value_name = "BYTES")]
    max_buffer_data_stride: Option<NonZeroU32>,
    /// gl_MaxTransformFeedbackInterleavedComponents
    #[arg(long, value_name = "COUNT")]
    max_interleaved_components: Option<NonZeroU32>,
}

impl DeviceLimits {
    pub fn limits(&self) -> Limits {
        let given = |limit: Option<NonZeroU32>| limit.map_or(0, NonZeroU32::get);
        Limits::default()
            .with_max_buffers(given(self.max_buffers))
            .with_max_streams(given(self.max_streams))
            .with_max_stream_data_size(given(self.max_stream_data_size))
            .with_max_buffer_data_size(given(self.max_buffer_data_size))
            .with_max_buffer_data_stride(given(self.max_buffer_data_stride))
            .with_max_interleaved_components(given(self.max_interleaved_components))
    }
}
