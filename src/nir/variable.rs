//! A variable and its qualifiers.

use alloc::ffi::CString;
use alloc::vec::Vec;
use core::ffi::CStr;

use super::{
    Access, Constant, Declaration, DepthLayout, Interpolation, Origin, Stage, Usage, VariableMode,
    XfbDecorations, varying_slot,
};
use crate::OutOfMemory;
use crate::layout::{Count, Slots, count};
use crate::types::{BaseType, MatrixLayout, Precision, Type};
use crate::util::fallible::{TryPush, try_concat};
use crate::util::{Name, NamePtr};

/// An `enum pipe_format`.
pub type ImageFormat = u32;

/// The qualifiers that only an image has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct ImageData {
    /// The texels' format.
    pub format: ImageFormat,
}

/// An OpenCL sampler that is declared in the kernel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct SamplerData {
    /// The variable is such a sampler, so the other fields are set.
    pub is_inline_sampler: bool,
    /// Coordinates run from 0 to 1.
    pub normalized_coordinates: bool,
    /// How coordinates outside the image are treated: an `enum cl_sampler_addressing_mode`.
    pub addressing_mode: u32,
    /// The filter: 0 for nearest, or 1 for linear.
    pub filter_mode: u32,
}

/// Where an output is captured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct XfbData {
    /// The buffer, if `explicit_xfb_buffer` is set.
    pub buffer: u32,
    /// The buffer's stride in bytes.
    pub stride: u32,
}

/// A variable's qualifiers, under Mesa's names. Unlike Mesa's bitfields, no field truncates a value.
///
/// A field that is "set by the driver" is zero in a shader from SPIR-V, as it is in Mesa.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct VariableData {
    /// Where the variable lives: one `nir_variable_mode`.
    pub mode: VariableMode,
    /// The variable's slot, whose meaning follows from the mode and the stage. Negative if it has none.
    pub location: i32,
    /// The variable's first component in its slot.
    pub location_frac: u32,
    /// The variable's byte offset in a capture buffer or an atomic counter buffer.
    pub offset: u32,
    /// The variable's capture buffer.
    pub xfb: XfbData,
    /// The vertex stream that the variable goes to.
    pub stream: u32,
    /// The variable was given a capture buffer.
    pub explicit_xfb_buffer: bool,
    /// The variable was given its capture buffer's stride.
    pub explicit_xfb_stride: bool,
    /// The variable was given an offset.
    pub explicit_offset: bool,
    /// The variable is an array of scalars, four to a slot.
    pub compact: bool,
    /// The slot or offset that the driver gave the variable.
    pub driver_location: u32,
    /// The variable's dual-source blend index, or its input attachment.
    pub index: u32,
    /// The variable's descriptor set.
    pub descriptor_set: u32,
    /// The variable's binding.
    pub binding: u32,
    /// The variable's alignment in bytes, or 0.
    pub alignment: u32,
    /// The variable's memory qualifiers: `enum gl_access_qualifier` bits.
    pub access: Access,
    /// An `enum glsl_interp_mode`.
    pub interpolation: u32,
    /// One of `GLSL_PRECISION_*`.
    pub precision: u32,
    /// Set by the driver: an `enum glsl_matrix_layout`. From SPIR-V, the type has it.
    pub matrix_layout: u32,
    /// Set by the driver: an `enum gl_frag_depth_layout`. From SPIR-V, `info.fs` has it.
    pub depth_layout: u32,
    /// A `nir_var_declaration_type`.
    pub how_declared: u32,
    /// Set by the driver: the highest constant index that is used on the variable.
    pub max_array_access: i32,
    /// The format, if the variable is an image.
    pub image: ImageData,
    /// The sampler's state, if the variable is an OpenCL inline sampler.
    pub sampler: SamplerData,
    /// The shader cannot write the variable.
    pub read_only: bool,
    /// The variable is interpolated within the covered part of a pixel.
    pub centroid: bool,
    /// The variable is interpolated at each sample.
    pub sample: bool,
    /// The variable has one value for each tessellation patch, not for each vertex.
    pub patch: bool,
    /// Equal expressions must give the variable equal values.
    pub invariant: bool,
    /// Set by the driver: the source itself says that the variable is invariant.
    pub explicit_invariant: bool,
    /// Set by the driver: the variable is a ray query. `info.ray_queries` counts those of SPIR-V.
    pub ray_query: bool,
    /// Set by the driver: the shader assigns to the variable. See `nirlayout_variable_usage`.
    pub assigned: bool,
    /// Set by the driver: the variable must not share a slot.
    pub cannot_coalesce: bool,
    /// The input or output must be kept, even if the other stage does not use it.
    pub always_active_io: bool,
    /// Reading the variable reads the framebuffer.
    pub fb_fetch_output: bool,
    /// Set by the driver: the sampler or image is a bindless handle.
    pub bindless: bool,
    /// The variable was given a binding.
    pub explicit_binding: bool,
    /// The variable was given a location. As in Mesa, SPIR-V sets it only for outgoing payloads.
    pub explicit_location: bool,
    /// Set by the driver: the variable's length comes from how it is used.
    pub implicit_sized_array: bool,
    /// Set by the driver: the source gave an initial value. See `constant_initializer`.
    pub has_initializer: bool,
    /// Set by the driver: the compiler supplied the variable's initial value.
    pub is_implicit_initializer: bool,
    /// A capture list, or the driver, says that the variable is captured.
    pub is_xfb: bool,
    /// Set by the driver: the variable is captured, and no later stage reads it.
    pub is_xfb_only: bool,
    /// Set by the driver: the variable was a member of a block with an instance name.
    pub from_named_ifc_block: bool,
    /// Set by the driver: the variable was a storage block's runtime array.
    pub from_ssbo_unsized_array: bool,
    /// Set by the driver: the variable is passed to an `interpolateAt` function.
    pub must_be_shader_input: bool,
    /// Set by the driver: the shader mentions the variable. See `nirlayout_variable_usage`.
    pub used: bool,
    /// The variable has an element for each view.
    pub per_view: bool,
    /// The variable has one value for each primitive of a mesh shader, not for each vertex.
    pub per_primitive: bool,
    /// A fragment shader sees each vertex's value.
    pub per_vertex: bool,
    /// The variable shares workgroup memory with other blocks.
    pub aliased_shared_memory: bool,
    /// Set by the driver: the work-graph node that the variable goes to.
    pub(crate) node_name: NamePtr<'static>,
}

