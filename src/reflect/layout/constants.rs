//! Merges the specialisation constants of several shaders by their ids.

use alloc::vec::Vec;

use super::merger::stage_flag;
use super::{Merger, ResourceRule};
use crate::nir::{Severity, Subject};
use crate::reflect::link::LinkError;
use crate::spirv::SpecConstant;
use crate::types::TypeCache;
use crate::util::fallible::{TryPush, try_sort_by_key};
use crate::util::{Brief, display};

/// The specialisation constants that have one id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergedConstant {
    /// The `constant_id`.
    pub id: u32,
    /// The bytes that the value takes. A Boolean takes 4.
    pub size: u32,
    /// The stages that declare the constant, as `VkShaderStageFlags`.
    pub stage_flags: u32,
    /// The first declaration, which has the name, the type and the value: the index of its
    /// interface, and its index among that one's `spec_constants`.
    pub declaration: (usize, usize),
}

/// A constant, with the index of its shader and its index there.
type Declaration<'c> = (&'c SpecConstant, (usize, usize));

fn are_alike(first: &SpecConstant, second: &SpecConstant) -> bool {
    let names = first.name.as_ref().zip(second.name.as_ref());
    (first.base, first.default_bits) == (second.base, second.default_bits)
        && names.is_none_or(|(first, second)| first == second)
}

impl Merger<'_, '_> {
    /// In order of id. `by_shader` has the constants of each shader.
    pub(in crate::reflect) fn constants<'c>(
        &mut self,
        by_shader: impl Iterator<Item = &'c [SpecConstant]>,
    ) -> Result<Vec<MergedConstant>, LinkError> {
        let mut all = Vec::try_from_iter(by_shader.enumerate().flat_map(|(shader, own)| {
            own.iter().enumerate().map(move |(index, constant)| (constant, (shader, index)))
        }))?;
        try_sort_by_key(&mut all, |(constant, _)| constant.id)?;

        let mut merged = Vec::new();
        for group in all.chunk_by(|first, second| first.0.id == second.0.id) {
            let (first, declaration) = group[0];
            let mut elsewhere = group.iter().filter(|(_, (shader, _))| *shader != declaration.0);
            if let Some(&other) = elsewhere.find(|(other, _)| !are_alike(first, other)) {
                self.note_constants([group[0], other])?;
            }
            self.budget.charge_rows(1, 0)?;
            let flags =
                group.iter().map(|&(_, (shader, _))| stage_flag(self.shaders[shader].stage));
            let (stage_flags, size) = (flags.fold(0, |all, flag| all | flag), first.size());
            merged.try_push(MergedConstant { id: first.id, size, stage_flags, declaration })?;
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
