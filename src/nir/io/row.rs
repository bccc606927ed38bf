//! One row of an interface: a variable, or a member or element of one.

use super::{IndexedVariable, Leaf};
use crate::nir::{Stage, XfbDecorations};
use crate::types::Type;

/// An input or output for one vertex, or a member or array element within one.
#[derive(Clone, Copy)]
pub(crate) struct Row<'v, 'a> {
    /// The variable, which also has the row's built-in, qualifiers and use.
    pub(crate) owner: IndexedVariable<'v, 'a>,
    /// The row that it is a member or element of, and its index within that.
    pub(crate) parent: Option<(usize, u32)>,
    pub(crate) ty: Type<'a>,
    /// Its first location, as the shader writes it. A built-in has none.
    pub(crate) location: Option<u32>,
    /// Its first `gl_varying_slot`, or the like, unless the variable has not been given one.
    pub(crate) slot: Option<u32>,
    pub(crate) component: u32,
    /// Set for an output, and in place of an array of blocks, for each member of each block.
    pub(crate) xfb: Option<XfbQualifiers>,
    /// The buffer and the byte offset where a gather puts it.
    pub(crate) captured_at: Option<(u32, u32)>,
}

/// The capture qualifiers that apply to an output, or to one member of a block.
#[derive(Clone, Copy)]
pub(crate) struct XfbQualifiers {
    pub(crate) block: Option<Block>,
    pub(crate) buffer: Option<u32>,
    pub(crate) offset: Option<u32>,
    pub(crate) stride: Option<u32>,
    pub(crate) stream: u32,
    /// The decorations on the member itself. Mesa lets those on its block overrule them.
    pub(crate) own: XfbDecorations,
}

/// Tells the members of one block from those of another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Block {
    /// A block whose members became variables, by its id in the module.
    Split(u32),
    /// An element of an array of blocks, counted through all the array's dimensions.
    Element { variable: usize, index: u32 },
}

impl<'v, 'a> Row<'v, 'a> {
    /// The row of a whole variable.
    pub(crate) fn of_variable(owner: IndexedVariable<'v, 'a>, stage: Stage) -> Self {
        let (variable, data) = (owner.variable, owner.variable.data);
        let is_whole = variable.arrayed_block().is_none();
        let is_captured = is_whole && data.explicit_xfb_buffer && data.explicit_offset;
        Self {
            owner,
            parent: None,
            ty: data.unarrayed(variable.ty, stage),
            location: variable.first_location(stage),
            slot: data.location.try_into().ok(),
            component: data.location_frac,
            xfb: is_whole.then(|| XfbQualifiers::of_variable(owner)),
            captured_at: is_captured.then_some((data.xfb.buffer, data.offset)),
        }
    }

    /// Whether it is a scalar, vector or matrix, an array of those, or a compact array. Other rows
    /// have children.
    pub(crate) fn is_leaf(&self) -> bool {
        let (variable, element) = (self.owner.variable, self.ty.without_arrays());
        // A gather takes a compact array whole whatever it holds, unless it is an array of blocks.
        let is_compact = variable.data.compact && self.ty.is_array();
        !element.is_record() || is_compact && variable.arrayed_block() != Some(element)
    }

    /// The leaf at its location, if it is one and has one.
    pub(crate) fn leaf_at_location(&self) -> Option<Leaf<'a>> {
        self.leaf_at(self.location?)
    }

    /// The leaf at its slot, if it is one and has one.
    pub(crate) fn leaf_at_slot(&self) -> Option<Leaf<'a>> {
        self.leaf_at(self.slot?)
    }

    pub(super) fn leaf_at(&self, location: u32) -> Option<Leaf<'a>> {
        let (ty, component, compact) = (self.ty, self.component, self.owner.variable.data.compact);
        self.is_leaf().then_some(Leaf { ty, location, component, compact })
    }
}

impl XfbQualifiers {
    pub(crate) fn of_variable(IndexedVariable { variable, .. }: IndexedVariable) -> Self {
        let (data, block) = (variable.data, variable.origin.block);
        Self {
            block: block.map(Block::Split),
            buffer: data.explicit_xfb_buffer.then_some(data.xfb.buffer),
            offset: data.explicit_offset.then_some(data.offset),
            stride: (data.explicit_xfb_stride || data.xfb.stride != 0).then_some(data.xfb.stride),
            stream: data.stream,
            own: block.and(variable.members.first()).copied().unwrap_or_default(),
        }
    }

    /// Those of one member in block `index` of an array, which goes to the array's buffer plus
    /// `index` (GLSL 4.60, section 4.4.2.1).
    pub(super) fn of_member(array: IndexedVariable, index: u32, member: usize) -> Self {
        let whole = Self::of_variable(array);
        let own = array.variable.members.get(member).copied().unwrap_or_default();
        let shifted = |buffer: Option<u32>| Some(buffer?.saturating_add(index));
        Self {
            block: Some(Block::Element { variable: array.index, index }),
            buffer: shifted(whole.buffer.or(own.buffer)),
            offset: array.variable.member_offset(member),
            stride: whole.stride.or(own.stride),
            stream: array.variable.origin.variable.stream.or(own.stream).unwrap_or(whole.stream),
            own: XfbDecorations { buffer: shifted(own.buffer), ..own },
        }
    }

    pub(crate) fn is_captured(&self) -> bool {
        self.buffer.is_some() && self.offset.is_some()
    }
}
