//! nir.h: making variables, and asking about one.

use core::ffi::{CStr, c_char, c_void};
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
    /// Private to the library: the variable's use and SPIR-V decorations, or NULL.
    pub nirlayout_origin: *const c_void,
    /// Free for the driver's use, or for nir_shader_index_vars.
    pub index: u32,
}

/// What SPIR-V said of a variable, which `nirlayout_origin` points at. The decorations of its
/// members follow it.
#[repr(C)]
struct SpirvDetails {
    origin: Origin,
    block_type: TypePtr,
    semantic: NamePtr<'static>,
    member_count: usize,
    members: [XfbDecorations; 0],
}

/// The one allocation that holds a variable.
#[repr(C)]
struct VariableAllocation {
    variable: CVariable,
    details: SpirvDetails,
}

// The members are written after the whole struct, and read after its details.
const _: () = assert!(
    size_of::<VariableAllocation>()
        == core::mem::offset_of!(VariableAllocation, details) + size_of::<SpirvDetails>()
);

impl CVariable {
    /// # Safety
    /// The variable's name is NULL or terminated, and its origin is as the library left it.
    #[inline]
    pub(in crate::capi) unsafe fn view(&self) -> VariableRef<'_, 'static> {
        let details = self.nirlayout_origin.cast::<SpirvDetails>();
        // SAFETY: the name is NULL or terminated. Only `make_variable` sets an origin, to details
        // with `member_count` members after them.
        unsafe {
            let name = NonNull::new(self.name).map(|name| Name::from_ptr(name));
            let mut view = VariableRef::new(or_error_type(self.r#type), name, &self.data);
            view.interface_type = self.interface_type;
            if let Some(head) = details.as_ref() {
                (view.origin, view.block_type) = (&head.origin, head.block_type);
                view.semantic = head.semantic;
                view.members =
                    core::slice::from_raw_parts(details.add(1).cast(), head.member_count);
            }
            view
        }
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

/// Allocates a variable that is in no list, with its own copies of the names in `from`.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
unsafe fn make_variable(
    parent: Context,
    from: VariableRef<'_, 'static>,
) -> Result<*mut CVariable, OutOfMemory> {
    let VariableRef { ty, name, data, interface_type, origin, block_type, semantic, members } =
        from;
    // SAFETY: `parent` is a ralloc context or NULL. Zeros are a valid variable and valid decorations,
    // the names live as long as the variable, and the details are whole before anything points at them.
    unsafe {
        let (whole, room) = allocate::<VariableAllocation, XfbDecorations>(parent, members.len())?;
        let copy = move |name: NamePtr| {
            let copy = copy_name(whole.cast(), name.map(Name::to_c_str));
            copy.map(NonNull::new).inspect_err(|_| ralloc::free(whole.cast()))
        };
        let (variable, details) = (&raw mut (*whole).variable, &raw mut (*whole).details);
        (*variable).name = copy(name)?.map_or(null_mut(), NonNull::as_ptr);
        ((*variable).r#type, (*variable).interface_type) = (Some(ty), interface_type);
        let node_name = copy(data.node_name)?.map(|name| Name::from_ptr(name));
        data.copy_fields(&raw mut (*variable).data);
        (*variable).data.node_name = node_name;
        // Drivers copy the variables that they make with `=`, which no pointer into one would survive.
        if *origin != Origin::NONE
            || block_type.is_some()
            || semantic.is_some()
            || !members.is_empty()
        {
            let semantic = copy(semantic)?.map(|name| Name::from_ptr(name));
            let (origin, member_count) = (*origin, members.len());
            details.write(SpirvDetails { origin, block_type, semantic, member_count, members: [] });
            room.copy_from_slice(members);
            (*variable).nirlayout_origin = details.cast();
        }
        Ok(variable)
    }
}

/// Adds a copy of `from` to the end of a shader's variables.
///
/// # Safety
/// `shader` is live.
pub(super) unsafe fn append_variable(
    shader: *mut CShader,
    from: VariableRef<'_, 'static>,
) -> Result<*mut CVariable, OutOfMemory> {
    // SAFETY: a live shader is a ralloc context, and the new variable is in no list.
    unsafe {
        let variable = make_variable(shader.cast(), from)?;
        exec_list_push_tail(&raw mut (*shader).variables, variable.cast());
        Ok(variable)
    }
}

fn decode_mode(mode: RawMode) -> Result<VariableMode, TypeError> {
    let one_mode = |mode: u32| VariableMode::from_bits(mode).filter(|_| mode.is_power_of_two());
    TypeError::decode(one_mode, "variable mode", mode)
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
        let data = VariableData::new(decode_mode(mode)?, stage);
        let declared = VariableRef::new(required(ty, "a variable's type")?, name, &data);
        // SAFETY: the shader is not NULL, so it is live.
        Ok(unsafe { append_variable(shader, declared) }?)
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
    let clone = || -> Result<_, TypeError> {
        let variable = required(variable, "the variable")?;
        // SAFETY: the caller gives a live variable, and a live shader or NULL.
        Ok(unsafe { make_variable(shader.cast(), variable.view()) }?)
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

crate::util::mirror::mirrors! {
    CVariable { node, r#type, name, interface_type, data, nirlayout_origin, index }
}
