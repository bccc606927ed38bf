//! nir.h: making variables, and asking about one.

use core::ffi::{c_char, c_void};
use core::ptr::{NonNull, null_mut};

use super::shader::{CShader, decode_stage};
use crate::OutOfMemory;
use crate::capi::c_types::{Context, RawMode, RawStage, TypePtr};
use crate::capi::list::{ExecNode, exec_list_push_tail};
use crate::capi::refusal::{or_error_type, or_report, query_capped, required};
use crate::capi::xfb_info::allocate;
use crate::nir::{
    Access, ImageData, Origin, SamplerData, Stage, VariableData, VariableMode, VariableRef,
    XfbData, XfbDecorations, names,
};
use crate::types::TypeError;
use crate::util::padding::{CValue, c_structs, without_padding};
use crate::util::{Name, NamePtr, ralloc};

/// One of a shader's variables.
#[repr(C)]
pub struct CVariable {
    /// The variable's link in the shader's list.
    pub node: ExecNode,
    /// The variable's type.
    pub r#type: TypePtr,
    /// The variable's name, or NULL.
    pub name: *mut c_char,
    /// The block that the variable is, or is an array of, or NULL.
    pub interface_type: TypePtr,
    /// The variable's qualifiers.
    pub data: VariableData,
    /// Private: what SPIR-V said of the variable, or NULL.
    pub nirlayout_origin: *const c_void,
    /// Free for the driver's use, or for nir_shader_index_vars.
    pub index: u32,
}

/// What `nirlayout_origin` points at. It lies in the variable's own block.
#[repr(C)]
struct Provenance {
    origin: Origin,
    block_type: TypePtr,
    semantic: NamePtr<'static>,
    count: usize,
    members: [XfbDecorations; 0],
}

#[repr(C)]
struct ReadVariable {
    variable: CVariable,
    provenance: Provenance,
}

// The members are written after the whole struct, and read after its provenance.
const _: () = assert!(
    size_of::<ReadVariable>()
        == core::mem::offset_of!(ReadVariable, provenance) + size_of::<Provenance>()
);

impl CVariable {
    pub(super) fn has_origin(&self) -> bool {
        !self.nirlayout_origin.is_null()
    }

    /// # Safety
    /// The variable's name is NULL or terminated, and its origin is as the library left it.
    #[inline]
    pub(in crate::capi) unsafe fn view(&self) -> VariableRef<'_, 'static> {
        const BY_HAND: &Provenance = &Provenance {
            origin: Origin::NONE,
            block_type: None,
            semantic: None,
            count: 0,
            members: [],
        };
        let provenance = self.nirlayout_origin.cast::<Provenance>();
        // SAFETY: the name is NULL or terminated. Only `make_variable` sets an origin, to a
        // provenance with `count` members after it.
        let (name, (head, members)) = unsafe {
            let kept = provenance.as_ref().map_or((BY_HAND, &[][..]), |head| {
                (head, core::slice::from_raw_parts(provenance.add(1).cast(), head.count))
            });
            (NonNull::new(self.name).map(|name| Name::from_ptr(name)), kept)
        };
        VariableRef {
            ty: or_error_type(self.r#type),
            name,
            data: &self.data,
            interface_type: self.interface_type,
            origin: &head.origin,
            block_type: head.block_type,
            semantic: head.semantic,
            members,
        }
    }
}

/// A variable that is in no list. It keeps what SPIR-V said of `from` if `has_origin`.
///
/// # Safety
/// `parent` is a block or NULL.
pub(super) unsafe fn make_variable(
    parent: Context,
    from: VariableRef<'_, 'static>,
    has_origin: bool,
) -> Result<*mut CVariable, OutOfMemory> {
    // SAFETY: `parent` is a block or NULL. Zeros are a valid variable and valid decorations, and
    // the provenance is written whole before anything points at it.
    unsafe {
        let (block, members) =
            allocate::<ReadVariable, XfbDecorations>(parent, from.members.len())?;
        let copy = |text: Name| NonNull::new(ralloc::copy_text(block.cast(), text.to_bytes()));
        let (name, semantic) = (from.name.map(copy), from.semantic.map(copy));
        if name == Some(None) || semantic == Some(None) {
            ralloc::free(block.cast());
            return Err(OutOfMemory);
        }
        let (variable, provenance) = (&raw mut (*block).variable, &raw mut (*block).provenance);
        (*variable).name = name.flatten().map_or(null_mut(), NonNull::as_ptr);
        ((*variable).r#type, (*variable).interface_type) = (Some(from.ty), from.interface_type);
        from.data.store(&raw mut (*variable).data);
        if has_origin {
            members.copy_from_slice(from.members);
            provenance.write(Provenance {
                origin: *from.origin,
                block_type: from.block_type,
                semantic: semantic.flatten().map(|text| Name::from_ptr(text)),
                count: from.members.len(),
                members: [],
            });
            (*variable).nirlayout_origin = provenance.cast();
        }
        Ok(variable)
    }
}

fn decode_mode(mode: RawMode) -> Result<VariableMode, TypeError> {
    let one_mode = |mode: u32| VariableMode::from_bits(mode).filter(|_| mode.is_power_of_two());
    TypeError::decode(one_mode, "variable mode", mode)
}

/// Adds a new variable to the end of a shader's, or returns NULL. `name` is copied, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_variable_create(
    shader: *mut CShader,
    mode: RawMode,
    ty: TypePtr,
    name: NamePtr,
) -> *mut CVariable {
    let create = || -> Result<_, TypeError> {
        // SAFETY: the caller gives a live shader or NULL.
        let stage = required(unsafe { shader.as_ref() }, "the shader")?.stage();
        let declared = VariableRef {
            data: &VariableData::new(decode_mode(mode)?, stage),
            ty: required(ty, "a variable's type")?,
            name,
            interface_type: None,
            origin: &Origin::NONE,
            block_type: None,
            semantic: None,
            members: &[],
        };
        // SAFETY: the shader is live, so it is a block, and the new variable is in no list.
        unsafe {
            let variable = make_variable(shader.cast(), declared, false)?;
            exec_list_push_tail(&raw mut (*shader).variables, variable.cast());
            Ok(variable)
        }
    };
    or_report(create(), null_mut())
}

/// Adds a new input, output or system value that is named after its location, or returns NULL.
/// An input or output takes the next driver location.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_create_variable_with_location(
    shader: *mut CShader,
    mode: RawMode,
    location: i32,
    ty: TypePtr,
) -> *mut CVariable {
    let name = || {
        // SAFETY: the caller gives a live shader or NULL.
        let stage = required(unsafe { shader.as_ref() }, "the shader")?.stage();
        names::location(location, decode_mode(mode)?, stage)
            .ok_or(TypeError::OutOfRange { what: "mode for a location", value: mode })
    };
    let Some(name) = or_report(name().map(Some), None) else { return null_mut() };
    // SAFETY: the shader is live, and a variable that is made is live too.
    unsafe {
        let variable = nir_variable_create(shader, mode, ty, Some(Name::new(name)));
        if let Some(CVariable { data, .. }) = variable.as_mut() {
            data.location = location;
            let count = match data.mode {
                VariableMode::SHADER_IN => &mut (*shader).num_inputs,
                VariableMode::SHADER_OUT => &mut (*shader).num_outputs,
                _ => return variable,
            };
            data.driver_location = core::mem::replace(count, count.saturating_add(1));
        }
        variable
    }
}

