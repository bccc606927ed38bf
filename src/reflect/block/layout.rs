//! The sizes, padding and device features that a block's offsets and strides imply.

use alloc::vec::Vec;

use super::context::Context;
use super::members::{self, arrays, charge_listing, count_gaps, end_to_end, extents};
use super::{BlockError, BlockKind, Fault, Feature, Member, vulkan};
use crate::layout::{Alignment, count};
use crate::types::LayoutRule::{self, DxcStd140, DxcStd430, Hlsl, Scalar, Std140, Std430};
use crate::types::{Field, Type, checked};
use crate::{Budget, OutOfMemory};

/// Vulkan counts push constants in whole words.
pub(super) const PUSH_CONSTANT_ALIGNMENT: Alignment = Alignment::of(4);

/// A block's members, sizes and demands on a device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlockLayout<'a> {
    /// The block's type, with the offsets and strides that are listed.
    pub ty: Type<'a>,
    /// Where the block's memory comes from.
    pub kind: BlockKind,
    /// The rule that its padding goes by: the one that was asked for, one that it follows, or else
    /// the strictest whose alignments it has.
    pub rule: LayoutRule,
    /// In order of declaration, each struct before its members.
    pub members: Vec<Member<'a>>,
    /// The bytes up to the end of its furthest member, or up to its runtime array.
    pub size: u32,
    /// The bytes to allocate: `size` with the padding at its end. A runtime array's come on top.
    /// For push constants it is the end of their range in a layout, and for what a pointer with an
    /// `ArrayStride` points at, that stride.
    pub padded_size: u32,
    /// What each element of its runtime array adds.
    pub runtime_array_stride: Option<u32>,
    /// The bytes of `padded_size`, from its first member on, that hold nothing. 0 if members overlap.
    pub wasted: u32,
    /// The weakest feature that makes the layout valid in Vulkan 1.1, if it needs one.
    pub needs: Option<Feature>,
    /// Whether it relies on the relaxed alignment of vectors, which Vulkan 1.0 lacks.
    pub is_relaxed: bool,
    /// What no feature makes valid.
    pub faults: Vec<Fault>,
    pub(super) context: Context<'a>,
}

