//! The cache's key for a struct or an interface block, which together are called records.

use core::ptr::NonNull;

use super::cache::{Builder, Key, check_depth, weigh};
use super::keys::check_members;
use super::node::{Node, RecordNode};
use super::{RawType, Type};
use crate::abi::type_bits::{INTERFACE_PACKING, INTERFACE_ROW_MAJOR, PACKED};
use crate::layout::count;
use crate::types::field::IDENTIFYING_FLAGS;
use crate::types::{BaseType, Field, MatrixLayout, Packing, TypeError};
use crate::util::Name;
use crate::util::hash::Hasher;

/// What a member adds to a blob at most, apart from its name and its type.
const MEMBER_WEIGHT: u32 = 32;

#[derive(Clone, Copy)]
pub(crate) struct RecordKey<'k> {
    name: Name<'k>,
    fields: &'k [Field<'k>],
    header: Header,
    /// The record that this one is derived from. Its members' names are shared, not copied.
    original: Option<Type<'k>>,
}

/// All of a record but its names and members.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Header {
    base: BaseType,
    flags: u32,
    alignment: u32,
}

impl Header {
    fn of(ty: Type) -> Self {
        Self { base: ty.base(), flags: ty.raw().flags(), alignment: ty.explicit_alignment() }
    }

    fn word(self) -> u64 {
        (u64::from(self.flags) << 32 | u64::from(self.alignment)) ^ self.base as u64
    }

    fn to_raw(self) -> Result<RawType, TypeError> {
        let explicit_alignment = TypeError::check_alignment(self.alignment)?;
        Ok(RawType { explicit_alignment, ..RawType::new(self.base, 0, 0) }.with_flags(self.flags))
    }
}

impl<'k> RecordKey<'k> {
    pub(crate) fn structure(
        name: Name<'k>,
        fields: &'k [Field<'k>],
        packed: bool,
        alignment: u32,
    ) -> Self {
        let header =
            Header { base: BaseType::Struct, flags: PACKED.pack(packed.into()), alignment };
        Self { name, fields, header, original: None }
    }

    pub(crate) fn interface(
        name: Name<'k>,
        fields: &'k [Field<'k>],
        packing: Packing,
        row_major: bool,
    ) -> Self {
        let flags =
            INTERFACE_PACKING.pack(packing as u32) | INTERFACE_ROW_MAJOR.pack(row_major.into());
        let header = Header { base: BaseType::Interface, flags, alignment: 0 };
        Self { name, fields, header, original: None }
    }

    pub(crate) fn derived_from(self, original: Type<'k>) -> Self {
        Self { original: Some(original), ..self }
    }
}

// SAFETY: it stores a `RecordNode` that points at `length` copied members, each with a name.
unsafe impl<'a, 'k> Key<'a> for RecordKey<'k> {
    /// Hashes both ends of the name, and the types and offsets of the members at both ends.
    #[inline(always)] // Mesa looks up its built-in structs hundreds of times for each context.
    fn hash(&self) -> u32 {
        let word = |field: &Field| field.ty.address() ^ u64::from(field.offset as u32) << 32;
        let ends = match (self.fields.first(), self.fields.last()) {
            (Some(first), Some(last)) => word(first).rotate_left(11).wrapping_add(word(last)),
            _ => 0,
        };
        let shape = self.header.word().wrapping_add(self.fields.len() as u64 * 256);
        Hasher::new().pair(self.name.quick_hash().wrapping_add(ends), shape).digest()
    }

    #[inline(never)]
    fn full_hash(&self) -> u32 {
        let start = Hasher::new().pair(self.header.word(), 3).name(self.name);
        let add = |hash: Hasher, field: &Field| {
            let [a, b, c, d] = field.qualifiers(IDENTIFYING_FLAGS);
            let ty = field.ty.address();
            hash.pair(ty, a).pair(b, c).pair(d, 0).name(field.thin_name())
        };
        self.fields.iter().fold(start, add).digest()
    }

    #[inline(always)] // As `hash` is.
    fn matches(&self, candidate: Type<'a>) -> bool {
        let others = candidate.named_fields();
        if Header::of(candidate) != self.header || others.len() != self.fields.len() {
            return false;
        }
        let is_same = |(ours, (name, theirs)): (&Field, (Name, &Field))| {
            ours.ty.address() == theirs.ty.address()
                && ours.is_qualified_like(theirs, IDENTIFYING_FLAGS)
                // A derived record shares its members' names with its original.
                && (ours.thin_name().as_ptr() == name.as_ptr() || ours.thin_name() == name)
        };
        candidate.thin_name() == self.name && self.fields.iter().zip(others).all(is_same)
    }

    fn create(&self, mut builder: Builder) -> Result<NonNull<Node>, TypeError> {
        let length = check_members(self.fields.iter().map(|field| field.ty))?;
        let header = self.header.to_raw()?;

        let (mut depth, mut weight) = (0, count(0u32));
        for field in self.fields {
            TypeError::decode(MatrixLayout::from_raw, "matrix layout", field.raw_matrix_layout())?;
            depth = depth.max(field.ty().depth());
            weight += field.ty().weight() + count(MEMBER_WEIGHT);
        }
        // The arena cannot free, so a refusal must come before anything is stored.
        check_depth(depth + 1)?;

        let originals = self.original.map_or(&[][..], Type::fields);
        let fields = builder.arena.store_each(self.fields.len(), |arena, index| {
            let name = self.fields[index].name().to_bytes();
            weight += weigh(name);
            if let Some(original) = originals
                .get(index)
                .filter(|original| original.thin_name().as_ptr() == name.as_ptr().cast())
            {
                return Ok(Field { name: original.name, ..self.fields[index] });
            }
            // SAFETY: the copy is terminated, and lives as long as the member that holds it.
            let name = unsafe { Name::from_ptr(arena.store_text(&[name])?.cast()) };
            Ok(Field { name: Some(name), ..self.fields[index] })
        })?;
        let raw = RawType { length, fields: fields.as_ptr().cast(), ..header };
        let record = RecordNode {
            aggregate: builder.node(raw, &[self.name.to_bytes()], depth + 1, weight)?.into(),
            layouts: Default::default(),
        };
        Ok(builder.arena.store(record)?.cast())
    }
}
