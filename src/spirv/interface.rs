//! All that a reading gives.

use alloc::ffi::CString;
use alloc::vec::Vec;

use super::parse::shapes::TypeIndex;
use super::usage::parts::{MemberUse, RootUse};
use super::{BlockKind, Environment, Formula, Requirement, SpecConstant, Warning};
use crate::nir::{Shader, Usage};
use crate::types::Type;
use crate::util::Table;

/// A struct in memory that the shader shares with its host or with other invocations.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Block<'a> {
    /// Where the block's memory comes from.
    pub kind: BlockKind,
    /// The block's type, with its offsets and strides. An array of blocks has an array's type.
    pub ty: Type<'a>,
    /// The index among the shader's variables of the one that has the block's instance name and
    /// binding. What a reference points at has none, nor has a buffer in a descriptor heap.
    pub variable: Option<usize>,
    /// A specialisation constant gives the length of an array somewhere in `ty`.
    pub is_specialized: bool,
    /// The `ArrayStride` of the pointers that lead to the block. With one, a struct's `ty` is a
    /// runtime array of that stride. A struct is listed once for each stride that pointers give it.
    pub pointer_stride: Option<u32>,
    pub(crate) uses: RootUse,
    pub(super) declaration: TypeIndex,
}

/// What a buffer reference points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointerTarget<'a> {
    /// If it is a struct, its index among the interface's blocks.
    pub block: Option<usize>,
    /// Its type. An untyped pointer has none.
    pub ty: Option<Type<'a>>,
    /// The pointer's `ArrayStride`: the bytes by which adding 1 moves it.
    pub stride: Option<u32>,
    /// How many pointers lead to it: 1, or more through a pointer to pointers.
    pub depth: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum MemberLink<'a> {
    Struct(TypeIndex),
    Pointer(PointerTarget<'a>),
}

/// By a struct and a member's index. With no index, a block's type leads to its struct.
pub(super) type MemberLinks<'a> = Table<(TypeIndex, Option<u32>), MemberLink<'a>>;

/// By a struct and a member's index. Two structs that lack names can be one type.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpecializedMembers<'a> {
    pub(crate) by_type: Table<(Type<'a>, u32), ()>,
    pub(super) by_declaration: Table<(TypeIndex, u32), Formula>,
}

impl Block<'_> {
    /// What the entry point does with any part of the block.
    pub fn usage(&self) -> Usage {
        self.uses.any
    }
}

/// An entry point's whole interface.
///
/// [`reflect::interface`](crate::reflect::interface) lists the descriptors, push-constant ranges
/// and vertex inputs of its `shader`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Interface<'a> {
    /// The variables and execution modes, ready to gather.
    pub shader: Shader<'a>,
    /// The entry point's name. A library module has none, and its stage is `None`.
    pub entry_point: Option<CString>,
    /// The environment that was given or detected. Never `Detect`.
    pub environment: Environment,
    /// The blocks of variables in order of declaration, and then those that pointers lead to.
    pub blocks: Vec<Block<'a>>,
    /// The module's specialisation constants, in order of declaration.
    pub spec_constants: Vec<SpecConstant>,
    /// A specialisation constant can change `shader.info.workgroup_size`.
    pub is_workgroup_size_specialized: bool,
    /// The entry point takes images or buffers from a descriptor heap.
    pub uses_resource_heap: bool,
    /// The entry point takes samplers from a descriptor heap.
    pub uses_sampler_heap: bool,
    /// What was left out or approximated.
    pub warnings: Vec<Warning>,
    /// The module's capabilities by number, and then its extensions by name.
    pub requirements: Vec<Requirement>,
    pub(super) counters: Vec<(usize, usize)>,
    pub(super) member_links: MemberLinks<'a>,
    pub(crate) member_uses: Vec<MemberUse>,
    pub(crate) specialized_members: SpecializedMembers<'a>,
    pub(crate) specialized_variables: Table<usize, Formula>,
    pub(crate) workgroup_sized_by: [Option<Formula>; 3],
}

impl<'a> Interface<'a> {
    /// Gives up the interface for its shader, which can then be changed.
    pub fn into_shader(self) -> Shader<'a> {
        self.shader
    }

    /// The buffer that holds the counter of one of HLSL's append, consume or structured buffers.
    /// Both are indices among the shader's variables.
    pub fn counter_of(&self, variable: usize) -> Option<usize> {
        let found = self.counters.binary_search_by_key(&variable, |pair| pair.0).ok()?;
        Some(self.counters[found].1)
    }

    /// What the entry point does with a member of one of `self.blocks`.
    ///
    /// `path` has the member's index in each struct on the way to it. Arrays take no index: their
    /// elements count as one.
    pub fn member_usage(&self, block: &Block, path: &[u32]) -> Usage {
        block.uses.of_member(&self.member_uses, path)
    }

    /// What a member points at, if it is a buffer reference or an array of them. `path` is as for
    /// [`member_usage`](Self::member_usage).
    pub fn member_pointer(&self, block: &Block, path: &[u32]) -> Option<PointerTarget<'a>> {
        match self.member_link(block, path)? {
            MemberLink::Pointer(target) => Some(target),
            MemberLink::Struct(_) => None,
        }
    }

    /// How specialisation constants give the lengths in a member, if they give any.
    pub(crate) fn member_formula(&self, block: &Block, path: &[u32]) -> Option<Formula> {
        let (&index, parents) = path.split_last().filter(|_| block.is_specialized)?;
        let MemberLink::Struct(record) = self.member_link(block, parents)? else { return None };
        self.specialized_members.by_declaration.get(&(record, index)).copied()
    }

    fn member_link(&self, block: &Block, path: &[u32]) -> Option<MemberLink<'a>> {
        let start = *self.member_links.get(&(block.declaration, None))?;
        let step = |link, &index| match link {
            MemberLink::Struct(record) => self.member_links.get(&(record, Some(index))).copied(),
            MemberLink::Pointer(_) => None,
        };
        path.iter().try_fold(start, step)
    }

    /// Whether a specialisation constant gives the length of an array somewhere in a member.
    /// `record` is a block's type or a struct in it, without arrays. Nameless structs of one shape
    /// are one type, and the answer is true if it is for any of them.
    pub fn is_member_specialized(&self, record: Type<'a>, index: u32) -> bool {
        self.specialized_members.by_type.contains_key(&(record, index))
    }
}