/// The part of a block's type that a rule decides: its struct, or for what a pointer with a stride
/// points at, an array of that struct with that stride.
pub(super) fn with_pointer_stride(ty: Type<'_>, kind: BlockKind) -> Type<'_> {
    let is_strided = |array: &Type| kind == BlockKind::Reference && array.explicit_stride() != 0;
    arrays(ty).last().filter(is_strided).unwrap_or(ty.without_arrays())
}

/// The rule that a block's padding goes by. A module does not say which rule made it.
pub(super) fn likeliest_rule(ty: Type, kind: BlockKind) -> Result<Option<LayoutRule>, BlockError> {
    let likeliest_first = match kind {
        BlockKind::Uniform => [Std140, Hlsl, Std430, Scalar, DxcStd140, DxcStd430],
        _ => [Std430, Std140, Scalar, Hlsl, DxcStd430, DxcStd140],
    };
    for rule in likeliest_first {
        if ty.try_follows(rule)? {
            return Ok(Some(rule));
        }
    }
    Ok(None)
}

/// The end of a block's last stride, rounded up to the alignment that `rule` gives the block.
fn aligned_size(ty: Type, members: &[Member], rule: LayoutRule) -> Result<u32, BlockError> {
    let own =
        members.iter().zip(extents(members, rule)?).filter(|(member, _)| member.parent.is_none());
    let own = end_to_end(rule.definition(), own.map(|(member, extent)| (extent, member.ty())));
    let end = |field: &Field| count(field.offset.unsigned_abs()) + field.ty().explicit_span(true);
    let end = ty.fields().iter().map(end).fold(count(ty.fixed_size()?), Ord::max);
    Ok(checked(rule.definition().record(own).alignment.round_up(end))?)
}

/// The index of the member that ends a block, if that is a struct or an array of them.
pub(crate) fn final_struct(block: Type) -> Option<u32> {
    let (last, index) = block.fields().iter().zip(0..).max_by_key(|(field, _)| field.offset)?;
    last.ty().without_arrays().is_record().then_some(index)
}

/// Push constants end with their last value, unless that is in a struct. A struct keeps its padding,
/// so that the host has one type for it wherever it is.
fn push_constants_end(ty: Type, members: &[Member], rule: LayoutRule) -> Result<u32, BlockError> {
    let mut end = count(ty.fixed_size()?);
    if let Some(index) = final_struct(ty) {
        let mut all = members.iter().zip(extents(members, rule)?);
        if let Some((last, extent)) =
            all.find(|(member, _)| (member.parent, member.index) == (None, index))
        {
            let span = last.ty().explicit_span(true);
            let size = if last.ty().is_array() { span } else { extent.alignment.round_up(span) };
            end = end.max(count(last.field.offset.unsigned_abs()) + size);
        }
    }
    Ok(checked(PUSH_CONSTANT_ALIGNMENT.round_up(end))?)
}

impl<'a> BlockLayout<'a> {
    /// The layout that a block, or each of an array of blocks, declares.
    pub fn declared(ty: Type<'a>, kind: BlockKind) -> Result<Self, BlockError> {
        Self::within(ty, kind, None, &Budget::default())
    }

    /// The layout that `rule` gives a block, whatever it declares.
    pub fn by_rule(ty: Type<'a>, kind: BlockKind, rule: LayoutRule) -> Result<Self, BlockError> {
        Self::within(ty, kind, Some(rule), &Budget::default())
    }

    /// The layout that `rule` gives a block, or else the declared one, within its module's budget.
    pub fn within(
        whole: Type<'a>,
        kind: BlockKind,
        rule: Option<LayoutRule>,
        budget: &Budget,
    ) -> Result<Self, BlockError> {
        let declared = charge_listing(whole, budget)?;
        let ty = if let Some(rule) = rule { declared.lay_out(rule, false)?.0 } else { declared };
        // A rule that is given overrides the pointer's stride too.
        let strided = if rule.is_some() { ty } else { with_pointer_stride(whole, kind) };
        let rule = if rule.is_some() { rule } else { likeliest_rule(strided, kind)? };
        let members = members::list(ty, budget)?;
        let vulkan::Requirements { aligned_as, needs, is_relaxed, faults } =
            vulkan::validate_layout(&members, kind)?;
        let (rule, size) = (rule.unwrap_or(aligned_as), ty.fixed_size()?);
        let runtime_array =
            ty.fields().iter().map(|field| field.ty()).find(|ty| ty.is_runtime_array());
        let padded_size = match kind {
            _ if runtime_array.is_some() => size,
            BlockKind::PushConstant => push_constants_end(ty, &members, rule)?,
            // A shorter stride makes the elements overlap, but one of them still needs its size.
            _ if strided.is_array() => strided.explicit_stride().max(size),
            _ => aligned_size(ty, &members, rule)?,
        };

        let runtime_array_stride = runtime_array.map(Type::explicit_stride);
        let mut layout = Self {
            ty,
            kind,
            rule,
            members,
            size,
            padded_size,
            runtime_array_stride,
            wasted: 0,
            needs,
            is_relaxed,
            faults,
            context: Context::default(),
        };
        layout.count_waste()?;
        Ok(layout)
    }

    fn count_waste(&mut self) -> Result<(), OutOfMemory> {
        let members = &mut self.members;
        count_gaps(members, self.padded_size)?;
        // What looks like a gap may then be another member's.
        if self.faults.iter().any(|fault| fault.is_overlap()) {
            members.iter_mut().for_each(|member| member.wasted = 0);
        }
        let own = members.iter().filter(|member| member.parent.is_none() && member.size.is_some());
        self.wasted = own.fold(0u32, |sum, member| sum.saturating_add(member.wasted));
        Ok(())
    }

    /// Has its padding go by the scalar layout, which it follows as well as a likelier rule.
    ///
    /// A module does not say which rule made a block. But where one needs the scalar layout, its
    /// structs are laid out so in any other block that this layout explains.
    pub(super) fn pad_as_scalar(&mut self) -> Result<(), BlockError> {
        (self.rule, self.context.is_rule_borrowed) = (Scalar, true);
        // The end of a range, a pointer's step and a runtime array's start are not the rule's to change.
        let is_fixed = matches!(self.kind, BlockKind::PushConstant | BlockKind::Reference);
        if !is_fixed && self.runtime_array_stride.is_none() {
            self.padded_size = aligned_size(self.ty, &self.members, Scalar)?;
        }
        Ok(self.count_waste()?)
    }
}
