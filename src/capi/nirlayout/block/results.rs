//! A block's layout for C. Lists are arrays of pointers, so that their items can grow.

use core::ffi::c_char;

use crate::capi::c_types::{RawBlockKind, RawLayoutRule, TypePtr};

/// A member of a block, or of a struct in one. An array of structs is listed by its first element.
#[repr(C)]
pub struct CBlockMember {
    /// The way to the member from the block, such as "lights[0].position", safe to print.
    pub path: *const c_char,
    /// The member's own name, as the shader has it.
    pub name: *const c_char,
    /// The member's type, which has its array and matrix strides.
    pub r#type: TypePtr,
    /// The member's first byte, from the block's start.
    pub offset: u64,
    /// The position in the list of the struct that the member is in, or -1 for the block.
    pub parent: i32,
    /// The member's index in that struct or block.
    pub index: u32,
    /// The bytes up to the last that the member uses. 0 for a runtime array.
    pub size: u32,
    /// The bytes between the member's end and the next member of the same struct.
    pub padding: u32,
    /// The bytes that hold nothing, inside the member and after it. For a runtime array, in each element.
    pub wasted: u32,
}

/// A member that no Vulkan feature makes valid.
#[repr(C)]
pub struct CBlockFault {
    /// Human-readable summary with the names and values, safe to print.
    pub message: *const c_char,
    /// The member's position in the list.
    pub member: u32,
    /// Two values share a byte.
    pub is_overlap: bool,
}

/// An order of members that makes a block, or a struct in it, smaller under the layout's rule.
#[repr(C)]
pub struct CMemberOrder {
    /// The members in the new order, as positions in the list.
    pub members: *const u32,
    /// How many `members` there are.
    pub member_count: u32,
    /// The position of the first member that is such a struct, or -1 for the block.
    pub of: i32,
    /// The padded size in the new order.
    pub padded_size: u32,
    /// How many bytes less that is.
    pub saved: u32,
}

/// A block's members, sizes and demands on a device. nirlayout_free on it frees all that it points at.
#[repr(C)]
pub struct CBlockLayout {
    /// The block's type, with the offsets and strides that are listed.
    pub r#type: TypePtr,
    /// The members in order of declaration, each struct before its own.
    pub members: *const *const CBlockMember,
    /// What no feature makes valid.
    pub faults: *const *const CBlockFault,
    /// The orders that were found to save bytes.
    pub smaller_orders: *const *const CMemberOrder,
    /// The feature that Vulkan 1.1 needs for the layout, such as "scalarBlockLayout", or NULL.
    pub needs: *const c_char,
    /// How many `members` there are.
    pub member_count: u32,
    /// How many `faults` there are.
    pub fault_count: u32,
    /// How many `smaller_orders` there are.
    pub smaller_order_count: u32,
    /// Where the block's memory comes from.
    pub kind: RawBlockKind,
    /// The rule that the padding goes by: the one that was asked for, one that the block follows,
    /// or else the strictest whose alignments it has.
    pub rule: RawLayoutRule,
    /// The bytes up to the end of the furthest member, or up to the runtime array.
    pub size: u32,
    /// The bytes to allocate: `size` with the padding at its end. A runtime array's come on top.
    /// For push constants it is the end of their range in a layout, and for what a pointer with a
    /// stride points at, that stride.
    pub padded_size: u32,
    /// What each element of the runtime array adds, or 0.
    pub runtime_array_stride: u32,
    /// The bytes of `padded_size`, from the first member on, that hold nothing.
    pub wasted: u32,
    /// The layout relies on the relaxed alignment of vectors, which Vulkan 1.0 lacks.
    pub is_relaxed: bool,
}

crate::util::padding::c_structs! {
    CBlockMember { path, name, r#type, offset, parent, index, size, padding, wasted }
    CBlockFault { message, member, is_overlap }
    CMemberOrder { members, member_count, of, padded_size, saved }
    CBlockLayout {
        r#type, members, faults, smaller_orders, needs, member_count, fault_count,
        smaller_order_count, kind, rule, size, padded_size, runtime_array_stride, wasted,
        is_relaxed,
    }
}