impl VariableData {
    /// The qualifiers that `nir_variable_create` gives a new variable.
    pub fn new(mode: VariableMode, stage: Stage) -> Self {
        let is_varying = match mode {
            VariableMode::SHADER_IN => !matches!(stage, Stage::Vertex | Stage::Kernel),
            VariableMode::SHADER_OUT => stage != Stage::Fragment,
            _ => false,
        };
        let interpolation = if is_varying { Interpolation::Smooth } else { Interpolation::None };
        Self {
            mode,
            interpolation: interpolation as u32,
            read_only: matches!(mode, VariableMode::SHADER_IN | VariableMode::UNIFORM),
            ..Self::default()
        }
    }

    /// Marks the variable to be captured by transform feedback, at `offset` bytes into `buffer`.
    pub fn capture(&mut self, buffer: u32, offset: u32, stride: u32) {
        (self.xfb, self.offset) = (XfbData { buffer, stride }, offset);
        self.explicit_xfb_buffer = true;
        self.explicit_xfb_stride = true;
        self.explicit_offset = true;
    }

    /// The descriptor set and binding, if a binding was given.
    pub fn set_and_binding(&self) -> Option<(u32, u32)> {
        self.explicit_binding.then_some((self.descriptor_set, self.binding))
    }

    /// The number in `layout(location = N)` of an input or output of `stage`. A built-in has none.
    pub fn user_location(&self, stage: Stage) -> Option<u32> {
        let is_io = matches!(self.mode, VariableMode::SHADER_IN | VariableMode::SHADER_OUT);
        let first = match self.patch && self.location >= varying_slot::PATCH0 {
            true => varying_slot::PATCH0,
            false => stage.first_generic_location(self.mode),
        };
        u32::try_from(self.location.checked_sub(first)?).ok().filter(|_| is_io)
    }

    /// The `interpolation` field as an enum, or `None` if it holds no such value.
    pub fn interpolation(&self) -> Option<Interpolation> {
        Interpolation::from_raw(self.interpolation)
    }

    /// The `precision` field as an enum, or `None` if it holds no such value.
    pub fn precision(&self) -> Option<Precision> {
        Precision::from_raw(self.precision)
    }

    /// The `matrix_layout` field as an enum, or `None` if it holds no such value.
    pub fn matrix_layout(&self) -> Option<MatrixLayout> {
        MatrixLayout::from_raw(self.matrix_layout)
    }

    /// The `depth_layout` field as an enum, or `None` if it holds no such value.
    pub fn depth_layout(&self) -> Option<DepthLayout> {
        DepthLayout::from_raw(self.depth_layout)
    }

    /// The `how_declared` field as an enum, or `None` if it holds no such value.
    pub fn how_declared(&self) -> Option<Declaration> {
        Declaration::from_raw(self.how_declared)
    }

