//! What SPIR-V said of a variable, as it lies in a `nir_variable`.
//!
//! Mesa's passes copy a variable with `memcpy` and drop the original. So nothing here points into
//! a variable or a shader: what does not fit is kept in the cache, and lives as long as the types.

use alloc::vec::Vec;
use core::ptr::{NonNull, null};
use core::slice;

use crate::OutOfMemory;
use crate::capi::c_types::{TypePtr, cache};
use crate::nir::{Origin, SlotUse, VariableRef, XfbDecorations};
use crate::util::fallible::try_filled;
use crate::util::padding::{CValue, without_padding};
use crate::util::{Name, NamePtr};

/// The room that a `nir_variable` has for [`Details`]. Its declaration there must say the same.
pub(super) type Room = [u64; 28];

#[repr(C)]
struct Details {
    /// It is false in a variable that C created or zeroed, and nothing else is then set.
    is_present: bool,
    origin: Origin,
    block_type: TypePtr,
    semantic: NamePtr<'static>,
    member_count: usize,
    /// The members' decorations, if there are several.
    members: *const XfbDecorations,
    /// Most variables with a member were split from a block, and have one.
    only_member: XfbDecorations,
}

const _: () = assert!(size_of::<Details>() <= size_of::<Room>());
const _: () = assert!(align_of::<Details>() <= align_of::<Room>());

/// A copy of `name` that lives as long as the types do.
#[inline]
pub(super) fn keep_name(name: NamePtr) -> Result<NamePtr<'static>, OutOfMemory> {
    let Some(name) = name else { return Ok(None) };
    let copy = cache().keep(name.to_c_str().to_bytes_with_nul())?;
    // SAFETY: the copy ends in its NUL, and never changes.
    Ok(Some(unsafe { Name::from_ptr(NonNull::from(copy).cast()) }))
}

fn keep_members(members: &[XfbDecorations]) -> Result<*const XfbDecorations, OutOfMemory> {
    let size = size_of_val(members);
    let mut words: Vec<u64> = try_filled(size.div_ceil(8), 0)?;
    let first = words.as_mut_ptr().cast::<XfbDecorations>();
    // SAFETY: the words have room for the members, and copying them leaves no byte undefined.
    unsafe {
        members.iter().enumerate().for_each(|(index, member)| member.copy_fields(first.add(index)));
        Ok(cache().keep(slice::from_raw_parts(first.cast(), size))?.as_ptr().cast())
    }
}

/// Stores the details of `from` in `room`, which is zero.
pub(super) fn write(room: &mut Room, from: VariableRef<'_, 'static>) -> Result<(), OutOfMemory> {
    let VariableRef { origin, block_type, semantic, members, .. } = from;
    let semantic = keep_name(semantic)?;
    let several = if members.len() > 1 { keep_members(members)? } else { null() };
    let details = room.as_mut_ptr().cast::<Details>();
    // SAFETY: the room is large and aligned enough. Each field is written apart, so padding stays zero.
    unsafe {
        origin.copy_fields(&raw mut (*details).origin);
        if let [only] = members {
            only.copy_fields(&raw mut (*details).only_member);
        }
        ((*details).block_type, (*details).semantic) = (block_type, semantic);
        ((*details).member_count, (*details).members) = (members.len(), several);
        (*details).is_present = true;
    }
    Ok(())
}

/// Adds the details in `room` to `view`.
///
/// # Safety
/// The room is zero, or has the bytes that [`write`] left in one.
#[inline]
pub(super) unsafe fn read<'v>(room: &'v Room, view: &mut VariableRef<'v, 'static>) {
    let details = room.as_ptr().cast::<Details>();
    // SAFETY: details that are present are whole, and the cache has any members that they count.
    unsafe {
        if (*details).is_present {
            (view.origin, view.block_type) = (&(*details).origin, (*details).block_type);
            let count = (*details).member_count;
            let first =
                if count > 1 { (*details).members } else { &raw const (*details).only_member };
            (view.semantic, view.members) =
                ((*details).semantic, slice::from_raw_parts(first, count));
        }
    }
}

// SAFETY: constant evaluation refuses bytes that are no value of the type.
const _: () = assert!(unsafe { core::mem::zeroed::<Option<u32>>() }.is_none());

/// Drivers hash whole structs, and Rust leaves the number in a `None` undefined.
impl CValue for Option<u32> {
    #[inline]
    unsafe fn copy_fields(&self, place: *mut Self) {
        // SAFETY: the place is writable, and zeros are `None`.
        unsafe { if self.is_some() { place.write(*self) } else { place.write_bytes(0, 1) } }
    }
}

macro_rules! copied_by_field {
    ($($name:ty { $($field:ident)* })*) => {$(
        impl CValue for $name {
            #[inline]
            unsafe fn copy_fields(&self, place: *mut Self) {
                let Self { $($field),* } = self;
                // SAFETY: each field of a writable struct is aligned and writable.
                unsafe { $($field.copy_fields(&raw mut (*place).$field);)* }
            }
        }
    )*};
}

copied_by_field! {
    XfbDecorations { buffer offset stride stream location component builtin }
    Origin {
        block member is_member_named variable usage is_specialized special declares_geometry_streams
        environment payload is_unsent_payload is_passthrough is_depth_compared is_unlisted slots
    }
}

without_padding!(
    SlotUse,
    crate::nir::Usage,
    crate::abi::interface_enums::Environment,
    Option<crate::abi::interface_enums::PayloadKind>,
    Option<crate::nir::SpecialResource>
);
