//! The parts of variables that instructions reach, as a forest: a root for each variable, and a
//! child for each member or element that an access chain picks.

use alloc::vec::Vec;

use crate::OutOfMemory;
use crate::nir::Usage;
use crate::spirv::{BlockKind, Heap};
use crate::util::Table;
use crate::util::arena::{Arena, List};
use crate::util::fallible::{TryPush, try_with_capacity};

/// A position in [`Parts`]. A part comes after its parent.
pub(crate) type PartIndex = u32;

/// A use that is passed along as the others are, until `Parts::finish` makes it `is_depth_compared`.
pub(crate) const COMPARED: Usage = Usage::from_bits_retain(1 << 31);

/// The same for `is_length_asked`.
pub(crate) const MEASURED: Usage = Usage::from_bits_retain(1 << 30);

/// Stands for an index that is not a constant.
pub(crate) const DYNAMIC: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Part {
    /// Its parent and its index there, unless it is a root.
    pub(crate) place: Option<(PartIndex, u32)>,
    /// What is done to all of it at once.
    pub(crate) whole: Usage,
    /// What is done to any of it. Its children's uses are added by `Parts::finish`.
    pub(crate) any: Usage,
    /// What can be done to it. An instruction that is not understood may do all of that.
    allowed: Usage,
    /// A pointer to it is passed on, so the indices that follow are not known.
    pub(crate) is_passed: bool,
    pub(crate) is_depth_compared: bool,
    /// An instruction asks for the length of a runtime array in it.
    pub(crate) is_length_asked: bool,
    /// If it is a runtime array of descriptors: an index into it is not a constant, or is not seen.
    pub(crate) has_dynamic_index: bool,
    /// The descriptor heap that it is, or is in.
    pub(crate) heap: Option<Heap>,
    /// If it is a runtime array of descriptors: one more than its highest constant index.
    pub(crate) least_length: u32,
    /// Its children with the first few indices, which most are. No child is part 0.
    first_children: [PartIndex; 8],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PointeeKind {
    /// What a reference points at, or a buffer that a descriptor in a heap names.
    Block(BlockKind),
    /// A type that an access chain gives to a heap's own bytes.
    Heap { heap: Heap, is_writable: bool },
}

/// Memory that no variable declares.
#[derive(Clone, Copy)]
pub(crate) struct Pointee {
    pub(crate) kind: PointeeKind,
    pub(crate) type_id: u32,
    pub(crate) part: PartIndex,
}

/// The root of each global has that global's index.
#[derive(Default)]
pub(crate) struct Parts {
    pub(crate) pointees: Vec<Pointee>,
    pointee_roots: Table<(PointeeKind, u32), PartIndex>,
    pub(crate) all: List<Part>,
    /// All children but each part's first few.
    later_children: Table<(PartIndex, u32), PartIndex>,
    /// A task shader passes its payload on to its mesh shaders.
    pub(crate) sends_payload: bool,
    /// A mesh shader writes packed indices, although it declares no variable for them.
    pub(crate) writes_undeclared_indices: bool,
}

impl Parts {
    pub(crate) fn new(arena: &Arena) -> Result<Self, OutOfMemory> {
        Ok(Self { all: arena.list(64)?, ..Self::default() })
    }

    #[inline]
    fn push(
        &mut self,
        place: Option<(PartIndex, u32)>,
        allowed: Usage,
        heap: Option<Heap>,
    ) -> Result<PartIndex, OutOfMemory> {
        let index = PartIndex::try_from(self.all.len()).or(Err(OutOfMemory))?;
        self.all.try_push(Part {
            place,
            whole: Usage::empty(),
            any: Usage::empty(),
            allowed,
            is_passed: false,
            is_depth_compared: false,
            is_length_asked: false,
            has_dynamic_index: false,
            heap,
            least_length: 0,
            first_children: [0; 8],
        })?;
        Ok(index)
    }

    #[inline]
    pub(crate) fn add_root(
        &mut self,
        is_writable: bool,
        heap: Option<Heap>,
    ) -> Result<PartIndex, OutOfMemory> {
        let forbidden = if is_writable { Usage::empty() } else { Usage::WRITTEN };
        self.push(None, (Usage::all() - forbidden) | COMPARED | MEASURED, heap)
    }

    /// The root of memory that has no variable, which is added if it is new.
    #[cold]
    #[inline(never)]
    pub(crate) fn pointee_root(
        &mut self,
        kind: PointeeKind,
        type_id: u32,
    ) -> Result<PartIndex, OutOfMemory> {
        if let Some(&part) = self.pointee_roots.get(&(kind, type_id)) {
            return Ok(part);
        }
        let part = match kind {
            PointeeKind::Block(kind) => self.add_root(kind != BlockKind::Uniform, None),
            PointeeKind::Heap { heap, is_writable } => self.add_root(is_writable, Some(heap)),
        }?;
        self.pointee_roots.try_push(((kind, type_id), part))?;
        self.pointees.try_push(Pointee { kind, type_id, part })?;
        Ok(part)
    }

    /// Whether an instruction names the global with this index.
    pub(crate) fn is_used(&self, global: usize) -> bool {
        !self.all[global].any.is_empty()
    }

    #[inline]
    pub(crate) fn child(
        &mut self,
        parent: PartIndex,
        index: u32,
    ) -> Result<PartIndex, OutOfMemory> {
        let next = self.all.len() as PartIndex;
        let place = match self.all[parent as usize].first_children.get_mut(index as usize) {
            Some(place) => place,
            None => later_child(&mut self.later_children, (parent, index))?,
        };
        if *place != 0 {
            return Ok(*place);
        }
        *place = next;
        let Part { allowed, heap, .. } = self.all[parent as usize];
        self.push(Some((parent, index)), allowed, heap)
    }

    /// Naming a part uses none of its members, but reading or writing it uses them all.
    #[inline]
    pub(crate) fn mark(&mut self, part: PartIndex, usage: Usage) {
        let part = &mut self.all[part as usize];
        let usage = (usage | Usage::USED) & part.allowed;
        part.any |= usage;
        if usage.intersects(Usage::READ | Usage::WRITTEN) {
            part.whole |= usage;
        }
    }

    pub(crate) fn finish(&mut self) {
        for index in (0..self.all.len()).rev() {
            if let Part { place: Some((parent, _)), any, .. } = self.all[index] {
                self.all[parent as usize].any |= any;
            }
            let part = &mut self.all[index];
            part.is_depth_compared = part.any.contains(COMPARED);
            part.is_length_asked = part.any.contains(MEASURED);
            (part.any, part.whole) = (part.any & Usage::all(), part.whole & Usage::all());
        }
    }
}

#[inline(never)]
fn later_child(
    children: &mut Table<(PartIndex, u32), PartIndex>,
    place: (PartIndex, u32),
) -> Result<&mut PartIndex, OutOfMemory> {
    children.get_or_insert(place, 0)
}

/// A part that has a parent, as the interface keeps it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemberUse {
    place: (PartIndex, u32),
    part: PartIndex,
    whole: Usage,
    any: Usage,
}