    /// The slots that a `ty` with these qualifiers takes.
    pub(crate) fn slots(&self, ty: Type) -> Count {
        match self.compact {
            true => count((count(self.location_frac) + count(ty.length())).0.div_ceil(4)),
            false => ty.measure(Slots::ATTRIBUTES),
        }
    }

    /// Whether it is a mesh shader's indices, which take one slot however many there are.
    pub(crate) fn is_primitive_indices(&self, stage: Stage) -> bool {
        stage == Stage::Mesh && self.location == varying_slot::PRIMITIVE_INDICES
    }

    /// Whether the outermost dimension of `ty` runs over vertices, primitives or views.
    pub(crate) fn is_arrayed(&self, ty: Type, stage: Stage) -> bool {
        use Stage::{Geometry, Mesh, TessControl, TessEvaluation};
        let by_stage = || match self.mode {
            _ if self.is_primitive_indices(stage) => self.per_primitive,
            VariableMode::SHADER_IN => {
                self.per_vertex || matches!(stage, TessControl | TessEvaluation | Geometry)
            }
            VariableMode::SHADER_OUT => matches!(stage, TessControl | Mesh),
            _ => false,
        };
        ty.is_array() && !self.patch && (self.per_view || by_stage())
    }

    /// `ty` without the dimension that runs over vertices, primitives or views.
    pub(crate) fn unarrayed<'a>(&self, ty: Type<'a>, stage: Stage) -> Type<'a> {
        ty.array_element().filter(|_| self.is_arrayed(ty, stage)).unwrap_or(ty)
    }
}

/// The name of the HLSL buffer whose counter has this name. DXC calls the counter of `x`
/// `counter.var.x`, and glslang calls it `x@count`. No HLSL variable can have such a name.
pub(crate) fn counted_buffer(name: &[u8]) -> Option<&[u8]> {
    name.strip_prefix(b"counter.var.").or(name.strip_suffix(b"@count"))
}

/// One of a shader's variables.
#[derive(Clone, Debug)]
pub struct Variable<'a> {
    /// The variable's type.
    pub ty: Type<'a>,
    /// The variable's name, unless that was stripped.
    pub name: Option<CString>,
    /// The variable's qualifiers.
    pub data: VariableData,
    /// The block that the variable is, or is an array of. Each block in an array is captured to its own buffer.
    pub interface_type: Option<Type<'a>>,
    /// The components of the variable's initial value, in order of members, elements and columns.
    /// Zeros at the end are left out. An output has none, since Mesa makes it a store.
    pub initializer: Option<Vec<Constant>>,
    pub(crate) origin: Origin,
    /// The input or output block that the variable was split from.
    pub(crate) block_type: Option<Type<'a>>,
    pub(crate) semantic: Option<CString>,
    /// The decorations of the block member that the variable was split from, or of each member if
    /// the variable is a whole block.
    pub(crate) members: Vec<XfbDecorations>,
    /// C's `index` and `data.node_name`, so that a stored shader comes back whole.
    pub(crate) index: u32,
    pub(crate) node_name: Option<CString>,
}

impl<'a> Variable<'a> {
    pub(crate) fn new(ty: Type<'a>, name: Option<CString>, data: VariableData) -> Self {
        Self {
            ty,
            name,
            data,
            interface_type: None,
            origin: Origin::NONE,
            block_type: None,
            semantic: None,
            members: Vec::new(),
            initializer: None,
            index: 0,
            node_name: None,
        }
    }

    /// What the entry point does with the variable. One that a program declared has every use.
    pub fn usage(&self) -> Usage {
        self.origin.usage
    }

    /// Whether a specialisation constant gives the length of an array in the variable's type.
    pub fn is_specialized(&self) -> bool {
        self.origin.is_specialized
    }

    /// Whether it is a shadow sampler, or an image or sampler that the entry point samples with a
    /// depth comparison. The host must then bind a sampler that has `compareEnable`.
    pub fn is_depth_compared(&self) -> bool {
        self.origin.is_depth_compared
    }

    /// The HLSL semantic, from SPIR-V's `UserSemantic` decoration.
    pub fn semantic(&self) -> Option<&CStr> {
        self.semantic.as_deref()
    }

    /// The input or output block that the variable was split from, and its index among the members.
    pub fn block_member(&self) -> Option<(Type<'a>, u32)> {
        Some((self.block_type?, self.origin.member))
    }

    /// Its name as the shader spells it, which is empty if it was stripped. Mesa starts the name of an
    /// anonymous block's member with a dot, and this leaves that out.
    pub fn own_name(&self) -> &[u8] {
        let name = self.name.as_deref().unwrap_or_default().to_bytes();
        name.strip_prefix(b".").unwrap_or(name)
    }

