//! The qualifiers that Mesa gives to an OpenCL kernel's arguments and constant samplers.

use crate::nir::{Access, SamplerData, VariableData};
use crate::spirv::parse::globals::Global;
use crate::spirv::parse::grammar::AccessQualifier;
use crate::spirv::parse::module::Module;
use crate::spirv::parse::shapes::Shape;

#[cold]
pub(super) fn qualify(
    module: &Module,
    global: &Global,
    shape: Option<Shape>,
    data: &mut VariableData,
) {
    if let Some(position) = global.constant_sampler {
        let operands =
            module.binary.instruction_at(position.get()).map(|mut found| found.words_exactly());
        if let Some(Ok([_, _, addressing_mode, normalized, filter_mode])) = operands {
            let normalized_coordinates = normalized != 0;
            data.sampler = SamplerData {
                is_inline_sampler: true,
                normalized_coordinates,
                addressing_mode,
                filter_mode,
            };
        }
        return;
    }
    (data.read_only, data.index, data.image.format) = (true, 0, 0);
    data.access = match shape {
        Some(Shape::Image(image)) => match image.access {
            Some(AccessQualifier::ReadOnly) | None => Access::NON_WRITEABLE,
            Some(AccessQualifier::WriteOnly) => Access::NON_READABLE,
            Some(AccessQualifier::ReadWrite) => Access::empty(),
        },
        _ => Access::empty(),
    };
}