impl MemberUse {
    /// Sorted for [`RootUse::of_member`].
    pub(crate) fn list(parts: &Parts) -> Result<Vec<Self>, OutOfMemory> {
        let kept = |(part, index): (&Part, PartIndex)| {
            Some(Self { place: part.place?, part: index, whole: part.whole, any: part.any })
        };
        let kept = parts.all.iter().zip(0..).filter_map(kept);
        let mut members = try_with_capacity(kept.clone().count())?;
        kept.into_iter().try_for_each(|member| members.try_push(member))?;
        members.sort_unstable_by_key(|member| member.place);
        Ok(members)
    }
}

/// A block's root, as the interface keeps it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RootUse {
    part: PartIndex,
    whole: Usage,
    pub(crate) any: Usage,
}

impl RootUse {
    pub(crate) fn new(parts: &Parts, part: PartIndex) -> Self {
        let Part { whole, any, .. } = parts.all[part as usize];
        Self { part, whole, any }
    }

    /// The parts that are used, each before its children: its depth, its index, and whether all of it is.
    pub(crate) fn outline(
        self,
        members: &[MemberUse],
    ) -> Result<Vec<(u32, u32, bool)>, OutOfMemory> {
        let (mut outline, mut pending) = (Vec::new(), Vec::new());
        pending.try_push((0, 0, self.part, self.whole))?;
        while let Some((depth, index, part, whole)) = pending.pop() {
            outline.try_push((depth, index, !whole.is_empty()))?;
            let first = members.partition_point(|member| member.place.0 < part);
            for child in members[first..].iter().take_while(|member| member.place.0 == part) {
                pending.try_push((depth + 1, child.place.1, child.part, child.whole))?;
            }
        }
        Ok(outline)
    }

    /// What is done to the member that `path` leads to, by its index in each struct on the way.
    pub(crate) fn of_member(self, members: &[MemberUse], path: &[u32]) -> Usage {
        let Self { mut part, mut whole, mut any } = self;
        for &index in path {
            let Ok(found) = members.binary_search_by_key(&(part, index), |member| member.place)
            else {
                return whole;
            };
            (part, any) = (members[found].part, members[found].any);
            whole |= members[found].whole;
        }
        whole | any
    }
}
