//! Capture lists, linking stages, and pipeline layouts.

mod capture_list;
#[cfg(feature = "spirv")]
mod interfaces;
mod layout;
mod link;

#[cfg(feature = "spirv")]
pub(super) use interfaces::cores;

use alloc::vec::Vec;

use super::shader_view::ShaderView;
use crate::capi::nir::CShader;
use crate::capi::refusal::report;
use crate::util::fallible::TryPush;

/// A call has failed. Converting an error to this leaves its message for nirlayout_take_error.
pub(super) struct Refused;

impl Refused {
    #[cfg(not(feature = "spirv"))]
    pub(super) fn without_reader<T>(_arguments: impl Sized) -> Result<T, Self> {
        Err(Self::because("this build of nirlayout has no SPIR-V reader"))
    }

    pub(super) fn because(cause: impl core::fmt::Display) -> Self {
        report(&cause);
        Self
    }
}

impl<Cause: core::error::Error> From<Cause> for Refused {
    fn from(cause: Cause) -> Self {
        Self::because(cause)
    }
}

/// # Safety
/// Each shader is NULL or live. Nothing changes it or its variables while its view is used.
unsafe fn view_all<'s>(shaders: &[*const CShader]) -> Result<Vec<ShaderView<'s>>, Refused> {
    let mut views = Vec::new();
    for &shader in shaders {
        // SAFETY: the caller keeps each shader live and unchanged.
        views.try_push(unsafe { ShaderView::new(shader) }?)?;
    }
    Ok(views)
}
