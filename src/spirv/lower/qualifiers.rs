//! Decorations as a variable's qualifiers.

use crate::spirv::parse::grammar::Decoration;

use crate::nir::{Access, Interpolation, VariableData};
use crate::spirv::parse::decorations::Decorations;
use crate::types::Precision;

pub(crate) fn interpolation(decorations: &Decorations) -> Option<u32> {
    let modes = [
        (Decoration::Flat, Interpolation::Flat),
        (Decoration::NoPerspective, Interpolation::NoPerspective),
        (Decoration::ExplicitInterpAMD, Interpolation::Explicit),
    ];
    modes.into_iter().find(|pair| decorations.has(pair.0)).map(|pair| pair.1 as u32)
}

pub(crate) fn access(decorations: &Decorations) -> Access {
    let qualifiers = [
        (Decoration::Coherent, Access::COHERENT),
        (Decoration::Restrict, Access::RESTRICT),
        (Decoration::Volatile, Access::VOLATILE),
        (Decoration::NonReadable, Access::NON_READABLE),
        (Decoration::NonWritable, Access::NON_WRITEABLE),
    ];
    let present = qualifiers.into_iter().filter(|pair| decorations.has(pair.0));
    present.fold(Access::empty(), |all, pair| all | pair.1)
}

/// Sets all that does not depend on the variable's mode or stage.
#[inline]
pub(crate) fn apply(data: &mut VariableData, decorations: &Decorations) {
    use Decoration::{Binding, BuiltIn, DescriptorSet, Location};
    // Most variables have only a place.
    if decorations.has_other_than([Location, BuiltIn, Binding, DescriptorSet]) {
        apply_each(data, decorations);
    }
}

#[inline(never)]
fn apply_each(data: &mut VariableData, decorations: &Decorations) {
    for (decoration, flag) in [
        (Decoration::Centroid, &mut data.centroid),
        (Decoration::Sample, &mut data.sample),
        (Decoration::Invariant, &mut data.invariant),
        (Decoration::Patch, &mut data.patch),
        (Decoration::PerPrimitiveEXT, &mut data.per_primitive),
        (Decoration::PerViewNV, &mut data.per_view),
        (Decoration::PerVertexKHR, &mut data.per_vertex),
        (Decoration::XfbBuffer, &mut data.explicit_xfb_buffer),
        (Decoration::XfbStride, &mut data.explicit_xfb_stride),
        (Decoration::Offset, &mut data.explicit_offset),
    ] {
        *flag |= decorations.has(decoration);
    }
    for (decoration, number) in [
        (Decoration::Component, &mut data.location_frac),
        (Decoration::Index, &mut data.index),
        (Decoration::XfbBuffer, &mut data.xfb.buffer),
        (Decoration::XfbStride, &mut data.xfb.stride),
        (Decoration::Offset, &mut data.offset),
        (Decoration::Stream, &mut data.stream),
        (Decoration::Alignment, &mut data.alignment),
    ] {
        *number = decorations.get(decoration).unwrap_or(*number);
    }
    data.always_active_io = data.explicit_xfb_buffer;
    data.read_only =
        decorations.has(Decoration::Constant) || decorations.has(Decoration::NonWritable);
    data.access |= access(decorations);
    if decorations.has(Decoration::Aliased) {
        data.access -= Access::RESTRICT;
    }
    if decorations.has(Decoration::RelaxedPrecision) {
        data.precision = Precision::Medium as u32;
    }
    data.interpolation = interpolation(decorations).unwrap_or(data.interpolation);
}
