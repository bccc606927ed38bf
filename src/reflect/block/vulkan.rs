//! Vulkan, "Offset and Stride Assignment": which layouts a device accepts.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::fmt::Display;

use super::members::{by_offset, extents, siblings, true_arrays};
use super::{BlockKind, Member};
use crate::OutOfMemory;
use crate::layout::straddles;
use crate::nir::rules;
use crate::types::{LayoutRule, Type};
use crate::util::display;
use crate::util::fallible::TryPush;

/// A Vulkan feature that makes more layouts valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// A uniform buffer may be laid out as a storage buffer is.
    UniformBufferStandardLayout,
    /// Everything need only be aligned as its components are.
    ScalarBlockLayout,
    /// Scalar alignment, for workgroup memory.
    WorkgroupMemoryExplicitLayoutScalarBlockLayout,
}

impl Feature {
    /// Vulkan's name for it, such as `scalarBlockLayout`.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    pub(crate) fn c_name(self) -> &'static CStr {
        match self {
            Self::UniformBufferStandardLayout => c"uniformBufferStandardLayout",
            Self::ScalarBlockLayout => c"scalarBlockLayout",
            Self::WorkgroupMemoryExplicitLayoutScalarBlockLayout => {
                c"workgroupMemoryExplicitLayoutScalarBlockLayout"
            }
        }
    }
}

/// A member that no Vulkan feature makes valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Its position in the list of members.
    pub member: usize,
    /// What is wrong with it.
    pub kind: FaultKind,
}

/// What is wrong with a member. `other` is a position in the list of members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's summary covers its fields")]
pub enum FaultKind {
    /// It starts before another ends.
    Overlap { other: usize },
    /// It starts in the padding at the end of another.
    InPadding { other: usize },
    /// Its offset is not a multiple of its alignment.
    Misaligned { alignment: u32 },
    /// An array or matrix stride in it is not a multiple of its alignment.
    MisalignedStride { stride: u32, alignment: u32 },
    /// A stride is less than the `size` of an element or vector, so that they overlap.
    ShortStride { stride: u32, size: u32 },
    /// A stride leaves no room for the padding of a matrix, which takes `size` with it.
    StrideInPadding { stride: u32, size: u32 },
}

rules! {
    /// The rules that a block's offsets and strides must keep, whatever features a device has.
    pub enum OffsetRule {
        /// Every member has an offset.
        MissingOffset = SECTION,
        /// No member or element lies in another.
        Overlap = SECTION,
        /// Offsets and strides are multiples of the scalar alignment.
        Alignment = SECTION,
    }
}

const SECTION: &CStr = c"Vulkan, Offset and Stride Assignment";

impl Fault {
    /// The rule that it breaks.
    pub fn rule(self) -> OffsetRule {
        match self.kind {
            FaultKind::Misaligned { .. } | FaultKind::MisalignedStride { .. } => {
                OffsetRule::Alignment
            }
            _ => OffsetRule::Overlap,
        }
    }

    /// Whether two values share a byte.
    pub fn is_overlap(self) -> bool {
        matches!(self.kind, FaultKind::Overlap { .. } | FaultKind::ShortStride { .. })
    }

