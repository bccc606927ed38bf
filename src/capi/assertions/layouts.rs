//! Conditions on sizes, alignments and explicit layouts.

use super::{Checked, every_leaf, present, require_of};
use crate::capi::c_types::{TypePtr, TypeRef};
use crate::layout::{Extent, Std140, Std430};
use crate::types::{BaseType, Field, Layout, MatrixLayout};

/// Mesa's two standard layouts are defined for nearly the same types.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Std140,
    Std430,
}

impl Rule {
    fn extent(self, ty: TypeRef, row_major: bool) -> Extent {
        match self {
            Self::Std140 => ty.measure(Std140 { row_major }),
            Self::Std430 => ty.measure(Std430 { row_major }),
        }
    }

    fn alignment(self, ty: TypeRef) -> Checked {
        let ty = ty.without_arrays();
        if ty.base() != BaseType::Struct {
            let is_aligned = ty.base().is_value() && ty.rows() <= 4;
            return require_of(ty, is_aligned, "has no base alignment");
        }
        self.has_members(ty)?;
        ty.fields().iter().try_for_each(|field| self.alignment(field.ty()))
    }

    fn has_members(self, ty: TypeRef) -> Checked {
        require_of(ty, self == Self::Std140 || ty.length() != 0, "has no members")
    }

    fn size(self, ty: TypeRef, row_major: bool) -> Checked {
        let (element, stride) = (ty.without_arrays(), ty.explicit_stride());
        if element.is_matrix() {
            Ok(())
        } else if ty.is_array() {
            match element.base() {
                BaseType::Struct => self.size(element, row_major)?,
                _ => self.alignment(element)?,
            }
            let size = self.extent(ty, row_major).size.0;
            require_of(ty, stride == 0 || size == ty.length().wrapping_mul(stride), OWN_STRIDE)
        } else if ty.is_record() {
            self.has_members(ty)?;
            ty.fields().iter().try_for_each(|field| {
                self.alignment(field.ty())?;
                match self == Self::Std140 && field.ty().is_runtime_array() {
                    true => Ok(()),
                    false => self.size(field.ty(), field.matrix_layout().is_row_major(row_major)),
                }
            })
        } else {
            has_size(ty).and(require_of(ty, stride == 0, OWN_STRIDE))
        }
    }

    /// The distance between the elements of an array of `ty`.
    fn stride(self, ty: TypeRef, row_major: bool) -> Checked {
        if self == Self::Std140 {
            return self.size(ty, row_major);
        }
        if ty.is_vector() && ty.rows() == 3 {
            return Ok(());
        }
        self.size(ty, row_major)?;
        let (stride, size) = (ty.explicit_stride(), self.extent(ty, row_major).size.0);
        require_of(ty, stride == 0 || stride == size, OWN_STRIDE)
    }

    fn explicit_type(self, ty: TypeRef, row_major: bool) -> Checked {
        if let Some(element) = ty.array_element() {
            return self.stride(element, row_major).and(self.explicit_type(element, row_major));
        }
        if !ty.is_record() {
            return has_size(ty);
        }
        let mut end = 0;
        for field in ty.fields() {
            let row_major = field.matrix_layout().is_row_major(row_major);
            self.explicit_type(field.ty(), row_major)?;
            let member = match self {
                Self::Std140 => field.ty().mesa_explicit_std140(row_major),
                Self::Std430 => field.ty().mesa_explicit_std430(row_major),
            };
            let Ok(member) = member else { break };
            self.size(member, row_major).and(self.alignment(member))?;
            let offset = field.offset().unwrap_or(end);
            require_of(ty, offset >= end, "has a member that starts before the last one ends")?;
            end = Extent::new(offset, 1).then(self.extent(member, row_major)).size.0;
        }
        Ok(())
    }
}

const OWN_STRIDE: &str = "has a stride that is not the rule's";

fn has_size(ty: TypeRef) -> Checked {
    require_of(ty, ty.base().is_value(), "has no size")
}

pub(in crate::capi) fn std140_alignment(ty: TypePtr) -> Checked {
    Rule::Std140.alignment(present(ty)?)
}

