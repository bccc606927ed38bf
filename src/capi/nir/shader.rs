//! nir.h: shaders and variables.

use core::ffi::{c_char, c_void};
use core::ptr::{NonNull, null_mut};

use crate::OutOfMemory;
use crate::capi::c_types::{Context, RawMode, RawStage, TypePtr};
use crate::capi::list::{ExecList, ExecNode, exec_list_make_empty, exec_list_push_tail, nodes};
use crate::capi::refusal::{or_error_type, or_report, query_capped, report, required};
use crate::capi::xfb_info::{XfbInfo, allocate};
use crate::nir::{Origin, Stage, VariableData, VariableMode, VariableRef, XfbDecorations};
use crate::types::TypeError;
use crate::util::{Name, NamePtr, ralloc};

/// What a driver can ask of the passes here.
#[repr(C)]
pub struct CompilerOptions {
    /// Each view of a per-view output gets a driver location of its own.
    pub per_view_unique_driver_locations: bool,
}

/// What is known of a shader as a whole.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CShaderInfo {
    /// For the driver's messages. The library does not read it.
    pub name: *const c_char,
    /// Its place in the pipeline.
    pub stage: RawStage,
    /// It has SPIR-V's Xfb execution mode.
    pub has_transform_feedback_varyings: bool,
    /// A bit for each of the first 64 input slots that it uses.
    pub inputs_read: u64,
    /// A bit for each of the first 64 output slots that it uses.
    pub outputs_written: u64,
    /// Each capture buffer's stride, in 32-bit words.
    pub xfb_stride: [u32; 4],
}

/// A shader's interface. It is a ralloc block, and its variables hang from it.
#[repr(C)]
pub struct CShader {
    /// Its variables, for the nir_foreach macros.
    pub variables: ExecList,
    /// As given to nir_shader_create.
    pub options: *const CompilerOptions,
    /// Its captures, once nir_shader_gather_xfb_info has found any.
    pub xfb_info: *mut XfbInfo,
    /// One past the highest input slot, once locations are assigned into it.
    pub num_inputs: u32,
    /// The same for uniforms.
    pub num_uniforms: u32,
    /// The same for outputs.
    pub num_outputs: u32,
    /// What is known of it as a whole.
    pub info: CShaderInfo,
}

/// One of a shader's variables.
#[repr(C)]
pub struct CVariable {
    /// Its link in the shader's list.
    pub node: ExecNode,
    /// Its type.
    pub r#type: TypePtr,
    /// Its name, or NULL.
    pub name: *mut c_char,
    /// The block that it is, or is an array of, or NULL.
    pub interface_type: TypePtr,
    /// Its qualifiers.
    pub data: VariableData,
    /// Private: what SPIR-V said of it, or NULL.
    pub nirlayout_origin: *const c_void,
    /// Free for the driver's use.
    pub index: u32,
}

/// What `nirlayout_origin` points at.
#[repr(C)]
struct Provenance {
    origin: Origin,
    block_type: TypePtr,
    semantic: NamePtr<'static>,
    count: usize,
    members: [XfbDecorations; 0],
}

impl CShader {
    pub(in crate::capi) fn stage(&self) -> Stage {
        Stage::from_raw(self.info.stage as u32).unwrap_or(Stage::None)
    }
}

impl CVariable {
    /// # Safety
    /// The C contract.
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
        // SAFETY: the caller gives a name that is NULL or a C string. Only this file sets the
        // origin, to a provenance with `count` members after it.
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

/// The variables with one of `modes`. A NULL shader is reported, and has none.
///
/// # Safety
/// The C contract, for as long as the iterator is used.
#[inline]
pub(in crate::capi) unsafe fn variables(
    shader: *const CShader,
    modes: RawMode,
) -> impl Iterator<Item = NonNull<CVariable>> {
    if shader.is_null() {
        report(&TypeError::Null { what: "the shader" });
    }
    // SAFETY: the C contract. A shader starts with its list, and a variable with its node.
    unsafe {
        let all = nodes(shader.cast()).map(NonNull::cast::<CVariable>);
        all.filter(move |variable| variable.as_ref().data.mode.bits() & modes != 0)
    }
}

pub(super) fn decode_stage(stage: RawStage) -> Result<Stage, TypeError> {
    TypeError::decode(Stage::from_raw, "stage", stage as u32)
}

/// A shader with no variables. `options` may be NULL. If `info` is not, it is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_shader_create(
    mem_ctx: *mut c_void,
    stage: RawStage,
    options: *const CompilerOptions,
    info: *mut CShaderInfo,
) -> *mut CShader {
    if let Err(error) = decode_stage(stage) {
        report(&error);
        return null_mut();
    }
    // SAFETY: the C contract, and zeros are a valid shader.
    unsafe {
        let shader =
            crate::capi::ralloc::rzalloc_size(mem_ctx, size_of::<CShader>()).cast::<CShader>();
        if !shader.is_null() {
            exec_list_make_empty(&raw mut (*shader).variables);
            (*shader).options = options;
            (*shader).info =
                CShaderInfo { stage, ..info.as_ref().copied().unwrap_or((*shader).info) };
        }
        shader
    }
}

