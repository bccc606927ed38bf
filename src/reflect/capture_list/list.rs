//! What a valid list captures.

use alloc::ffi::CString;
use alloc::vec::Vec;

use crate::nir::{Shader, VariableData, VariableMode};
use crate::types::Type;
use crate::xfb::{Capture, Info, MAX_BUFFERS};

/// One entry of a list, with what `glGetTransformFeedbackVarying` reports of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedVarying<'a> {
    /// The name that the list gave. A Direct3D gap's is empty.
    pub name: CString,
    /// The index of its output in the shader. A skip, a gap and `gl_NextBuffer` have none.
    pub variable: Option<usize>,
    /// What it captures of that output.
    pub ty: Option<Type<'a>>,
    /// The `GLenum` of that type or of its elements, or `GL_NONE`.
    pub gl_type: u32,
    /// How many of `gl_type` it captures, or how many components it skips.
    pub size: u32,
    /// The buffer that it goes to, or that `gl_NextBuffer` ends.
    pub buffer: u32,
    /// The byte in a vertex where it starts.
    pub offset: u32,
}

/// The captures that a list asks of one shader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CaptureList<'a> {
    /// The outputs and varyings, as a gather gives them.
    pub info: Info<'a>,
    /// One for each entry of the list, in its order.
    pub entries: Vec<ListedVarying<'a>>,
    /// Each captured vector with its path, as [`captures`](crate::xfb::captures) gives them.
    pub captures: Vec<Capture<'a>>,
    /// Each buffer's stride in bytes. A buffer with only skips has one, but is not written.
    pub strides: [u32; MAX_BUFFERS],
    /// The shader has `xfb_` qualifiers, so OpenGL ignores the list. `info` has what the
    /// qualifiers capture, and `entries` is empty.
    pub is_overridden: bool,
}

impl CaptureList<'_> {
    /// Records the captures in the shader that they were worked out for, in place of any that it
    /// had: the strides in its `info`, and `is_xfb` and `always_active_io` on the outputs. Linking
    /// then keeps those outputs.
    pub fn apply(&self, shader: &mut Shader) {
        if !self.is_overridden {
            self.mark_outputs(shader);
        }
        let captures = Some(&self.info).filter(|_| self.is_overridden || !self.entries.is_empty());
        // Only Rust calls this, and there a failed allocation ends the program.
        shader.set_driver_captures(captures).expect("memory");
    }

    fn mark_outputs(&self, shader: &mut Shader) {
        shader.variables.iter_mut().for_each(|variable| variable.data.forget_capture());
        for index in self.captured_variables() {
            if let Some(variable) = shader.variables.get_mut(index) {
                variable.data.mark_captured();
            }
        }
        shader.info.xfb_stride = self.word_strides();
        shader.info.has_transform_feedback_varyings = !self.entries.is_empty();
    }

    pub(crate) fn captured_variables(&self) -> impl Iterator<Item = usize> + use<'_> {
        self.entries.iter().filter_map(|entry| entry.variable)
    }

    pub(crate) fn word_strides(&self) -> [u32; MAX_BUFFERS] {
        self.strides.map(|stride| stride / 4)
    }
}

impl VariableData {
    pub(crate) fn forget_capture(&mut self) {
        if self.mode == VariableMode::SHADER_OUT && (self.is_xfb || self.explicit_xfb_buffer) {
            (self.is_xfb, self.always_active_io) = (false, false);
            (self.explicit_xfb_buffer, self.explicit_xfb_stride) = (false, false);
            (self.explicit_offset, self.offset, self.xfb) = (false, 0, Default::default());
        }
    }

    pub(crate) fn mark_captured(&mut self) {
        (self.is_xfb, self.always_active_io) = (true, true);
    }
}
