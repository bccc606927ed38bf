//! Queries about one input or output: its location, its built-in, its block and its use.

use core::ffi::CStr;

use crate::abi::interface_enums::Environment;
use crate::nir::{Origin, Stage, Usage, VariableRef, XfbDecorations, varying_slot};
use crate::types::{BaseType, Type};

/// SPIR-V's `CullDistance` and `CullDistancePerViewNV`.
const CULL_DISTANCES: [u32; 2] = [4, 5278];

impl<'v, 'a: 'v> VariableRef<'v, 'a> {
    /// Where a user-defined variable starts, as the shader writes it.
    pub(crate) fn first_location(&self, stage: Stage) -> Option<u32> {
        let first_member = self.unsplit_member(self.ty.without_arrays(), 0);
        first_member.and_then(|own| own.location).or(self.data.user_location(stage))
    }

    /// SPIR-V's number for the built-in that it is.
    pub(crate) fn builtin(&self) -> Option<u32> {
        let own = self.origin.block.and(self.members.first()).and_then(|own| own.builtin);
        own.or(self.origin.variable.builtin)
    }

    /// A built-in varying's own slot. A cull distance has its own even when it has been moved in
    /// behind the clip distances.
    pub(crate) fn builtin_slot(&self) -> Option<i32> {
        let is_cull = match self.builtin() {
            Some(builtin) => CULL_DISTANCES.contains(&builtin),
            None => self.is_named_cull_distance(),
        };
        let slot = if is_cull { varying_slot::CULL_DIST0 } else { self.data.location };
        (0..varying_slot::VAR0).contains(&slot).then_some(slot)
    }

    /// A hand-made cull distance is known only by its name.
    fn is_named_cull_distance(&self) -> bool {
        self.data.compact && self.name() == c"gl_CullDistance"
    }

    /// The origin that says as much without the variable's name.
    pub(crate) fn nameless_origin(&self) -> Origin {
        let mut origin = *self.origin;
        if !self.is_from_module() && self.is_named_cull_distance() {
            origin.variable.builtin = Some(CULL_DISTANCES[0]);
        }
        origin
    }

    /// The decorations on a member of `record`, if that is the variable's own block or struct.
    pub(crate) fn unsplit_member(&self, record: Type, index: usize) -> Option<XfbDecorations> {
        let is_own = self.origin.block.is_none() && record == self.ty.without_arrays();
        self.members.get(index).copied().filter(|_| is_own)
    }

    /// The block that the variable is an array of. A member that was split from a per-vertex block
    /// is an array of its `interface_type` too, but is no block.
    pub(crate) fn arrayed_block(&self) -> Option<Type<'a>> {
        let block = self.interface_type.filter(|_| self.origin.block.is_none())?;
        (self.ty.is_array() && self.ty.without_arrays() == block).then_some(block)
    }

    /// The capture offset of a member of the variable's block. Without the `Xfb` execution mode, a
    /// module's offsets are only in its decorations, and a hand-made block's are only in its type.
    pub(crate) fn member_offset(&self, member: usize) -> Option<u32> {
        match self.members.get(member) {
            Some(own) => own.offset,
            None => self.ty.without_arrays().fields().get(member)?.offset.try_into().ok(),
        }
    }

    /// Whether the variable is a block that was not split, or an array of them. Without the `Xfb`
    /// mode, a module's output has lost the block's layout, and its type is a struct.
    pub(crate) fn is_whole_block(&self) -> bool {
        let block = self.ty.without_arrays();
        let is_interface = self.origin.block.is_none() && self.interface_type == Some(block);
        block.base() == BaseType::Interface || is_interface && block.is_record()
    }

    /// The block that the variable was split from, and its name there. One that was split by hand
    /// is as Mesa's GLSL compiler leaves it: `from_named_ifc_block`, under the member's name.
    pub(crate) fn block_and_member(&self) -> Option<(Type<'a>, &'v CStr)> {
        if let Some(block) = self.block_type.filter(|_| self.origin.is_member_named) {
            return Some((block, block.fields().get(self.origin.member as usize)?.name()));
        }
        let is_block = |ty: Type| ty.base() == BaseType::Interface;
        let is_member = self.data.from_named_ifc_block && !is_block(self.ty.without_arrays());
        Some((self.interface_type.filter(|&ty| is_member && is_block(ty))?, self.name()))
    }

    /// Whether it was read from a module, so that its use is known.
    pub(crate) fn is_from_module(&self) -> bool {
        self.origin.environment != Environment::Detect
    }

    pub(crate) fn is_read(&self) -> bool {
        self.origin.usage.contains(Usage::READ)
    }

    pub(crate) fn is_written(&self) -> bool {
        self.origin.usage.contains(Usage::WRITTEN)
    }

    pub(crate) fn is_accessed(&self) -> bool {
        self.is_read() || self.is_written()
    }

    /// Whether an output has a capture buffer, and it or a member of its blocks has an offset.
    pub(crate) fn may_be_captured(&self) -> bool {
        let is_block_array = self.ty.is_array() && self.is_whole_block();
        let members = if is_block_array { self.ty.without_arrays().fields() } else { &[] };
        self.data.explicit_xfb_buffer
            && (self.data.explicit_offset || members.iter().any(|member| member.offset >= 0))
    }

    /// Whether an output matters even if the next stage ignores it: it is captured, the driver
    /// wants it kept, or other invocations read it back.
    pub(crate) fn has_other_reader(&self, stage: Stage) -> bool {
        let data = self.data;
        // Compilers give a buffer to outputs that are not captured, and the reader then sets the flag.
        self.may_be_captured()
            || data.always_active_io && !data.explicit_xfb_buffer
            || data.is_xfb
            || matches!(stage, Stage::TessControl | Stage::Mesh) && self.is_read()
    }
}
