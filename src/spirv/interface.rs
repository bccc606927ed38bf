//! All that a reading gives.

use alloc::ffi::CString;
use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::Deref;

use super::parse::shapes::TypeIndex;
use super::usage::parts::{MemberUse, RootUse};
use super::{BlockKind, Environment, Error, Formula, Need, Requirement, SpecConstant, Warning};
use crate::OutOfMemory;
use crate::nir::{Constant, Shader, Usage};
use crate::types::{BaseType, Type};
use crate::util::{Table, display};

/// An entry point's whole interface. It reads as a [`Reflection`] and cannot be changed, so the indices
/// in it stay right.
///
/// ```compile_fail,E0596
/// # use nirlayout::{nir::VariableMode, spirv::Interface};
/// fn prune(mut interface: Interface) {
///     interface.shader.remove_dead_variables(VariableMode::all(), |_| true);
/// }
/// ```
///
/// To change the shader, take it with [`into_shader`](Self::into_shader).
#[derive(Clone, Debug)]
pub struct Interface<'a>(pub(super) Reflection<'a>);

impl<'a> Interface<'a> {
    /// Gives up the interface for its shader, which can then be changed.
    pub fn into_shader(self) -> Shader<'a> {
        self.0.shader
    }
}

impl<'a> Deref for Interface<'a> {
    type Target = Reflection<'a>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// What an [`Interface`] holds.
///
/// [`reflect::interface`](crate::reflect::interface) lists the descriptors, push-constant ranges
/// and vertex inputs of its `shader`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reflection<'a> {
    /// The variables and execution modes, ready to gather.
    pub shader: Shader<'a>,
    /// The entry point's name. A library module has none, and its stage is `None`.
    pub entry_point: Option<CString>,
    /// The entry point is a data graph of `SPV_ARM_graph`. Its stage is `None`.
    pub is_data_graph: bool,
    /// The environment that was given or detected. Never `Detect`.
    pub environment: Environment,
    /// The language that the module was compiled from.
    pub language: SourceLanguage,
    /// The blocks of variables in order of declaration, and then those that pointers lead to.
    pub blocks: Vec<Block<'a>>,
    /// The module's specialisation constants, in order of declaration.
    pub spec_constants: Vec<SpecConstant>,
    /// A specialisation constant can change `shader.info.workgroup_size`.
    pub is_workgroup_size_specialized: bool,
    /// How specialisation constants give each axis of that size.
    pub workgroup_sized_by: [Option<Formula>; 3],
    /// The entry point takes images or buffers from a descriptor heap.
    pub uses_resource_heap: bool,
    /// The entry point takes samplers from a descriptor heap.
    pub uses_sampler_heap: bool,
    /// The arrays and structs that the entry point finds in descriptor heaps.
    pub heap_items: Vec<HeapItem<'a>>,
    /// What was left out or approximated.
    pub warnings: Vec<Warning>,
    /// The module's capabilities by number, and then its extensions by name.
    pub requirements: Vec<Requirement>,
    /// By a variable's index.
    pub(super) variables: Vec<VariableFacts>,
    pub(super) member_links: MemberLinks<'a>,
    pub(super) member_uses: Vec<MemberUse>,
}

/// A shading language, as `OpSource` or the compiler's number in the header tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum SourceLanguage {
    Glsl,
    Hlsl,
    Slang,
    Other,
}

/// What a module says of a variable that a driver's shader has no place for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VariableFacts {
    /// `OpEntryPoint` lists it, which makes it statically used whatever its [`Usage`] is.
    pub is_listed: bool,
    /// It has a `DescriptorSet` decoration.
    pub has_set: bool,
    /// Its type cannot be represented, and an empty struct stands in for what is not known of it.
    pub has_unknown_type: bool,
    /// It is an array whose length cannot be worked out, and a runtime array stands in.
    pub has_unknown_length: bool,
    /// The entry point asks for the length of the runtime array that the buffer ends in.
    pub is_length_asked: bool,
    /// For a runtime array of descriptors, how many its constant indices reach. Otherwise 0.
    pub least_count: u32,
    /// It is a runtime array of descriptors, and an index into it may not be a constant.
    pub has_dynamic_index: bool,
    /// The index of the variable that holds the counter of this append, consume or structured buffer.
    pub counter: Option<usize>,
    /// It holds another buffer's counter.
    pub is_counter: bool,
    /// How specialisation constants give the lengths in its type, if they give any.
    pub sized_by: Option<Formula>,
    /// Its type in HLSL, such as `structuredbuffer:<float4>`, if the compiler was asked to record that.
    pub hlsl_type: Option<CString>,
    /// The scalars that an OpenGL uniform starts with, in order, with a matrix column by column.
    pub initial_value: Vec<(BaseType, Constant)>,
}

/// One of the two descriptor heaps of `SPV_EXT_descriptor_heap`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heap {
    /// It holds images and buffers.
    Resource,
    /// It holds samplers.
    Sampler,
}

/// An array or a struct that a shader takes the bytes of a descriptor heap to be.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct HeapItem<'a> {
    /// The heap that it is in.
    pub heap: Heap,
    /// Its type. Where a stride or a member's offset depends on the size of a descriptor, which only
    /// the device knows, the type has none.
    pub ty: Type<'a>,
    /// What the entry point does with it, or with the resources that it names.
    pub usage: Usage,
}

