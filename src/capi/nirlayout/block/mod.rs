//! Blocks' members, layout rules, and the host's structs.

mod results;

use core::ffi::{c_char, c_void};
use core::ptr::{null, null_mut};

use self::results::{CBlockFault, CBlockLayout, CBlockMember, CMemberOrder};
use super::owned::Owned;
use super::pipeline::Refused;
use super::spirv::results::CInterface;
use crate::abi::interface_enums::RuleOrDeclared;
use crate::capi::c_types::{
    Context, RawBlockKind, RawHostLanguage, RawLayoutRule, TypePtr, TypeRef, list,
};
use crate::capi::refusal::{derive_or_error, or_report, query_or, report_about, required};
use crate::reflect::block::{BlockError, BlockKind, BlockLayout, HostStructs, Language};
use crate::types::{LayoutRule, TypeError};
use crate::util::fallible::try_to_string;
use crate::util::{NamePtr, ralloc};
use crate::{Budget, OutOfMemory};

const DECLARED: RawLayoutRule = RuleOrDeclared::Declared as u32;

/// C numbers the rules from 1. One of DXC's has the number of the rule that it relaxes, plus 16.
fn number(rule: LayoutRule) -> RawLayoutRule {
    let earlier = LayoutRule::ALL.iter().take_while(|&&other| other != rule.unrelaxed()).count();
    1 + earlier as u32 + if rule == rule.unrelaxed() { 0 } else { 16 }
}

fn rule(raw: RawLayoutRule) -> Result<LayoutRule, TypeError> {
    let by_number = |raw| LayoutRule::ALL.iter().copied().find(|&rule| number(rule) == raw);
    TypeError::decode(by_number, "layout rule", raw)
}

fn lay_out(
    ty: TypePtr,
    kind: RawBlockKind,
    rule: RawLayoutRule,
) -> Result<BlockLayout<'static>, BlockError> {
    let kind = TypeError::decode(BlockKind::from_raw, "block kind", kind)?;
    let rule = (rule != DECLARED).then(|| self::rule(rule)).transpose()?;
    BlockLayout::within(required(ty, "the type")?, kind, rule, &Budget::default())
}

/// Gives a type the offsets and strides of `rule`, whatever it declared. A matrix that has a stride
/// keeps its order, and others follow their qualifiers and then `row_major`.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_get_explicit_type(
    ty: TypePtr,
    rule: RawLayoutRule,
    row_major: bool,
) -> TypeRef {
    derive_or_error(ty, |ty| Ok(ty.lay_out(self::rule(rule)?, row_major)?.0))
}

/// Whether a type's offsets and strides are exactly those that `rule` gives. With `own_offsets`, the
/// members of a block may also be anywhere that `layout(offset = N)` could put them. If the answer
/// cannot be worked out it is false, and nirlayout_take_error says why.
#[unsafe(no_mangle)]
pub extern "C" fn nirlayout_type_follows(
    ty: TypePtr,
    rule: RawLayoutRule,
    own_offsets: bool,
) -> bool {
    query_or(ty, false, |ty| {
        let rule = self::rule(rule)?;
        Ok(ty.try_follows(rule)? || own_offsets && ty.try_follows_with_offsets(rule)?)
    })
}

/// Lists a block's members at every depth, with its sizes and what it needs of a device. `rule` lays it
/// out afresh, unless that is NIRLAYOUT_RULE_DECLARED. The result is allocated under `mem_ctx`; free
/// it with nirlayout_free. Returns NULL if the block is refused, and nirlayout_take_error then says why.
/// A type does not say which rule made it, so name the rule for a scalar block that also fits another.
///
/// # Safety
/// `mem_ctx` is NULL or a live ralloc allocation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_get_block_layout(
    mem_ctx: *mut c_void,
    ty: TypePtr,
    kind: RawBlockKind,
    rule: RawLayoutRule,
) -> *mut CBlockLayout {
    let copied = || -> Result<_, BlockError> {
        let layout = lay_out(ty, kind, rule)?;
        // SAFETY: `mem_ctx` is NULL or a live ralloc allocation.
        Ok(unsafe { copy(mem_ctx, &layout) }?)
    };
    or_report(copied(), null_mut())
}

