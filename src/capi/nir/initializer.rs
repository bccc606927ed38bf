//! nir.h: a variable's initial value. C has a tree that follows the type, and Rust its components.

use alloc::vec::Vec;
use core::ptr::{NonNull, null_mut};

use super::ConstValue;
use crate::OutOfMemory;
use crate::capi::c_types::{Context, TypeRef};
use crate::capi::xfb_info::allocate;
use crate::nir::{Constant, constant_parts};
use crate::types::{BlobError, TypeError};
use crate::util::fallible::TryPush;
use crate::util::ralloc;

/// A constant of any type.
#[repr(C)]
pub struct CConstant {
    /// The components of a scalar or a vector.
    pub values: [ConstValue; 16],
    /// Every component is zero.
    pub is_null_constant: bool,
    /// How many `elements` there are.
    pub num_elements: u32,
    /// An array's elements, a struct's members or a matrix's columns.
    pub elements: *mut *mut CConstant,
}

/// Makes the tree of a `ty` from its components, which are zero once they run out. All its nodes
/// are under its root, which is under `parent`.
///
/// # Safety
/// `parent` is a ralloc context or NULL.
pub(super) unsafe fn build(
    parent: Context,
    ty: TypeRef,
    components: &mut core::slice::Iter<Constant>,
) -> Result<*mut CConstant, OutOfMemory> {
    let parts = constant_parts(ty);
    // SAFETY: `parent` is a ralloc context or NULL, and zeros are a valid constant and valid pointers.
    unsafe {
        let (node, elements) = allocate::<CConstant, *mut CConstant>(parent, parts.len())?;
        let (mut is_null, bit_size) = (true, ty.base().bit_size());
        if ty.is_vector_or_scalar() {
            for (value, &component) in
                (*node).values.iter_mut().take(ty.rows() as usize).zip(&mut *components)
            {
                (*value, is_null) =
                    (ConstValue::new(component, bit_size), is_null && component.0 == 0);
            }
        }
        for (element, part) in elements.iter_mut().zip(parts) {
            *element =
                build(node.cast(), part, components).inspect_err(|_| ralloc::free(node.cast()))?;
            is_null &= (**element).is_null_constant;
        }
        ((*node).is_null_constant, (*node).num_elements) = (is_null, elements.len() as u32);
        (*node).elements = if elements.is_empty() { null_mut() } else { elements.as_mut_ptr() };
        Ok(node)
    }
}

/// Appends the components of a tree to `all`. A tree that does not follow `ty` is refused.
///
/// # Safety
/// `node` is NULL, or a constant with the elements that it counts.
pub(super) unsafe fn flatten(
    node: *const CConstant,
    ty: TypeRef,
    all: &mut Vec<Constant>,
) -> Result<(), BlobError> {
    let parts = constant_parts(ty);
    // SAFETY: the node is NULL or whole, and its elements are read only if it counts as many.
    unsafe {
        let node =
            node.as_ref().ok_or(TypeError::Null { what: "an element of an initial value" })?;
        if node.num_elements as usize != parts.len() {
            let what = "number of elements for the type of an initial value";
            return Err(TypeError::OutOfRange { what, value: node.num_elements }.into());
        }
        let rows = if ty.is_vector_or_scalar() { ty.rows() as usize } else { 0 };
        for &value in node.values.iter().take(rows) {
            let bits = super::constants::read(value, ty.base().bit_size(), Constant::as_uint);
            all.try_push(Constant(bits.unwrap_or(0)))?;
        }
        let elements = NonNull::new(node.elements);
        for (index, part) in parts.enumerate() {
            flatten(elements.map_or(null_mut(), |first| first.add(index).read()), part, all)?;
        }
    }
    Ok(())
}

crate::util::mirror::mirrors! {
    CConstant { values, is_null_constant, num_elements, elements }
}
