//! A borrowed view of a C shader, for the safe code that validates and links.

use alloc::vec::Vec;
use core::ptr::{NonNull, null};

use crate::capi::nir::{CShader, CVariable, variables};
use crate::capi::refusal::required;
use crate::nir::io::ShaderRef;
use crate::nir::{ShaderInfo, VariableRef};
use crate::types::TypeError;
use crate::util::fallible::TryPush;

/// A shader's variables by index, both as safe views and as the pointers that C has.
pub(super) struct ShaderView<'s> {
    shader: &'s CShader,
    views: Vec<VariableRef<'s, 'static>>,
    pointers: Vec<NonNull<CVariable>>,
}

impl<'s> ShaderView<'s> {
    /// # Safety
    /// `shader` is NULL or live. Nothing changes it or its variables while the view is used.
    pub(super) unsafe fn new(shader: *const CShader) -> Result<Self, TypeError> {
        // SAFETY: the caller keeps the shader, and so the variables in its list, live and unchanged.
        unsafe {
            let head = required(shader.as_ref(), "the shader")?;
            let pointers = Vec::try_from_iter(variables(shader, u32::MAX))?;
            let views = Vec::try_from_iter(pointers.iter().map(|pointer| pointer.as_ref().view()))?;
            Ok(Self { shader: head, views, pointers })
        }
    }

    pub(super) fn get(&self) -> ShaderRef<'_, 'static> {
        ShaderRef {
            stage: self.shader.stage(),
            has_xfb_mode: self.shader.info.has_transform_feedback_varyings,
            variables: &self.views,
        }
    }

    /// Fails with the name of a field that holds no value of its enum.
    pub(super) fn info(&self) -> Result<ShaderInfo, &'static str> {
        self.shader.info.to_rust()
    }

    pub(super) fn shader(&self) -> *const CShader {
        self.shader
    }

    /// The variable with that index, or NULL for none.
    pub(super) fn pointer(&self, index: Option<usize>) -> *const CVariable {
        index.map_or(null(), |index| self.pointers[index].as_ptr())
    }

    /// Ends the view, so that the variables can be changed.
    pub(super) fn into_pointers(self) -> Vec<NonNull<CVariable>> {
        self.pointers
    }
}
