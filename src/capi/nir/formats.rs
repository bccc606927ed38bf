//! nir.h: address formats, and ALU types beside GLSL's.

use super::ConstValue;
use crate::capi::c_types::{RawAddressFormat, RawAluType, RawBaseType, TypePtr, TypeRef, cache};
use crate::capi::glsl_types::inline::query_base_type;
use crate::capi::refusal::{or_report, query_or_error_type, type_or_error};
use crate::nir::{AddressFormat, AluType};
use crate::types::{BaseType, TypeError};

fn decode(format: RawAddressFormat) -> Result<AddressFormat, TypeError> {
    TypeError::decode(AddressFormat::from_raw, "address format", format)
}

/// Each format's null pointer, as C reads it.
static NULLS: [[ConstValue; 16]; AddressFormat::C_ENUM.enumerators.len()] = {
    let mut nulls = [[ConstValue { u64: 0 }; 16]; AddressFormat::C_ENUM.enumerators.len()];
    let mut index = 0;
    while let Some(format) = AddressFormat::from_raw(index as u32 / 16) {
        nulls[index / 16][index % 16] =
            ConstValue::new(format.null()[index % 16], format.bit_size());
        index += 1;
    }
    nulls
};

/// The width of each of a pointer's components.
#[unsafe(no_mangle)]
pub extern "C" fn nir_address_format_bit_size(format: RawAddressFormat) -> u32 {
    or_report(decode(format).map(AddressFormat::bit_size), 0)
}

/// How many components a pointer has.
#[unsafe(no_mangle)]
pub extern "C" fn nir_address_format_num_components(format: RawAddressFormat) -> u32 {
    or_report(decode(format).map(AddressFormat::components), 0)
}

/// The components of the null pointer.
#[unsafe(no_mangle)]
pub extern "C" fn nir_address_format_null_value(format: RawAddressFormat) -> *const ConstValue {
    NULLS[or_report(decode(format), AddressFormat::Global32) as usize].as_ptr()
}

/// The unsigned scalar or vector that holds a pointer.
#[unsafe(no_mangle)]
pub extern "C" fn nir_address_format_to_glsl_type(format: RawAddressFormat) -> TypeRef {
    type_or_error(|| decode(format)?.pointer_type(cache()))
}

/// The ALU type of a component, or nir_type_invalid if the base type has none.
#[unsafe(no_mangle)]
pub extern "C" fn nir_get_nir_type_for_glsl_base_type(base_type: RawBaseType) -> RawAluType {
    query_base_type(base_type, |base| AluType::of(base) as RawAluType)
}

/// The ALU type of a type's components, or nir_type_invalid if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn nir_get_nir_type_for_glsl_type(ty: TypePtr) -> RawAluType {
    query_or_error_type(ty, |ty| AluType::of(ty.base())) as RawAluType
}

/// The base type of the same kind and width, or GLSL_TYPE_ERROR if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn nir_get_glsl_base_type_for_nir_type(alu_type: RawAluType) -> RawBaseType {
    let find = |raw| AluType::from_raw(raw)?.base_type();
    or_report(TypeError::decode(find, "sized ALU type", alu_type.into()), BaseType::Error) as u32
}
