//! Merges the specialisation constants of several shaders by their ids.

use alloc::vec::Vec;

use super::merger::stage_flag;
use super::{Merger, ResourceRule};
use crate::OutOfMemory;
use crate::nir::{Severity, Subject};
use crate::reflect::link::LinkError;
use crate::spirv::SpecConstant;
use crate::types::TypeCache;
use crate::util::fallible::{TryPush, try_extend, try_sort_by_key};
use crate::util::{Brief, Table, display};

/// A specialisation constant, and the stages that declare it alike. Each stage has its own values, so
/// an id that stages declare differently has one of these for each declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergedConstant {
    /// The `constant_id`.
    pub id: u32,
    /// The bytes that the value takes. A Boolean takes 4.
    pub size: u32,
    /// The stages that declare the constant in this way, as `VkShaderStageFlags`.
    pub stage_flags: u32,
    /// The first declaration, which has the name, the type and the value: the index of its
    /// interface, and its index among that one's `spec_constants`.
    pub declaration: (usize, usize),
}

/// The values that one stage was read with, as a `VkSpecializationInfo` has them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageConstants {
    /// In order of id.
    pub entries: Vec<MapEntry>,
    /// The values, in the host's byte order.
    pub data: Vec<u8>,
}

/// Where one value is, as a `VkSpecializationMapEntry` has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapEntry {
    /// The `constant_id`.
    pub id: u32,
    /// Where the value starts in the data.
    pub offset: u32,
    /// The bytes that it takes.
    pub size: u32,
}

impl StageConstants {
    pub(super) fn new(own: &[SpecConstant]) -> Result<Self, OutOfMemory> {
        let (mut sorted, mut all) = (Vec::try_from_iter(own)?, Self::default());
        try_sort_by_key(&mut sorted, |constant| constant.id)?;
        for group in sorted.chunk_by(|first, second| first.id == second.id) {
            // Of the constants that were given one value, a Boolean has kept only whether it is 0.
            let first = group.iter().max_by_key(|constant| constant.bits.0).unwrap_or(&group[0]);
            // Defaults that differ are kept only if their id has no entry.
            let is_given = group.iter().any(|other| other.bits != other.default_bits);
            if is_given
                || group
                    .iter()
                    .all(|other| (other.size(), other.bits) == (first.size(), first.bits))
            {
                all.add(first)?;
            }
        }
        Ok(all)
    }

    fn add(&mut self, constant: &SpecConstant) -> Result<(), OutOfMemory> {
        let (size, mut bytes) = (constant.size() as usize, constant.bits.0.to_le_bytes());
        if cfg!(target_endian = "big") {
            bytes[..size].reverse();
        }
        let offset = self.data.len().next_multiple_of(size.max(1));
        let padding = &[0; 8][..offset - self.data.len()];
        try_extend(&mut self.data, padding)?;
        try_extend(&mut self.data, &bytes[..size])?;
        self.entries.try_push(MapEntry {
            id: constant.id,
            offset: offset as u32,
            size: constant.size(),
        })
    }
}

/// A constant, with the index of its shader and its index there.
type Declaration<'c> = (&'c SpecConstant, (usize, usize));

fn are_alike(first: &SpecConstant, second: &SpecConstant) -> bool {
    let names = first.name.as_ref().zip(second.name.as_ref());
    (first.base, first.default_bits) == (second.base, second.default_bits)
        && names.is_none_or(|(first, second)| first == second)
}

impl Merger<'_, '_> {
    /// In order of id.
    pub(in crate::reflect) fn constants(&mut self) -> Result<Vec<MergedConstant>, LinkError> {
        let by_shader = self.interfaces.iter().map(|interface| &interface.spec_constants);
        let mut all = Vec::try_from_iter(by_shader.enumerate().flat_map(|(shader, own)| {
            own.iter().enumerate().map(move |(index, constant)| (constant, (shader, index)))
        }))?;
        try_sort_by_key(&mut all, |(constant, _)| constant.id)?;

        let (mut merged, mut positions) = (Vec::<MergedConstant>::new(), Table::default());
        for group in all.chunk_by(|first, second| first.0.id == second.0.id) {
            let (first, declaration) = group[0];
            let mut elsewhere = group.iter().filter(|(_, (shader, _))| *shader != declaration.0);
            if let Some(&other) = elsewhere.find(|(other, _)| !are_alike(first, other)) {
                self.note_constants([group[0], other])?;
            }
            for &(constant, declaration) in group {
                let name = constant.name.as_deref().map(|name| name.to_bytes());
                let key = (constant.id, constant.base as u32, constant.default_bits.0, name);
                let position = *positions.get_or_insert(key, merged.len())?;
                if position == merged.len() {
                    self.budget.charge_rows(1, 0)?;
                    let (id, size) = (constant.id, constant.size());
                    merged.try_push(MergedConstant { id, size, stage_flags: 0, declaration })?;
                }
                merged[position].stage_flags |= stage_flag(self.shaders[declaration.0].stage);
            }
        }
        Ok(merged)
    }

    fn note_constants(&mut self, pair: [Declaration; 2]) -> Result<(), LinkError> {
        let [first, second] = pair.map(|(constant, (shader, _))| {
            let stage = self.shaders[shader].stage.name();
            display(move |f| {
                write!(f, "the {stage} shader has ")?;
                if let Ok(ty) = TypeCache::new().scalar(constant.base) {
                    write!(f, "{ty} ")?;
                }
                if let Some(name) = &constant.name {
                    write!(f, "`{}` = ", Brief(name.to_bytes()))?;
                }
                write!(f, "{}", constant.default_value())
            })
        });
        let id = pair[0].0.id;
        self.report(
            ResourceRule::SameConstant,
            Severity::Note,
            pair.map(|(_, (shader, _))| Subject::Shader(shader)),
            format_args!(
                "stages declare specialisation constant {id} differently: {first}, but {second}"
            ),
        )
    }
}
