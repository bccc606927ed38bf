//! The C declarations that cbindgen cannot write: bitfields, unions, constructors and built-ins.

use super::{builtins, lines};
use crate::abi::bitfields::{Bitfields, CMAT_HEAD, FIELD_FLAGS, TYPE_MARKS, TYPE_TRAITS};

fn bitfields(indent: usize, storage: &str, table: Bitfields) -> String {
    let present = table.iter().filter(|(_, width)| *width != 0);
    lines(present, |(name, width)| format!("{:indent$}{storage} {name} : {width};", ""))
}

pub fn for_glsl_types() -> String {
    include_str!("glsl_structs.h.in")
        .replace("@CMAT_HEAD@\n", &bitfields(3, "uint8_t", CMAT_HEAD))
        .replace("@TYPE_TRAITS@\n", &bitfields(3, "unsigned", TYPE_TRAITS))
        .replace("@TYPE_MARKS@\n", &bitfields(3, "unsigned", TYPE_MARKS))
        .replace("@FIELD_FLAGS@\n", &bitfields(9, "unsigned", FIELD_FLAGS))
}

pub fn for_builtin_types() -> String {
    let declare = |builtin: builtins::Builtin| {
        format!("extern const struct glsl_type glsl_type_builtin_{};", builtin.name)
    };
    "struct glsl_type;\n\n".to_owned() + &lines(builtins::all(), declare)
}

/// Names each struct without its tag.
pub fn typedefs(names: &str) -> String {
    lines(names.split_whitespace(), |name| format!("typedef struct {name} {name};"))
}