/// # Safety
/// `parent` is NULL or a live ralloc allocation.
unsafe fn copy(
    parent: Context,
    from: &BlockLayout<'static>,
) -> Result<*mut CBlockLayout, OutOfMemory> {
    // SAFETY: `parent` is a ralloc context or NULL.
    let owner = unsafe { Owned::new(parent) }?;
    let position = |at: Option<usize>| at.map_or(-1, |at| at as i32);
    let (members, member_count) = owner.list(from.members.iter(), |member| {
        Ok(CBlockMember {
            path: owner.text(member.path.as_bytes())?,
            name: member.field.name().as_ptr(),
            r#type: Some(member.ty()),
            offset: member.offset,
            parent: position(member.parent),
            index: member.index,
            size: member.size.unwrap_or(0),
            padding: member.padding,
            wasted: member.wasted,
        })
    })?;
    let (faults, fault_count) = owner.list(from.faults.iter(), |fault| {
        let message = owner.text(try_to_string(fault.describe(&from.members))?.as_bytes())?;
        Ok(CBlockFault { message, member: fault.member as u32, is_overlap: fault.is_overlap() })
    })?;
    let (smaller_orders, smaller_order_count) =
        owner.list(from.smaller_orders()?.iter(), |order| {
            Ok(CMemberOrder {
                members: owner.slice(order.members.iter().map(|&at| at as u32))?.as_ptr(),
                member_count: order.members.len() as u32,
                of: position(order.of),
                padded_size: order.padded_size,
                saved: order.saved,
            })
        })?;
    let layout = CBlockLayout {
        r#type: Some(from.ty),
        members,
        faults,
        smaller_orders,
        needs: from.needs.map_or(null(), |feature| feature.c_name().as_ptr()),
        member_count,
        fault_count,
        smaller_order_count,
        kind: from.kind as u32,
        rule: number(from.rule),
        size: from.size,
        padded_size: from.padded_size,
        runtime_array_stride: from.runtime_array_stride.unwrap_or(0),
        wasted: from.wasted,
        is_relaxed: from.is_relaxed,
    };
    Ok(owner.finish(layout))
}

/// Writes a source file with a host's type for each of `count` layouts of one shader. Each type has
/// its block's name, unless `names` has one for it. The text is allocated under `mem_ctx`; free it
/// with nirlayout_free. Returns NULL if any block is refused, and nirlayout_take_error then says why.
///
/// # Safety
/// `mem_ctx` is NULL or a live ralloc allocation. `layouts` has `count` live layouts. `names` is NULL,
/// or has `count` items that are each NULL or a string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_write_host_structs(
    mem_ctx: *mut c_void,
    language: RawHostLanguage,
    layouts: *const *mut CBlockLayout,
    names: *const NamePtr,
    count: u32,
) -> *mut c_char {
    // SAFETY: the contracts are the same, and `shaders` may be NULL.
    unsafe {
        nirlayout_write_host_structs_by_shader(mem_ctx, language, layouts, names, null(), count)
    }
}

