//! The command line.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use nirlayout::types::LayoutRule;
use nirlayout::xfb::Limits;
use serde::Serialize;

use crate::output::Format;

/// Shows a SPIR-V shader's transform-feedback captures and block layouts, and checks its captures.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 if all is well, 1 if `check` finds a violation or captures are too large, 2 if a file cannot be read."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show what is captured to each buffer, and where
    Xfb {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Show the layout of each uniform, storage and push-constant block
    Blocks {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        drawing: Drawing,
        /// Lay the blocks out by this rule, not as they are declared
        #[arg(long)]
        rule: Option<NamedRule>,
    },
    /// Check the captures against the rules of Vulkan and GLSL
    Check {
        #[command(flatten)]
        inputs: Inputs,
        #[command(flatten)]
        limits: DeviceLimits,
    },
}

#[derive(Args)]
pub struct Inputs {
    /// SPIR-V modules, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub selection: Selection,
    /// Print JSON: an array with an object for each file
    #[arg(long)]
    pub json: bool,
}

impl Inputs {
    pub fn format(&self) -> Format {
        if self.json { Format::Json } else { Format::Text }
    }
}

/// What to read of each module.
#[derive(Args)]
pub struct Selection {
    /// Only this entry point, as NAME or NAME:STAGE
    #[arg(long, value_name = "NAME")]
    pub entry: Option<String>,
}

#[derive(Args)]
pub struct Drawing {
    /// Print the byte maps as one SVG picture
    #[arg(long, conflicts_with = "json")]
    svg: bool,
}

impl Drawing {
    pub fn format(&self, inputs: &Inputs) -> Format {
        if self.svg { Format::Svg } else { inputs.format() }
    }
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NamedRule {
    Std140,
    Std430,
    Scalar,
    Opencl,
}

impl NamedRule {
    pub fn rule(self) -> LayoutRule {
        match self {
            Self::Std140 => LayoutRule::Std140,
            Self::Std430 => LayoutRule::Std430,
            Self::Scalar => LayoutRule::Scalar,
            Self::Opencl => LayoutRule::OpenCl,
        }
    }

    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }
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
