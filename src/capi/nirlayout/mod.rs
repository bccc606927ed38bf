//! nirlayout.h: what Mesa lacks.

mod block;
mod filling;
mod owned;
mod pipeline;
mod scalar;
mod shader_view;
mod spirv;
mod validate;
