//! Placing variables one after another in a kind of memory, by a driver's own sizes.

use alloc::vec::Vec;

use super::{VariableMode, VariableRef};
use crate::layout::{ExplicitSize, Extent};
use crate::types::{Layout, Type, TypeError, checked};
use crate::util::fallible::{TryPush, try_with_capacity};

/// The modes whose layout is the driver's to choose.
pub(crate) const MODES: VariableMode = VariableMode::MEM_GENERIC
    .union(VariableMode::UNIFORM)
    .union(VariableMode::MEM_CONSTANT)
    .union(VariableMode::SHADER_CALL_DATA)
    .union(VariableMode::RAY_HIT_ATTRIB)
    .union(VariableMode::MEM_TASK_PAYLOAD)
    .union(VariableMode::MEM_NODE_PAYLOAD)
    .union(VariableMode::MEM_NODE_PAYLOAD_IN);

/// Returns each variable's new type and offset, and the offset at which the last one ends.
///
/// With `has_explicit_layout` the variables are workgroup blocks. They keep their types, and those that
/// are aliased share the first place.
pub(crate) fn place<'v, 'a: 'v, Variables: Iterator<Item = VariableRef<'v, 'a>>>(
    variables: impl Fn() -> Variables,
    start: u32,
    has_explicit_layout: bool,
    sizer: &dyn Fn(Type<'a>) -> Layout,
) -> Result<(Vec<(Type<'a>, u32)>, u32), TypeError> {
    let is_aliased =
        |variable: &VariableRef| has_explicit_layout && variable.data.aliased_shared_memory;
    let mut lay_out = Type::layouts_by(sizer);
    let mut measure = |variable: &VariableRef<'_, 'a>| -> Result<_, TypeError> {
        let (laid_out, extent) = match variable.ty.is_array() || variable.ty.is_record() {
            true => lay_out(variable.ty)?,
            // Looking one of these up would cost more than laying it out.
            false => variable.ty.lay_out_by(sizer)?,
        };
        let (ty, size) = match has_explicit_layout {
            true => (variable.ty, variable.ty.measure(ExplicitSize)),
            false => (laid_out, extent.size),
        };
        let asked = if is_aliased(variable) { 0 } else { variable.data.alignment };
        let alignment = extent.alignment.bytes().max(TypeError::check_alignment(asked)?);
        Ok((ty, Layout { size: checked(size)?, alignment }))
    };
    let mut taken = Extent::new(start, 1);
    let mut append = |Layout { size, alignment }| {
        let extent = Extent::new(size, alignment);
        let offset = checked(taken.offset_of_next(extent));
        taken = taken.then(extent);
        offset
    };

    let mut shared = Layout { size: 0, alignment: 1 };
    for variable in variables().take_while(|_| has_explicit_layout).filter(is_aliased) {
        let Layout { size, alignment } = measure(&variable)?.1;
        shared = Layout { size: shared.size.max(size), alignment: shared.alignment.max(alignment) };
    }
    let shared_offset = append(shared)?;
    let mut placed = try_with_capacity(32)?;
    for variable in variables() {
        let (ty, layout) = measure(&variable)?;
        placed
            .try_push((ty, if is_aliased(&variable) { shared_offset } else { append(layout)? }))?;
    }
    Ok((placed, checked(taken.size)?))
}