/// Copies a variable, as a block under `shader`, or returns NULL. The copy is in no list until
/// it is given to nir_shader_add_variable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_variable_clone(
    variable: Option<&CVariable>,
    shader: *mut CShader,
) -> *mut CVariable {
    let clone = || -> Result<_, TypeError> {
        let variable = required(variable, "the variable")?;
        // SAFETY: the caller gives a live variable, and a live shader or NULL.
        Ok(unsafe { make_variable(shader.cast(), variable.view(), variable.has_origin()) }?)
    };
    or_report(clone(), null_mut())
}

/// Puts a variable that is in no list at the end of a shader's. A function's variable is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_add_variable(shader: *mut CShader, variable: *mut CVariable) {
    const OF_FUNCTIONS: VariableMode = VariableMode::FUNCTION_TEMP
        .union(VariableMode::FUNCTION_IN)
        .union(VariableMode::FUNCTION_OUT)
        .union(VariableMode::FUNCTION_INOUT);
    let add = || -> Result<(), TypeError> {
        // SAFETY: the caller gives a live shader and a live variable that is in no list, or NULL.
        unsafe {
            required(shader.as_ref(), "the shader")?;
            let mode = required(variable.as_ref(), "the variable")?.data.mode.bits();
            if OF_FUNCTIONS.contains(decode_mode(mode)?) {
                return Err(TypeError::OutOfRange {
                    what: "mode for a shader's variable",
                    value: mode,
                });
            }
            exec_list_push_tail(&raw mut (*shader).variables, variable.cast());
        }
        Ok(())
    };
    or_report(add(), ());
}

/// The slots that `ty` takes as the variable's type, or as that of one of its vertices.
#[unsafe(no_mangle)]
pub extern "C" fn nir_variable_count_slots(variable: Option<&CVariable>, ty: TypePtr) -> u32 {
    let slots = required(variable, "the variable")
        .map(|variable| query_capped(ty, |ty| variable.data.slots(ty)));
    or_report(slots, 0)
}

/// Whether the variable's outermost dimension runs over vertices, primitives or views.
#[unsafe(no_mangle)]
pub extern "C" fn nir_is_arrayed_io(variable: Option<&CVariable>, stage: RawStage) -> bool {
    let stage = or_report(decode_stage(stage), Stage::None);
    let is_arrayed =
        |variable: &CVariable| variable.data.is_arrayed(or_error_type(variable.r#type), stage);
    or_report(required(variable, "the variable").map(is_arrayed), false)
}

without_padding!(VariableMode, Access);

c_structs! {
    ImageData { format }
    SamplerData { is_inline_sampler, normalized_coordinates, addressing_mode, filter_mode }
    XfbData { buffer, stride }
    VariableData {
        mode, location, location_frac, offset, xfb, stream, explicit_xfb_buffer,
        explicit_xfb_stride, explicit_offset, compact, driver_location, index, descriptor_set,
        binding, alignment, access, interpolation, precision, matrix_layout, depth_layout,
        how_declared, max_array_access, image, sampler, read_only, centroid, sample, patch,
        invariant, explicit_invariant, ray_query, assigned, cannot_coalesce, always_active_io,
        fb_fetch_output, bindless, explicit_binding, explicit_location, implicit_sized_array,
        has_initializer, is_implicit_initializer, is_xfb, is_xfb_only, from_named_ifc_block,
        from_ssbo_unsized_array, must_be_shader_input, used, per_view, per_primitive, per_vertex,
        aliased_shared_memory, node_name,
    }
}
