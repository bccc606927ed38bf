//! All that follows from a block's offsets and strides.

use alloc::vec::Vec;

use super::members::{self, count_gaps, extents, in_a_row};
use super::{BlockError, BlockKind, Fault, Feature, MAX_EXPANDED_SIZE, Member, vulkan};
use crate::layout::count;
use crate::types::LayoutRule::{self, Hlsl, Scalar, Std140, Std430};
use crate::types::{Type, checked};

/// A block's members, sizes and demands on a device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlockLayout<'a> {
    /// The block's type, with the offsets and strides that are listed.
    pub ty: Type<'a>,
    /// Where the block lives.
    pub kind: BlockKind,
    /// The rule that its padding goes by: the one that was asked for, one that it follows, or else
    /// the strictest whose alignments it has.
    pub rule: LayoutRule,
    /// In order of declaration, each struct before its members.
    pub members: Vec<Member<'a>>,
    /// The bytes up to the end of its furthest member, or up to its runtime array.
    pub size: u32,
    /// The bytes to allocate: `size` with the padding at its end. A runtime array's come on top.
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
}

/// The record under `ty`'s arrays, if it is small enough to walk.
fn listable(ty: Type) -> Result<Type, BlockError> {
    match ty.without_arrays() {
        ty if !ty.is_record() => Err(ty.unsuitable("a struct or a block").into()),
        ty if members::expanded_size(ty) > MAX_EXPANDED_SIZE => Err(BlockError::TooManyMembers),
        ty => Ok(ty),
    }
}

impl<'a> BlockLayout<'a> {
    /// The layout that a block, or each of an array of blocks, declares.
    pub fn declared(ty: Type<'a>, kind: BlockKind) -> Result<Self, BlockError> {
        let ty = listable(ty)?;
        let likeliest_first = match kind {
            BlockKind::Uniform => [Std140, Hlsl, Std430, Scalar],
            _ => [Std430, Std140, Scalar, Hlsl],
        };
        for rule in likeliest_first {
            if ty.try_follows(rule)? {
                return Self::new(ty, kind, Some(rule));
            }
        }
        Self::new(ty, kind, None)
    }

    /// The layout that `rule` gives a block, whatever it declares.
    pub fn by_rule(ty: Type<'a>, kind: BlockKind, rule: LayoutRule) -> Result<Self, BlockError> {
        Self::new(listable(ty)?.lay_out(rule, false)?.0, kind, Some(rule))
    }

    /// What is wrong with the layout that a block declares, at less cost than the whole layout.
    /// The faults refer to the members that come with them.
    pub fn faults_of(ty: Type<'a>) -> Result<(Vec<Member<'a>>, Vec<Fault>), BlockError> {
        let members = members::list(listable(ty)?)?;
        let faults = vulkan::judge(&members, BlockKind::Storage)?.faults;
        Ok((members, faults))
    }

    fn new(ty: Type<'a>, kind: BlockKind, rule: Option<LayoutRule>) -> Result<Self, BlockError> {
        let mut members = members::list(ty)?;
        let vulkan::Verdict { aligned_as, needs, is_relaxed, faults } =
            vulkan::judge(&members, kind)?;
        let rule = rule.unwrap_or(aligned_as);
        let size = ty.fixed_size()?;
        let runtime_array =
            ty.fields().iter().map(|field| field.ty()).find(|ty| ty.is_runtime_array());

        let padded_size = if runtime_array.is_some() {
            size
        } else {
            let own = members.iter().zip(extents(&members, rule)?);
            let own = own.filter(|(member, _)| member.parent.is_none()).map(|(_, extent)| extent);
            let alignment = rule.definition().record(in_a_row(rule.definition(), own)).alignment;
            let ends = ty
                .fields()
                .iter()
                .map(|field| count(field.offset.unsigned_abs()) + field.ty().explicit_span(true));
            checked(alignment.round_up(ends.fold(count(size), Ord::max)))?
        };

        count_gaps(&mut members, padded_size)?;
        // What looks like a gap may then be another member's.
        if faults.iter().any(|fault| fault.is_overlap()) {
            members.iter_mut().for_each(|member| member.wasted = 0);
        }
        let own = members.iter().filter(|member| member.parent.is_none() && member.size.is_some());
        let wasted = own.fold(0u32, |sum, member| sum.saturating_add(member.wasted));
        let runtime_array_stride = runtime_array.map(Type::explicit_stride);
        Ok(Self {
            ty,
            kind,
            rule,
            members,
            size,
            padded_size,
            runtime_array_stride,
            wasted,
            needs,
            is_relaxed,
            faults,
        })
    }
}
