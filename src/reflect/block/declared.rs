//! What a shader says of a block beside its layout: its names, its binding and its use.

use alloc::vec::Vec;
use core::ffi::CStr;
use core::fmt::Display;

use super::context::{Context, Dialect, Pointee};
use super::layout::with_pointer_stride;
use super::members::{self, arrays, charge_listing, has_invented_name};
use super::{BlockError, BlockKind, BlockLayout, DeclaredLayouts, OffsetRule, vulkan};
use crate::nir::{Diagnostic, Subject, Usage, Variable};
use crate::spirv::{Block, Interface, MemberFacts, SourceLanguage};
use crate::types::{LayoutRule, Type};
use crate::util::fallible::{TryPush, try_to_string};
use crate::util::{Brief, display};
use crate::{Budget, OutOfMemory, Shortened};

/// One of an entry point's blocks.
#[derive(Clone, Copy, Debug)]
pub struct DeclaredBlock<'i, 'a> {
    interface: &'i Interface<'a>,
    block: &'i Block<'a>,
    /// Its position in the interface's `blocks`.
    pub(crate) index: usize,
}

impl<'i, 'a> DeclaredBlock<'i, 'a> {
    /// Every block of an entry point, in the order of the interface's `blocks`.
    pub fn all(interface: &'i Interface<'a>) -> impl Iterator<Item = Self> + use<'i, 'a> {
        (0..interface.blocks.len()).map(|index| Self::new(interface, index))
    }

    pub(crate) fn new(interface: &'i Interface<'a>, index: usize) -> Self {
        Self { interface, block: &interface.blocks[index], index }
    }

    pub(crate) fn variable(self) -> Option<&'i Variable<'a>> {
        self.interface.shader.variables.get(self.block.variable?)
    }

    /// Where its memory comes from.
    pub fn kind(self) -> BlockKind {
        self.block.kind
    }

