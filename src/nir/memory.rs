//! Placing variables one after another in a kind of memory, by a driver's own sizes.

use super::{VariableMode, VariableRef};
use crate::layout::{ExplicitSize, Extent};
use crate::types::{Layout, Type, TypeError, checked};
use crate::util::ShortVec;
use crate::util::fallible::TryPush;

/// The modes whose layout is the driver's to choose.
pub(crate) const MODES: VariableMode = VariableMode::MEM_GENERIC
    .union(VariableMode::UNIFORM)
    .union(VariableMode::MEM_CONSTANT)
    .union(VariableMode::SHADER_CALL_DATA)
    .union(VariableMode::RAY_HIT_ATTRIB)
    .union(VariableMode::MEM_TASK_PAYLOAD)
    .union(VariableMode::MEM_NODE_PAYLOAD)
    .union(VariableMode::MEM_NODE_PAYLOAD_IN);

/// Each variable's new type and offset.
pub(crate) type Placed<'a> = ShortVec<(Type<'a>, u32), 32>;

/// Adds the variables to `placed`, and returns the offset at which the last one ends.
///
/// With `has_explicit_layout` the variables are workgroup blocks. They keep their types, and those that
/// are aliased share the first place.
pub(crate) fn place<'v, 'a: 'v, Variables: Iterator<Item = VariableRef<'v, 'a>>>(
    variables: impl Fn() -> Variables,
    start: u32,
    has_explicit_layout: bool,
    sizer: &dyn Fn(Type<'a>) -> Layout,
    placed: &mut Placed<'a>,
) -> Result<u32, TypeError> {
    let mut lay_out = Type::layouts_by(sizer);
    let mut taken = Extent::new(start, 1);
    let mut append = |extent| {
        let offset = checked(taken.offset_of_next(extent));
        taken = taken.then(extent);
        offset
    };

    let mut shared_offset = None;
    if has_explicit_layout {
        let (mut size, mut alignment) = (0, 1);
        for block in variables().filter(|block| block.data.aliased_shared_memory) {
            alignment = lay_out(block.ty)?.1.alignment.bytes().max(alignment);
            size = checked(block.ty.measure(ExplicitSize))?.max(size);
        }
        shared_offset = Some(append(Extent::new(size, alignment))?);
    }
    for VariableRef { ty, data, .. } in variables() {
        let (laid_out, extent) = lay_out(ty)?;
        if let Some(offset) = shared_offset.filter(|_| data.aliased_shared_memory) {
            placed.try_push((ty, offset))?;
            continue;
        }
        let (ty, size) = match has_explicit_layout {
            true => (ty, ty.measure(ExplicitSize)),
            false => (laid_out, extent.size),
        };
        let alignment = extent.alignment.bytes().max(TypeError::check_alignment(data.alignment)?);
        placed.try_push((ty, append(Extent::new(checked(size)?, alignment))?))?;
    }
    checked(taken.size)
}
