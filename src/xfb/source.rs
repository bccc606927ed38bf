//! An output variable, as the gather sees it.

#[cfg(not(in_mesa))]
use crate::nir::{VariableMode, VariableRef};
use crate::types::{Type, TypePtr};
use crate::util::NamePtr;

/// Inside Mesa the adapter fills this in, as `struct nirlayout_source`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Source<'v, 'a> {
    pub(crate) ty: TypePtr<'a>,
    pub(crate) interface_type: TypePtr<'a>,
    pub(crate) name: NamePtr<'v>,
    pub(crate) location: i32,
    pub(crate) component: u32,
    pub(crate) buffer: u32,
    pub(crate) offset: u32,
    pub(crate) stride: u32,
    pub(crate) stream: u32,
    pub(crate) has_offset: bool,
    pub(crate) compact: bool,
}

#[cfg(not(in_mesa))]
impl<'v, 'a> Source<'v, 'a> {
    pub(crate) fn new(variable: VariableRef<'v, 'a>) -> Self {
        let data = variable.data;
        Self {
            ty: Some(variable.ty),
            interface_type: variable.interface_type,
            name: variable.name,
            location: data.location,
            component: data.location_frac,
            buffer: data.xfb.buffer,
            offset: data.offset,
            stride: data.xfb.stride,
            stream: data.stream,
            has_offset: data.explicit_offset,
            compact: data.compact,
        }
    }

    /// The variable, if it is an output with a capture buffer.
    pub(crate) fn captured(variable: VariableRef<'v, 'a>) -> Option<Self> {
        let data = variable.data;
        let is_output = data.mode.contains(VariableMode::SHADER_OUT);
        (is_output && data.explicit_xfb_buffer).then(|| Self::new(variable))
    }
}

impl<'a> Source<'_, 'a> {
    /// The buffers that it is captured to: one, or one for each block in an array (GLSL 4.60, 4.4.2.1).
    pub(crate) fn buffers(&self) -> core::ops::Range<u64> {
        let blocks = self.arrayed_block().and(self.ty).map_or(1, |ty| ty.array_elements().0);
        self.buffer.into()..u64::from(self.buffer) + u64::from(blocks)
    }

    /// The block that it is an array of. Each element goes to the next buffer.
    pub(crate) fn arrayed_block(&self) -> Option<Type<'a>> {
        let block = self.interface_type?;
        (self.ty?.array_parts()?.0 == block).then_some(block)
    }
}