    /// Its struct type. For an array of blocks, that of each.
    pub fn ty(self) -> Type<'a> {
        self.block.ty.without_arrays()
    }

    /// Its type with the arrays around it, which have its pointer's stride.
    pub fn whole_type(self) -> Type<'a> {
        self.block.ty
    }

    /// The lengths of an array of blocks, outermost first. That of a runtime array is 0.
    pub fn dimensions(self) -> impl Iterator<Item = u32> + use<'a> {
        let is_pointer_stride =
            self.block.pointer_stride.is_some() && self.block.ty.is_runtime_array();
        arrays(self.block.ty).skip(is_pointer_stride.into()).map(Type::length)
    }

    /// The start of its type's name, or if that was stripped, its variable's name.
    pub(crate) fn known_name(self) -> Option<&'i [u8]> {
        let (Shortened(name), first) =
            (Shortened::of(self.ty().thin_name()), self.ty().fields().first());
        let is_invented = matches!(name, b"block" | b"struct")
            && first.is_none_or(|first| has_invented_name(first, 0));
        (!name.is_empty() && !is_invented).then_some(name).or(self.instance().map(CStr::to_bytes))
    }

    /// The name of its variable, if it has one.
    pub fn instance(self) -> Option<&'i CStr> {
        self.variable()?.name.as_deref().filter(|name| !name.is_empty())
    }

    /// Its descriptor set and binding, if it has them.
    pub fn set_and_binding(self) -> Option<(u32, u32)> {
        self.variable()?.data.set_and_binding()
    }

    /// What the entry point does with any part of it.
    pub fn usage(self) -> Usage {
        self.block.usage()
    }

    /// Whether a specialisation constant gives the length of an array in it.
    pub fn is_specialized(self) -> bool {
        self.block.is_specialized
    }

    /// Whether the entry point asks for the length of the runtime array that it ends in.
    pub fn is_length_asked(self) -> bool {
        self.block.is_length_asked
    }

    fn dialect(self) -> Dialect {
        match self.interface.language {
            SourceLanguage::Hlsl => Dialect::Hlsl,
            SourceLanguage::Slang => Dialect::Slang,
            _ => Dialect::Glsl,
        }
    }

    /// A name for the host's type, which stays the same when other blocks come and go.
    ///
    /// It is the block's own, without what its compiler added. A block that has none, or only that of
    /// its kind, such as `StructuredBuffer`, is named after its variable. A stripped one gets a name
    /// such as `uniform_set0_binding1`.
    pub fn host_name(self) -> Result<Vec<u8>, OutOfMemory> {
        if let Some(name) = self.known_name() {
            let variable = self.instance().filter(|_| self.dialect().is_generic(name));
            let name = variable.map_or(self.dialect().undecorated(name), CStr::to_bytes);
            return Vec::try_from_iter(name.iter().copied());
        }
        let name = try_to_string(display(|f| match self.set_and_binding() {
            Some((set, binding)) => write!(f, "{}_set{set}_binding{binding}", self.kind().name()),
            None => write!(f, "{}_block", self.kind().name()),
        }))?;
        Ok(name.into_bytes())
    }

    /// The layout that `rule` gives it, or else the one that it declares. This may look at every other
    /// block, so [`DeclaredLayouts`] is quicker for many.
    pub fn layout(
        self,
        rule: Option<LayoutRule>,
        budget: &Budget,
    ) -> Result<BlockLayout<'a>, BlockError> {
        DeclaredLayouts::new(self.interface).of(self, rule, budget)
    }

    /// Its layout, as far as it can be told without the other blocks.
    pub(super) fn own_layout(
        self,
        rule: Option<LayoutRule>,
        budget: &Budget,
    ) -> Result<BlockLayout<'a>, BlockError> {
        let mut layout = BlockLayout::within(self.block.ty, self.kind(), rule, budget)?;
        let facts = self.member_facts(&layout)?.into_iter().enumerate();
        let pointers = facts.filter_map(|(at, facts)| {
            facts.pointer.map(|target| (at, Pointee { ty: target.ty, depth: target.depth }))
        });
        layout.context = Context {
            dialect: self.dialect(),
            stage: rule.is_none().then_some(self.interface.shader.info.stage),
            is_rule_borrowed: false,
            pointers: Vec::try_from_iter(pointers)?,
        };
        Ok(layout)
    }

    /// The rules for shaders that give exactly its offsets and strides, its pointer's among them.
    /// One of DXC's is listed only where it differs from the rule that it relaxes.
    pub fn followed_rules(self) -> Result<Vec<LayoutRule>, OutOfMemory> {
        let (ty, mut followed) = (with_pointer_stride(self.block.ty, self.kind()), Vec::new());
        for &rule in LayoutRule::ALL.iter().filter(|&&rule| rule != LayoutRule::OpenCl) {
            if !followed.contains(&rule.unrelaxed()) && ty.try_follows(rule)? {
                followed.try_push(rule)?;
            }
        }
        Ok(followed)
    }

    /// The rules that its offsets and strides break, whatever features a device has.
    pub fn diagnose(self, budget: &Budget) -> Result<Vec<Diagnostic<OffsetRule>>, BlockError> {
        let (name, mut diagnostics) = (Brief::of(self.ty().thin_name()), Vec::new());
        let mut report = |rule, cause: &dyn Display| -> Result<(), BlockError> {
            let message = display(|f| write!(f, "in block `{name}`, {cause}"));
            let diagnostic = Diagnostic::new(rule, [Subject::Block(self.index)], message)?;
            budget.charge_rows(1, diagnostic.message.len())?;
            Ok(diagnostics.try_push(diagnostic)?)
        };
        match members::list(charge_listing(self.ty(), budget)?, budget) {
            Ok(members) => vulkan::faults(&members)?
                .iter()
                .try_for_each(|fault| report(fault.rule(), &fault.describe(&members))),
            Err(error @ BlockError::NoOffset { .. }) => report(OffsetRule::MissingOffset, &error),
            Err(error) => Err(error),
        }?;
        Ok(diagnostics)
    }

    /// What the interface knows of each member of `layout`, which is this block's under any rule.
    pub fn member_facts(self, layout: &BlockLayout) -> Result<Vec<MemberFacts<'a>>, OutOfMemory> {
        // The path to the latest member: its indices, and the position of each step.
        let (mut path, mut steps) = (Vec::new(), Vec::new());
        let mut facts = Vec::new();
        for (at, member) in layout.members.iter().enumerate() {
            while steps.last().is_some_and(|&step| Some(step) != member.parent) {
                steps.pop();
                path.pop();
            }
            steps.try_push(at)?;
            path.try_push(member.index)?;
            facts.try_push(self.interface.member(self.block, &path))?;
        }
        Ok(facts)
    }
}
