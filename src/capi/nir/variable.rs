//! nir.h: making variables, and asking about one.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::ffi::{CStr, c_char};
use core::ptr::{NonNull, null_mut};

use super::details;
use super::initializer::{self, CConstant};
use super::shader::{CShader, decode_stage};
use crate::OutOfMemory;
use crate::capi::c_types::{Context, RawMode, RawStage, TypePtr};
use crate::capi::list::{ExecNode, exec_list_push_tail};
use crate::capi::refusal::{look_up, or_error_type, or_report, query_capped, required};
use crate::nir::{
    Access, Constant, ImageData, SamplerData, Stage, VariableData, VariableMode, VariableRef,
    XfbData, names,
};
use crate::serialize::StoredVariable;
use crate::types::{BlobError, TypeError};
use crate::util::padding::{CValue, c_structs, without_padding};
use crate::util::{Name, NamePtr, ralloc};

/// One of a shader's variables. A copy that is made with `=` or memcpy shares only `name` and
/// `constant_initializer` with it, and nir_sweep keeps those for whichever is listed.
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
    /// The initial value of a uniform, of constant memory or of workgroup memory, or NULL.
    pub constant_initializer: *mut CConstant,
    /// Free for the driver's use, or for nir_shader_index_vars.
    pub index: u32,
    /// Private to the library: the variable's use and SPIR-V decorations, or zeros.
    pub nirlayout_details: [u64; 28],
}

