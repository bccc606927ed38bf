//! nirlayout.h: what Mesa lacks.

mod pipeline;
mod scalar;
mod spirv;
mod validate;
