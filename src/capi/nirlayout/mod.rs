//! nirlayout.h: what Mesa lacks.

mod block;
mod owned;
mod pipeline;
mod scalar;
mod shader_view;
mod spirv;
mod validate;