    /// A sentence with the names and values, safe to print. `members` are those of its block.
    pub fn describe<'m>(self, members: &'m [Member<'m>]) -> impl Display + use<'m> {
        display(move |f| {
            let Member { path, offset, .. } = &members[self.member];
            write!(f, "`{path}` at offset {offset} ")?;
            match self.kind {
                FaultKind::Overlap { other } => {
                    let Member { path, offset, size, .. } = &members[other];
                    write!(f, "overlaps `{path}`, which ")?;
                    match size {
                        Some(size) => write!(f, "takes {size} bytes from offset {offset}"),
                        None => write!(f, "is a runtime array at offset {offset}"),
                    }
                }
                FaultKind::InPadding { other } => {
                    write!(f, "overlaps the padding at the end of `{}`", members[other].path)
                }
                FaultKind::Misaligned { alignment } => {
                    write!(f, "is not aligned to {alignment} bytes")
                }
                FaultKind::MisalignedStride { stride, alignment } => {
                    write!(f, "has a stride of {stride}, which is not aligned to {alignment} bytes")
                }
                FaultKind::ShortStride { stride, size }
                | FaultKind::StrideInPadding { stride, size } => {
                    write!(f, "has a stride of {stride}, so its elements of {size} bytes overlap")
                }
            }
        })
    }
}

/// The rules whose alignments Vulkan calls extended, base and scalar.
const EXTENDED: LayoutRule = LayoutRule::Std140;
const BASE: LayoutRule = LayoutRule::Std430;
const SCALAR: LayoutRule = LayoutRule::Scalar;

/// What a layout requires of a Vulkan device.
pub(super) struct Requirements {
    /// The strictest rule whose alignments it has.
    pub(super) aligned_as: LayoutRule,
    pub(super) needs: Option<Feature>,
    pub(super) is_relaxed: bool,
    pub(super) faults: Vec<Fault>,
}

fn is_vector(ty: Type) -> bool {
    ty.is_vector() || ty.long_vector().is_some()
}

struct OffsetValidator<'m, 'a> {
    members: &'m [Member<'a>],
    by_offset: Vec<usize>,
    /// For each member, the padding after its last value that an array's stride must cover. A
    /// column-major matrix takes its last stride whole, as in spirv-val.
    tails: Vec<u32>,
}

