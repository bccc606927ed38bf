//! nirlayout.h: what Mesa lacks.

mod accessors;
mod block;
mod options;
mod owned;
mod pipeline;
mod scalar;
mod shader_view;
mod spirv;
mod validate;