    pub(crate) fn view(&self) -> VariableRef<'_, 'a> {
        let Self {
            ty,
            ref name,
            ref data,
            interface_type,
            ref origin,
            block_type,
            ref semantic,
            ref members,
            ..
        } = *self;
        let (name, semantic) = (name.as_deref().map(Name::new), semantic.as_deref().map(Name::new));
        VariableRef { ty, name, data, interface_type, origin, block_type, semantic, members }
    }

    pub(crate) fn from_view(view: VariableRef<'_, 'a>) -> Result<Self, OutOfMemory> {
        let copy = |name: NamePtr| name.map(|name| try_concat([name.to_bytes()])).transpose();
        Ok(Self {
            ty: view.ty,
            name: copy(view.name)?,
            data: *view.data,
            interface_type: view.interface_type,
            origin: *view.origin,
            block_type: view.block_type,
            semantic: copy(view.semantic)?,
            members: Vec::try_from_iter(view.members.iter().copied())?,
            initializer: None,
            index: 0,
            node_name: None,
        })
    }
}

impl PartialEq for Variable<'_> {
    fn eq(&self, other: &Self) -> bool {
        // The number of a variable's block means nothing outside its own shader.
        let origin = |of: &Self| Origin { block: of.origin.block.and(Some(0)), ..of.origin };
        let (ours, theirs) = (origin(self), origin(other));
        VariableRef { origin: &ours, ..self.view() }
            == VariableRef { origin: &theirs, ..other.view() }
            && (self.index, &self.node_name, &self.initializer)
                == (other.index, &other.node_name, &other.initializer)
    }
}

/// A borrowed view of a variable, which serves both Rust's [`Variable`] and C's `nir_variable`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct VariableRef<'v, 'a> {
    pub(crate) ty: Type<'a>,
    pub(crate) name: NamePtr<'v>,
    pub(crate) data: &'v VariableData,
    pub(crate) interface_type: Option<Type<'a>>,
    pub(crate) origin: &'v Origin,
    /// The input or output block that the variable was split from.
    pub(crate) block_type: Option<Type<'a>>,
    pub(crate) semantic: NamePtr<'v>,
    pub(crate) members: &'v [XfbDecorations],
}

impl<'v, 'a> VariableRef<'v, 'a> {
    /// A variable that a program declared itself.
    pub(crate) fn new(ty: Type<'a>, name: NamePtr<'v>, data: &'v VariableData) -> Self {
        let (interface_type, block_type, semantic) = (None, None, None);
        let (origin, members) = (&Origin::NONE, &[]);
        Self { ty, name, data, interface_type, origin, block_type, semantic, members }
    }

    pub(crate) fn name(&self) -> &'v CStr {
        self.name.unwrap_or(Name::EMPTY).to_c_str()
    }

    /// Whether the shader does the same without the variable. Nothing outside a workgroup sees its
    /// memory, so a store there counts only if the variable is read or is a block, which may alias.
    pub(crate) fn is_dead(&self) -> bool {
        let is_private = self.data.mode == VariableMode::SHADER_TEMP
            || self.data.mode == VariableMode::MEM_SHARED
                && self.ty.without_arrays().base() != BaseType::Interface;
        let effects = if is_private { Usage::READ } else { Usage::all() };
        !self.origin.usage.intersects(effects) && !self.origin.is_passthrough
    }

    /// Why the qualifiers do not suit the type or the stage, as the end of a sentence.
    pub(crate) fn declaration_fault(&self, stage: Stage) -> Option<&'static str> {
        let Self { ty, data, .. } = *self;
        let is_image = ty.without_arrays().base() == BaseType::Image && !data.bindless;
        // One that is per view can have that dimension as well as the vertices'.
        let element = data.unarrayed(ty, stage).array_element();
        let element = element.map(|ty| if data.per_view { ty.without_arrays() } else { ty });
        let has_scalars = element.is_some_and(Type::is_scalar);
        let faults = [
            (!data.mode.bits().is_power_of_two(), "does not have exactly one mode"),
            (data.compact && !has_scalars, "is compact, but is not an array of scalars"),
            (data.per_view && !ty.is_array(), "is per view, but is not an array"),
            (
                data.mode == VariableMode::IMAGE && !is_image,
                "has nir_var_image, but is not a bound image",
            ),
            (
                data.per_vertex && stage != Stage::Fragment,
                "is per vertex outside a fragment shader",
            ),
        ];
        faults.into_iter().find_map(|(is_broken, fault)| is_broken.then_some(fault))
    }
}