impl<'m, 'a> OffsetValidator<'m, 'a> {
    fn new(members: &'m [Member<'a>]) -> Result<Self, OutOfMemory> {
        let own_tail = |member: &Member| match (member.matrix_stride(), member.vectors()) {
            (Some(stride), Some((size, _))) if !member.is_row_major() => {
                stride.saturating_sub(size)
            }
            _ => 0,
        };
        let by_offset = by_offset(members)?;
        let mut tails = Vec::try_from_iter(members.iter().map(own_tail))?;
        for &last in siblings(members, &by_offset).rev().filter_map(<[usize]>::last) {
            members[last].parent.into_iter().for_each(|parent| tails[parent] = tails[last]);
        }
        Ok(Self { members, by_offset, tails })
    }

    fn stride_fault(&self, at: usize, alignment: u32) -> Option<FaultKind> {
        let member = &self.members[at];
        let size = |array: Type| array.array_element().map_or(0, |ty| ty.explicit_span(false).0);
        let of_arrays = true_arrays(member.ty())
            .map(|array| (array.explicit_stride(), size(array), self.tails[at]));
        let of_matrix = member.matrix_stride().zip(member.vectors());
        let mut first = None;
        for (stride, size, tail) in
            of_arrays.chain(of_matrix.map(|(stride, (size, _))| (stride, size, 0)))
        {
            let padded = size.saturating_add(tail);
            // A short stride is the worst fault, wherever it is.
            if stride < size {
                return Some(FaultKind::ShortStride { stride, size });
            } else if stride < padded {
                first.get_or_insert(FaultKind::StrideInPadding { stride, size: padded });
            } else if stride % alignment != 0 {
                first.get_or_insert(FaultKind::MisalignedStride { stride, alignment });
            }
        }
        first
    }

    /// Whether any vector straddles a multiple of 16 bytes, in any element of the arrays around it.
    fn has_straddling_vector(&self) -> Result<bool, OutOfMemory> {
        // For each member, a bit for each remainder by 16 of the places where it starts.
        let mut starts = Vec::<u16>::new();
        for member in self.members {
            let outer = member.parent.map_or(1, |parent| starts[parent]);
            let first = outer.rotate_left(member.field.offset.unsigned_abs() % 16);
            starts.try_push(true_arrays(member.ty()).fold(first, |first, array| {
                let (length, stride) = (array.length(), array.explicit_stride());
                let elements = 0..if length == 0 { 16 } else { length.min(16) };
                elements.fold(0, |all, index| all | first.rotate_left(index * (stride % 16)))
            }))?;
        }
        Ok(self.members.iter().zip(starts).any(|(member, starts)| {
            let size = member.size.filter(|_| is_vector(member.ty())).unwrap_or(0);
            (0..16).any(|start| starts >> start & 1 != 0 && straddles(start, size))
        }))
    }

    /// With `relaxed`, a vector that is not in an array need only be aligned as its components are.
    fn faults(&self, aligned_as: LayoutRule, relaxed: bool) -> Result<Vec<Fault>, OutOfMemory> {
        let (members, extents) = (self.members, extents(self.members, aligned_as)?);
        let mut faults = Vec::new();
        for siblings in siblings(members, &self.by_offset) {
            // The earlier member that reaches furthest, and the first byte that its padding leaves.
            let mut furthest: Option<(usize, u64)> = None;
            for &at in siblings {
                let (member, ty) = (&members[at], members[at].ty());
                let alignment = match relaxed && is_vector(ty) {
                    true => ty.without_arrays().base().byte_size(),
                    false => extents[at].alignment.bytes().max(1),
                };
                let clash = furthest.and_then(|(other, free)| match member.offset {
                    offset if offset < members[other].end() && member.size != Some(0) => {
                        Some(FaultKind::Overlap { other })
                    }
                    offset => (offset < free).then_some(FaultKind::InPadding { other }),
                });
                let misaligned = (member.field.offset.unsigned_abs() % alignment != 0)
                    .then_some(FaultKind::Misaligned { alignment });
                for kind in [clash, misaligned, self.stride_fault(at, alignment)] {
                    kind.map_or(Ok(()), |kind| faults.try_push(Fault { member: at, kind }))?;
                }

                // Only scalar layouts may use the padding of a struct, an array or a matrix.
                let mut free = member.end();
                if aligned_as != SCALAR
                    && (ty.is_array() || ty.is_record() || ty.is_matrix())
                    && !is_vector(ty)
                {
                    free = free.checked_next_multiple_of(alignment.into()).unwrap_or(free);
                }
                if furthest.is_none_or(|(other, _)| member.end() > members[other].end()) {
                    furthest = Some((at, free));
                }
            }
        }
        Ok(faults)
    }
}

/// What no feature makes valid.
pub(super) fn faults(members: &[Member]) -> Result<Vec<Fault>, OutOfMemory> {
    OffsetValidator::new(members)?.faults(SCALAR, false)
}

/// Finds the weakest feature that makes a layout valid.
pub(super) fn validate_layout(
    members: &[Member],
    kind: BlockKind,
) -> Result<Requirements, OutOfMemory> {
    let validator = OffsetValidator::new(members)?;
    let (ladder, scalar_feature): (&[_], _) = match kind {
        BlockKind::Uniform => (
            &[(EXTENDED, None), (BASE, Some(Feature::UniformBufferStandardLayout))],
            Feature::ScalarBlockLayout,
        ),
        BlockKind::Workgroup => {
            (&[(BASE, None)], Feature::WorkgroupMemoryExplicitLayoutScalarBlockLayout)
        }
        _ => (&[(BASE, None)], Feature::ScalarBlockLayout),
    };
    for &(aligned_as, needs) in ladder {
        for is_relaxed in [false, true] {
            let faults = validator.faults(aligned_as, is_relaxed)?;
            if faults.is_empty() && !(is_relaxed && validator.has_straddling_vector()?) {
                return Ok(Requirements { aligned_as, needs, is_relaxed, faults });
            }
        }
    }
    let faults = validator.faults(SCALAR, false)?;
    let needs = faults.is_empty().then_some(scalar_feature);
    Ok(Requirements { aligned_as: SCALAR, needs, is_relaxed: false, faults })
}
