//! How a struct or block is found and made.

use std::ptr::NonNull;

use smallvec::SmallVec;

use super::cache::{Builder, Key, weigh};
use super::hash::Hash;
use super::keys::check_members;
use super::node::{Node, RecordNode};
use super::{RawType, Type};
use crate::layout::{Answers, Member, RecordKind, count};
use crate::types::field::IDENTIFYING_FLAGS;
use crate::types::{BaseType, Field, MatrixLayout, Packing, TypeError};
use crate::util::Name;
use crate::util::fallible::TryPush;

/// What a member adds to a blob at most, apart from its name and its type.
const MEMBER_WEIGHT: u32 = 32;

#[derive(Clone, Copy)]
pub(crate) struct RecordKey<'k> {
    name: Name<'k>,
    fields: &'k [Field<'k>],
    header: Header,
}

/// All of a record but its names and members.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Header {
    base_type: BaseType,
    marks: u8,
    traits: u16,
    alignment: u32,
}

impl Header {
    #[inline]
    fn of(ty: Type) -> Self {
        let RawType { base_type, marks, traits, explicit_alignment, .. } = *ty.raw();
        Self { base_type, marks, traits, alignment: explicit_alignment }
    }

    #[inline]
    fn word(self) -> u64 {
        self.base_type as u64
            | u64::from(self.marks) << 8
            | u64::from(self.traits) << 16
            | u64::from(self.alignment) << 32
    }
}

impl<'k> RecordKey<'k> {
    #[inline]
    pub(crate) fn structure(
        name: Name<'k>,
        fields: &'k [Field<'k>],
        packed: bool,
        alignment: u32,
    ) -> Self {
        let marks = RawType::pack_marks(packed);
        let header = Header { base_type: BaseType::Struct, marks, traits: 0, alignment };
        Self { name, fields, header }
    }

    #[inline]
    pub(crate) fn interface(
        name: Name<'k>,
        fields: &'k [Field<'k>],
        packing: Packing,
        row_major: bool,
    ) -> Self {
        let traits = RawType::pack_traits(packing, row_major);
        let header = Header { base_type: BaseType::Interface, marks: 0, traits, alignment: 0 };
        Self { name, fields, header }
    }
}

impl<'a> Key<'a> for RecordKey<'_> {
    #[inline(always)]
    fn hash(&self) -> u32 {
        let start = Hash::new().pair(self.header.word(), 3).name(self.name);
        let add = |hash: Hash, field: &Field| {
            let [a, b, c, d] = field.qualifiers(IDENTIFYING_FLAGS);
            let ty = field.ty.map_or(0, Type::address);
            hash.pair(ty, a).pair(b, c).pair(d, 0).name(field.thin_name())
        };
        self.fields.iter().fold(start, add).finish()
    }

    #[inline(always)]
    fn matches(&self, candidate: Type<'a>) -> bool {
        let same = |(ours, theirs): (&Field, &Field)| {
            ours.ty == theirs.ty
                && ours.qualifiers(IDENTIFYING_FLAGS) == theirs.qualifiers(IDENTIFYING_FLAGS)
                && ours.thin_name() == theirs.thin_name()
        };
        Header::of(candidate).word() == self.header.word()
            && candidate.fields().len() == self.fields.len()
            && candidate.thin_name() == self.name
            && self.fields.iter().zip(candidate.fields()).all(same)
    }

    fn create(&self, mut builder: Builder) -> Result<NonNull<Node>, TypeError> {
        let Header { base_type, marks, traits, alignment } = self.header;
        let length = check_members(self.fields.iter().map(|field| field.ty))?;
        let explicit_alignment = TypeError::check_alignment(alignment)?;

        let mut members = SmallVec::<[Member; 16]>::new();
        let (mut depth, mut weight) = (0, count(0u32));
        for field in self.fields {
            let layout = field.raw_matrix_layout();
            let matrix_layout = TypeError::decode(MatrixLayout::from_raw, "matrix layout", layout)?;
            let ty = field.ty();
            members.try_push(Member {
                profile: ty.profile(),
                matrix_layout,
                offset: field.offset,
            })?;
            depth = depth.max(ty.depth());
            weight += ty.weight() + count(MEMBER_WEIGHT);
        }

        let fields = builder.arena.store_each(self.fields.len(), |arena, index| {
            let name = self.fields[index].name().to_bytes();
            weight += weigh(name);
            // SAFETY: the copy is terminated, and lives as long as the member that holds it.
            let name = unsafe { Name::from_ptr(arena.store_text(&[name])?.cast()) };
            Ok(Field { name: Some(name), ..self.fields[index] })
        })?;
        let raw = RawType {
            marks,
            traits,
            length,
            explicit_alignment,
            fields: fields.as_ptr().cast(),
            ..RawType::new(base_type, 0, 0)
        };
        let kind = match base_type {
            BaseType::Interface => RecordKind::Interface,
            _ if raw.is_packed() => RecordKind::PackedStruct,
            _ => RecordKind::Struct,
        };
        let record = RecordNode {
            node: builder.node(raw, &[self.name.to_bytes()], depth + 1, weight)?,
            derived: Default::default(),
            answers: Answers::new(kind, &members),
        };
        Ok(builder.arena.store(record)?.cast())
    }
}
