//! nirlayout.h: what Mesa lacks.

mod scalar;
mod spirv;
mod validate;