impl HeapItem<'_> {
    /// The bytes from one element to the next, if it is an array and that is the same on every device.
    pub fn stride(&self) -> Option<u32> {
        Some(self.ty.explicit_stride()).filter(|&stride| stride != 0 && self.ty.is_array())
    }
}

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
    /// The entry point asks for the length of the runtime array that the block ends in.
    pub is_length_asked: bool,
    /// The bytes by which the shader steps the pointers that lead to the block. With one, a struct's
    /// `ty` is a runtime array of that stride. A struct is listed once for each stride that it has.
    pub pointer_stride: Option<u32>,
    pub(super) uses: RootUse,
    pub(super) declaration: TypeIndex,
}

impl Block<'_> {
    /// What the entry point does with any part of the block.
    pub fn usage(&self) -> Usage {
        self.uses.any
    }
}

/// What a buffer reference points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointerTarget<'a> {
    /// If it is a struct, its index among the interface's blocks.
    pub block: Option<usize>,
    /// Its type. An untyped pointer has none.
    pub ty: Option<Type<'a>>,
    /// The bytes by which adding 1 moves the pointer.
    pub stride: Option<u32>,
    /// How many pointers lead to it: 1, or more through a pointer to pointers.
    pub depth: u32,
}

/// What is known of a block's member beyond its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemberFacts<'a> {
    /// What the entry point does with it, in any element of the arrays around it.
    pub usage: Usage,
    /// A specialisation constant gives the length of an array in it.
    pub is_specialized: bool,
    /// What it points at, if it is a buffer reference or an array of them.
    pub pointer: Option<PointerTarget<'a>>,
}

/// What a member's declaration says and its type cannot: there a pointer is only a `uint64_t`, and
/// structs that lack names are one type if their members are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MemberLink<'a> {
    /// The struct that it is, or is an array of.
    pub(super) record: Option<TypeIndex>,
    pub(super) pointer: Option<PointerTarget<'a>>,
    pub(super) sized_by: Option<Formula>,
}

/// By a struct and a member's index. With no index, a block's type leads to its struct.
pub(super) type MemberLinks<'a> = Table<(TypeIndex, Option<u32>), MemberLink<'a>>;

/// All that the facts of a block's members follow from. Blocks with equal ones have equal facts.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct MemberSource {
    declaration: TypeIndex,
    /// See `RootUse::outline`.
    pub(crate) used: Vec<(u32, u32, bool)>,
}

impl<'a> Reflection<'a> {
    /// The stage's name in lower case, such as `fragment`, or `data_graph`.
    pub fn stage_name(&self) -> impl Display + use<'_, 'a> {
        display(|f| {
            if self.is_data_graph {
                f.write_str("data_graph")
            } else {
                self.shader.info.stage.name().fmt(f)
            }
        })
    }

    /// Fails if something that `need` covers was left out of the interface, and names it.
    pub fn require(&self, need: Need) -> Result<(), Error> {
        self.warnings.iter().find_map(|warning| warning.refusal(need)).map_or(Ok(()), Err)
    }

    /// What is known of the shader's variable with this index.
    pub fn variable_facts(&self, variable: usize) -> &VariableFacts {
        &self.variables[variable]
    }

    /// The buffer that holds the counter of one of HLSL's append, consume or structured buffers.
    /// Both are indices among the shader's variables.
    pub fn counter_of(&self, variable: usize) -> Option<usize> {
        self.variables.get(variable)?.counter
    }

    /// What is known of a member of one of `self.blocks`.
    ///
    /// `path` has the member's index in each struct on the way to it. Arrays take no index: their
    /// elements count as one.
    pub fn member(&self, block: &Block, path: &[u32]) -> MemberFacts<'a> {
        let link = self.member_link(block, path).unwrap_or_default();
        let usage = self.member_usage(block, path);
        MemberFacts { usage, is_specialized: link.sized_by.is_some(), pointer: link.pointer }
    }

    /// The `usage` of [`member`](Self::member).
    pub fn member_usage(&self, block: &Block, path: &[u32]) -> Usage {
        block.uses.of_member(&self.member_uses, path)
    }

    /// The `pointer` of [`member`](Self::member).
    pub fn member_pointer(&self, block: &Block, path: &[u32]) -> Option<PointerTarget<'a>> {
        self.member_link(block, path)?.pointer
    }

    /// How specialisation constants give the lengths in a member, if they give any.
    pub(crate) fn member_formula(&self, block: &Block, path: &[u32]) -> Option<Formula> {
        self.member_link(block, path)?.sized_by
    }

    /// Without `has_use`, it leaves out which members are used.
    pub(crate) fn member_source(
        &self,
        block: &Block,
        has_use: bool,
    ) -> Result<MemberSource, OutOfMemory> {
        let used = if has_use { block.uses.outline(&self.member_uses)? } else { Vec::new() };
        Ok(MemberSource { declaration: block.declaration, used })
    }

    fn member_link(&self, block: &Block, path: &[u32]) -> Option<MemberLink<'a>> {
        let start = self.member_links.get(&(block.declaration, None))?;
        let step = |link: &MemberLink, &index| self.member_links.get(&(link.record?, Some(index)));
        path.iter().try_fold(start, step).copied()
    }
}