/// # Safety
/// The C contract, and `shader` is not NULL.
unsafe fn add_variable(
    shader: *mut CShader,
    from: VariableRef<'_, 'static>,
) -> Result<*mut CVariable, OutOfMemory> {
    // SAFETY: the C contract, and zeros are a valid variable.
    unsafe {
        let (variable, _) = allocate::<CVariable, ()>(shader.cast(), 0)?;
        let owner: Context = variable.cast();
        if let Some(name) = from.name {
            (*variable).name = ralloc::copy_text(owner, name.to_bytes());
            if (*variable).name.is_null() {
                ralloc::free(variable.cast());
                return Err(OutOfMemory);
            }
        }
        ((*variable).r#type, (*variable).interface_type) = (Some(from.ty), from.interface_type);
        (*variable).data = *from.data;
        exec_list_push_tail(&raw mut (*shader).variables, variable.cast());
        Ok(variable)
    }
}

/// Adds a variable to a shader. `name` is copied, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_variable_create(
    shader: *mut CShader,
    mode: RawMode,
    ty: TypePtr,
    name: NamePtr,
) -> *mut CVariable {
    let create = || -> Result<_, TypeError> {
        // SAFETY: the C contract.
        let stage = required(unsafe { shader.as_ref() }, "the shader")?.stage();
        let one_mode = |mode: u32| VariableMode::from_bits(mode).filter(|_| mode.is_power_of_two());
        let data = &VariableData::new(TypeError::decode(one_mode, "variable mode", mode)?, stage);
        let (ty, origin) = (required(ty, "a variable's type")?, &Origin::NONE);
        let variable = VariableRef {
            ty,
            name,
            data,
            interface_type: None,
            origin,
            block_type: None,
            semantic: None,
            members: &[],
        };
        // SAFETY: the C contract.
        Ok(unsafe { add_variable(shader, variable) }?)
    };
    or_report(create(), null_mut())
}

/// # Safety
/// The C contract.
#[cfg(feature = "spirv")]
pub(in crate::capi) unsafe fn copy_shader(
    mem_ctx: *mut c_void,
    from: &crate::nir::Shader<'static>,
) -> Result<*mut CShader, OutOfMemory> {
    let mut info = CShaderInfo {
        name: core::ptr::null(),
        stage: from.info.stage as i32,
        has_transform_feedback_varyings: from.info.has_transform_feedback_varyings,
        inputs_read: from.info.inputs_read,
        outputs_written: from.info.outputs_written,
        xfb_stride: from.info.xfb_stride,
    };
    // SAFETY: the C contract. A provenance is plain numbers, and is written whole before it is read.
    unsafe {
        let shader = nir_shader_create(mem_ctx, info.stage, core::ptr::null(), &raw mut info);
        let shader = NonNull::new(shader).ok_or(OutOfMemory)?.as_ptr();
        let copied = from.variables.iter().try_for_each(|from| {
            let variable = add_variable(shader, from.view())?;
            let count = from.members.len();
            let (head, members) = allocate::<Provenance, XfbDecorations>(variable.cast(), count)?;
            let copy = |text: &core::ffi::CStr| {
                NonNull::new(ralloc::copy_text(head.cast(), text.to_bytes()))
                    .map(|text| Name::from_ptr(text))
                    .ok_or(OutOfMemory)
            };
            let semantic = from.semantic().map(copy).transpose()?;
            head.write(Provenance {
                origin: from.origin,
                block_type: from.block_type,
                semantic,
                count,
                members: [],
            });
            members.copy_from_slice(&from.members);
            (*variable).nirlayout_origin = head.cast();
            Ok(())
        });
        copied.map(|()| shader).inspect_err(|_| ralloc::free(shader.cast()))
    }
}

/// # Safety
/// The C contract.
unsafe fn find(
    shader: *const CShader,
    mode: RawMode,
    wanted: impl Fn(&VariableData) -> bool,
) -> *mut CVariable {
    // SAFETY: the C contract.
    let found = unsafe { variables(shader, mode).find(|variable| wanted(&variable.as_ref().data)) };
    found.map_or(null_mut(), NonNull::as_ptr)
}

/// The first variable of that mode at that location, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_find_variable_with_location(
    shader: *mut CShader,
    mode: RawMode,
    location: u32,
) -> *mut CVariable {
    // SAFETY: the C contract.
    unsafe { find(shader, mode, |data| data.location as u32 == location) }
}

/// The first variable of that mode at that driver location, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nir_find_variable_with_driver_location(
    shader: *mut CShader,
    mode: RawMode,
    location: u32,
) -> *mut CVariable {
    // SAFETY: the C contract.
    unsafe { find(shader, mode, |data| data.driver_location == location) }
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