impl CVariable {
    /// # Safety
    /// The variable's name is NULL or terminated, and its details are as the library left it.
    #[inline]
    pub(in crate::capi) unsafe fn view(&self) -> VariableRef<'_, 'static> {
        // SAFETY: the name is NULL or terminated, and only `append_variable` writes details.
        unsafe {
            let name = NonNull::new(self.name).map(|name| Name::from_ptr(name));
            let mut view = VariableRef::new(or_error_type(self.r#type), name, &self.data);
            view.interface_type = self.interface_type;
            details::read(&self.nirlayout_details, &mut view);
            view
        }
    }

    /// The variable as a blob needs it.
    ///
    /// # Safety
    /// As for [`Self::view`], and its node's name is NULL or terminated.
    #[inline]
    pub(super) unsafe fn stored(&self) -> Result<StoredVariable<'_, 'static>, BlobError> {
        // SAFETY: the conditions are the caller's.
        let variable = unsafe { self.view() };
        let node_name = self.data.node_name.map(Name::to_c_str);
        // SAFETY: a variable's initial value is NULL or whole.
        let initializer = unsafe { self.initial_components() }?.map(Cow::Owned);
        Ok(StoredVariable { variable, index: self.index, node_name, initializer })
    }

    /// # Safety
    /// `constant_initializer` is NULL, or has the elements that it counts.
    #[inline]
    unsafe fn initial_components(&self) -> Result<Option<Vec<Constant>>, BlobError> {
        if self.constant_initializer.is_null() {
            return Ok(None);
        }
        let mut all = Vec::new();
        // SAFETY: the tree is whole.
        unsafe {
            initializer::flatten(self.constant_initializer, or_error_type(self.r#type), &mut all)
        }?;
        Ok(Some(all))
    }
}

/// Copies `name` under `parent`. No name gives NULL.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
pub(super) unsafe fn copy_name(
    parent: Context,
    name: Option<&CStr>,
) -> Result<*mut c_char, OutOfMemory> {
    let Some(name) = name else { return Ok(null_mut()) };
    // SAFETY: `parent` is a ralloc context or NULL.
    let copy = unsafe { ralloc::copy_text(parent, name.to_bytes()) };
    if copy.is_null() { Err(OutOfMemory) } else { Ok(copy) }
}

/// Allocates a variable that is in no list, has `fill` set all its bytes, and gives it a copy of `name`.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
#[inline]
unsafe fn named_variable(
    parent: Context,
    name: NamePtr,
    fill: impl FnOnce(*mut CVariable),
) -> Result<*mut CVariable, OutOfMemory> {
    // SAFETY: `parent` is a ralloc context or NULL, and the new block is a live one.
    unsafe {
        let block = NonNull::new(ralloc::allocate(parent, size_of::<CVariable>()))
            .ok_or(OutOfMemory)?
            .as_ptr();
        let name =
            copy_name(block, name.map(Name::to_c_str)).inspect_err(|_| ralloc::free(block))?;
        let variable = block.cast::<CVariable>();
        fill(variable);
        (*variable).name = name;
        Ok(variable)
    }
}

/// A copy of `from` that is in no list, and shares nothing with it but what the cache owns.
///
/// # Safety
/// `parent` is a ralloc context or NULL, and `from` is live.
#[inline(always)]
pub(super) unsafe fn copy_variable(
    parent: Context,
    from: &CVariable,
) -> Result<*mut CVariable, BlobError> {
    // SAFETY: `parent` is a ralloc context or NULL. The original's names are terminated, and its
    // initial value is whole.
    unsafe {
        let (node_name, components) =
            (details::keep_name(from.data.node_name)?, from.initial_components()?);
        let copy = named_variable(parent, from.view().name, |place| {
            place.copy_from_nonoverlapping(from, 1)
        })?;
        ((*copy).node.next, (*copy).node.prev, (*copy).data.node_name) =
            (null_mut(), null_mut(), node_name);
        if let Some(components) = components {
            let value =
                initializer::build(copy.cast(), or_error_type(from.r#type), &mut components.iter());
            (*copy).constant_initializer = value.inspect_err(|_| ralloc::free(copy.cast()))?;
        }
        Ok(copy)
    }
}

/// Adds a copy of `from`, allocated under `parent`, to the end of a shader's variables.
///
/// # Safety
/// `shader` is live, and `parent` is the shader or an allocation under it.
pub(super) unsafe fn append_variable(
    shader: *mut CShader,
    parent: Context,
    from: &StoredVariable<'_, 'static>,
) -> Result<(), OutOfMemory> {
    let VariableRef { ty, name, data, interface_type, .. } = from.variable;
    // SAFETY: the shader and the parent are live, and zeros are a valid variable.
    unsafe {
        let variable = named_variable(parent, name, |place| place.write_bytes(0, 1))?;
        exec_list_push_tail(&raw mut (*shader).variables, variable.cast());
        ((*variable).r#type, (*variable).interface_type, (*variable).index) =
            (Some(ty), interface_type, from.index);
        data.copy_fields(&raw mut (*variable).data);
        (*variable).data.node_name = details::keep_name(from.node_name.map(Name::new))?;
        details::write(&mut (*variable).nirlayout_details, from.variable)?;
        if let Some(components) = &from.initializer {
            (*variable).constant_initializer =
                initializer::build(variable.cast(), ty, &mut components.iter())?;
        }
    }
    Ok(())
}

fn decode_mode(mode: RawMode) -> Result<VariableMode, TypeError> {
    match mode.is_power_of_two() && mode & VariableMode::all().bits() != 0 {
        true => Ok(VariableMode::from_bits_retain(mode)),
        false => Err(TypeError::OutOfRange { what: "variable mode", value: mode }),
    }
}

/// Creates a variable at the end of the shader's list. The shader owns it. `name` is copied, and may
/// be NULL. Returns NULL if `mode` is not exactly one mode, or if memory runs out.
///
/// # Safety
/// `shader` is live or NULL, and `name` is terminated or NULL.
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
        let (mode, ty) = (decode_mode(mode)?, required(ty, "a variable's type")?);
        let VariableData { interpolation, read_only, .. } = VariableData::new(mode, stage);
        // SAFETY: the shader is not NULL, so it is live, and the new variable is in no list.
        unsafe {
            let variable = named_variable(shader.cast(), name, |place| place.write_bytes(0, 1))?;
            let data = &mut (*variable).data;
            (data.mode, data.interpolation, data.read_only) = (mode, interpolation, read_only);
            (*variable).r#type = Some(ty);
            exec_list_push_tail(&raw mut (*shader).variables, variable.cast());
            Ok(variable)
        }
    };
    or_report(create(), null_mut())
}

/// Creates an input, output or system value that is named after its location. An input or output
/// takes the next driver location. Returns NULL for any other mode, or if memory runs out.
///
/// # Safety
/// `shader` is live or NULL.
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
    // SAFETY: the shader is live, a spelling ends in a NUL, and a variable that is made is live too.
    unsafe {
        let variable =
            nir_variable_create(shader, mode, ty, Some(Name::from_ptr(NonNull::from(name).cast())));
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

/// Copies a variable, allocated under `shader`. The copy is in no list until it is given to
/// nir_shader_add_variable. Returns NULL if memory runs out.
///
/// # Safety
/// `variable` and `shader` are each live or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_variable_clone(
    variable: Option<&CVariable>,
    shader: *mut CShader,
) -> *mut CVariable {
    let clone = || -> Result<_, BlobError> {
        let variable = required(variable, "the variable")?;
        // SAFETY: the caller gives a live variable, and a live shader or NULL.
        unsafe {
            let copy = copy_variable(shader.cast(), variable)?;
            (*copy).index = 0;
            Ok(copy)
        }
    };
    or_report(clone(), null_mut())
}

/// Appends a variable that is in no list to the shader's list. A function's local variable or
/// parameter is not added, and sets the error message.
///
/// # Safety
/// `shader` is live or NULL. `variable` is NULL, or live and in no list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_add_variable(shader: *mut CShader, variable: *mut CVariable) {
    const OF_FUNCTIONS: VariableMode = VariableMode::FUNCTION_TEMP
        .union(VariableMode::FUNCTION_IN)
        .union(VariableMode::FUNCTION_OUT)
        .union(VariableMode::FUNCTION_INOUT);
    let check = move || {
        // SAFETY: the caller gives a live shader and a live variable, or NULL.
        let (shader, variable) = unsafe { (shader.as_ref(), variable.as_ref()) };
        required(shader, "the shader")?;
        let mode = required(variable, "the variable")?.data.mode.bits();
        match OF_FUNCTIONS.intersects(decode_mode(mode)?) {
            true => {
                Err(TypeError::OutOfRange { what: "mode for a shader's variable", value: mode })
            }
            false => Ok(true),
        }
    };
    if look_up(false, check) {
        // SAFETY: neither is NULL, so the shader is live, and the variable is live and in no list.
        unsafe { exec_list_push_tail(&raw mut (*shader).variables, variable.cast()) }
    }
}

/// Counts the slots that `ty` takes with the variable's qualifiers. Pass the variable's type, or its
/// element type if the variable is arrayed by vertex.
#[unsafe(no_mangle)]
pub extern "C" fn nir_variable_count_slots(variable: Option<&CVariable>, ty: TypePtr) -> u32 {
    let slots = required(variable, "the variable")
        .map(|variable| query_capped(ty, |ty| variable.data.slots(ty)));
    or_report(slots, 0)
}

/// Whether the variable's outermost dimension runs over vertices, primitives or views.
#[unsafe(no_mangle)]
pub extern "C" fn nir_is_arrayed_io(variable: Option<&CVariable>, stage: RawStage) -> bool {
    match (variable, Stage::from_raw(stage as u32)) {
        (Some(CVariable { r#type: ty, data, .. }), Some(stage)) => {
            data.is_arrayed(or_error_type(*ty), stage)
        }
        _ => refuse_arrayed_io(variable, stage),
    }
}

#[cold]
fn refuse_arrayed_io(variable: Option<&CVariable>, stage: RawStage) -> bool {
    or_report(required(variable, "the variable").and(decode_stage(stage)).map(|_| false), false)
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

crate::util::mirror::mirrors! {
    CVariable { node, r#type, name, interface_type, data, constant_initializer, index, nirlayout_details }
}