pub(in crate::capi) fn std430_alignment(ty: TypePtr) -> Checked {
    Rule::Std430.alignment(present(ty)?)
}

pub(in crate::capi) fn std140_size(ty: TypePtr, row_major: bool) -> Checked {
    Rule::Std140.size(present(ty)?, row_major)
}

pub(in crate::capi) fn std430_size(ty: TypePtr, row_major: bool) -> Checked {
    Rule::Std430.size(present(ty)?, row_major)
}

pub(in crate::capi) fn std430_stride(ty: TypePtr, row_major: bool) -> Checked {
    Rule::Std430.stride(present(ty)?, row_major)
}

pub(in crate::capi) fn std140_type(ty: TypePtr, row_major: bool) -> Checked {
    Rule::Std140.explicit_type(present(ty)?, row_major)
}

pub(in crate::capi) fn std430_type(ty: TypePtr, row_major: bool) -> Checked {
    Rule::Std430.explicit_type(present(ty)?, row_major)
}

pub(in crate::capi) fn explicit_size(ty: TypePtr, whole_strides: bool) -> Checked {
    let ty = present(ty)?;
    let stride = ty.explicit_stride();
    match ty.array_element() {
        Some(_) if whole_strides || ty.is_runtime_array() => Ok(()),
        Some(element) => {
            explicit_size(Some(element), false)?;
            let is_apart = stride == 0 || stride >= element.explicit_span(false).0;
            require_of(ty, is_apart, "has a stride that is less than its element's size")
        }
        None if ty.is_matrix() => require_of(ty, stride != 0, "has no stride"),
        None => ty.fields().iter().try_for_each(|field| {
            require_of(ty, field.offset >= 0, "has a member with no offset")?;
            explicit_size(Some(field.ty()), false)
        }),
    }
}

pub(in crate::capi) fn natural(ty: TypePtr, takes_handles: bool) -> Checked {
    let is_sized = |ty: TypeRef| ty.base().is_numeric() || takes_handles && ty.base().is_handle();
    every_leaf(present(ty)?, &is_sized, "has no size by this rule")
}

pub(in crate::capi) fn aggregate(ty: TypePtr) -> Checked {
    let ty = present(ty)?;
    require_of(ty, ty.is_array() || ty.is_record(), "is not an array, a struct or a block")
}

fn is_column_major(record: TypeRef, field: &Field) -> Checked {
    require_of(record, field.matrix_layout() != MatrixLayout::RowMajor, "has a row-major member")
}

pub(in crate::capi) fn widened(ty: TypePtr) -> Checked {
    let ty = present(ty)?.without_arrays();
    if !ty.is_record() {
        return has_size(ty);
    }
    ty.fields()
        .iter()
        .try_for_each(|field| is_column_major(ty, field).and(widened(Some(field.ty()))))
}

pub(in crate::capi) fn sized_by(ty: TypeRef, sizer: &dyn Fn(TypeRef) -> Layout) -> Checked {
    // A cooperative matrix has no alignment, so nothing can be rounded up to it.
    let is_placeable = |inner: TypeRef| {
        require_of(inner, inner.base() != BaseType::CooperativeMatrix, "has no alignment")
    };
    if let Some(element) = ty.array_element() {
        return is_placeable(element).and(sized_by(element, sizer));
    }
    if ty.is_record() {
        return ty.fields().iter().try_for_each(|field| {
            is_column_major(ty, field)?;
            if ty.is_packed() { Ok(()) } else { is_placeable(field.ty()) }?;
            sized_by(field.ty(), sizer)
        });
    }
    has_size(ty)?;
    if ty.base() == BaseType::CooperativeMatrix {
        return Ok(());
    }
    let Layout { size, alignment } = sizer(ty.column().unwrap_or(ty));
    let component = ty.base().byte_size();
    let suits = match ty.base() {
        BaseType::Sampler | BaseType::Image => alignment != 0,
        _ if ty.is_scalar() => (size, alignment) == (component, component),
        _ => alignment.is_power_of_two() && (ty.is_matrix() || alignment >= component),
    };
    require_of(ty, suits, "cannot have the size and alignment that the callback gave")
}