/// Writes a source file for several shaders, as nirlayout_write_host_structs does for one. `shaders`
/// names the shader of each layout, and those of one shader come together. If the `Push` of shader
/// "blur" differs from another shader's, it is called `Push_blur`, and no type is called `Push`.
///
/// # Safety
/// `mem_ctx` is NULL or a live ralloc allocation. `layouts` has `count` live layouts. `names` and
/// `shaders` are each NULL, or have `count` items that are each NULL or a string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_write_host_structs_by_shader(
    mem_ctx: *mut c_void,
    language: RawHostLanguage,
    layouts: *const *mut CBlockLayout,
    names: *const NamePtr,
    shaders: *const NamePtr,
    count: u32,
) -> *mut c_char {
    let mut subject = c"";
    let mut write = || -> Result<_, BlockError> {
        let language = TypeError::decode(Language::from_raw, "language", language)?;
        // SAFETY: the caller gives `count` layouts, and NULL or `count` of each kind of name.
        let (layouts, names, shaders) = unsafe {
            (
                list(layouts, count as usize),
                list(names, count as usize),
                list(shaders, count as usize),
            )
        };
        let (mut structs, mut current_shader) = (HostStructs::new(), c"");
        for (index, given) in required(layouts, "the list of layouts")?.iter().enumerate() {
            // SAFETY: each layout is NULL or live.
            let given = required(unsafe { given.as_ref() }, "a layout")?;
            let [name, shader] = [names, shaders].map(|all| Some(all?[index]?.to_c_str()));
            subject = name.or(given.r#type.map(|ty| ty.name())).unwrap_or_default();
            if shader.unwrap_or_default() != current_shader {
                current_shader = shader.unwrap_or_default();
                structs.start_shader(current_shader.to_bytes())?;
            }
            // The type alone tells neither which rule made it nor its pointer's stride.
            let mut layout = lay_out(given.r#type, given.kind, DECLARED)?;
            (layout.rule, layout.padded_size) =
                (rule(given.rule)?, given.padded_size.max(layout.size));
            structs.add(&layout, subject.to_bytes())?;
        }
        // SAFETY: `mem_ctx` is NULL or a live ralloc allocation.
        let source = unsafe { ralloc::copy_text(mem_ctx, structs.source(language)?.as_bytes()) };
        if source.is_null() { Err(OutOfMemory.into()) } else { Ok(source) }
    };
    write().unwrap_or_else(|error| {
        report_about(subject, error);
        null_mut()
    })
}

/// Writes a source file with a host's type for every block of `count` interfaces, as `nirlayout struct`
/// does. Only this call knows the shaders' languages, what their pointers point at, and which blocks
/// are parts of one buffer. `shaders` is NULL, or has the name that tells each interface's types from
/// another's. The text is allocated under `mem_ctx`; free it with nirlayout_free. Returns NULL if any
/// block is refused, and nirlayout_take_error then says why.
///
/// # Safety
/// `mem_ctx` is NULL or a live ralloc allocation. `interfaces` has `count` pointers, each NULL or as
/// nirlayout_interface_from_spirv gave it. `shaders` is NULL, or has `count` strings or NULLs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nirlayout_write_interface_structs(
    mem_ctx: *mut c_void,
    language: RawHostLanguage,
    interfaces: *const *const CInterface,
    shaders: *const NamePtr,
    count: u32,
) -> *mut c_char {
    #[cfg(feature = "spirv")]
    let write = || -> Result<_, Refused> {
        let language = TypeError::decode(Language::from_raw, "language", language)?;
        // SAFETY: the caller gives `count` interfaces, and NULL or `count` names.
        let ((_, interfaces), shaders) =
            unsafe { (super::pipeline::cores(interfaces, count)?, list(shaders, count as usize)) };
        let mut structs = HostStructs::new();
        for (index, interface) in interfaces.into_iter().enumerate() {
            let shader =
                shaders.and_then(|all| all[index]).map_or(&b""[..], |name| name.to_bytes());
            let added = structs.add_interface(shader, interface, &Budget::default());
            added.map_err(|cause| Refused::because(format_args!("interface {index}: {cause}")))?;
        }
        // SAFETY: `mem_ctx` is NULL or a live ralloc allocation.
        let source = unsafe { ralloc::copy_text(mem_ctx, structs.source(language)?.as_bytes()) };
        if source.is_null() { Err(OutOfMemory.into()) } else { Ok(source) }
    };
    #[cfg(not(feature = "spirv"))]
    let write = || Refused::without_reader((mem_ctx, language, interfaces, shaders, count));
    write().unwrap_or(null_mut())
}
