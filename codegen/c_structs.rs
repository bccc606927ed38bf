//! The C declarations that cbindgen cannot write: bitfields, unions, constructors and built-ins.

use super::{builtins, lines};
use crate::abi::bitfields::{Bitfields, CMAT_HEAD, FIELD_FLAGS, TYPE_MARKS, TYPE_TRAITS};

fn bitfields(indent: usize, storage: &str, table: Bitfields) -> String {
    let present = table.fields.iter().filter(|(_, width)| *width != 0);
    lines(present, |(name, width)| format!("{:indent$}{storage} {name} : {width};", ""))
}

pub fn for_glsl_types() -> String {
    include_str!("glsl_structs.h.in")
        .replace("@CMAT_HEAD@\n", &bitfields(3, "uint8_t", CMAT_HEAD))
        .replace("@TYPE_TRAITS@\n", &bitfields(3, "unsigned", TYPE_TRAITS))
        .replace("@TYPE_MARKS@\n", &bitfields(3, "unsigned", TYPE_MARKS))
        .replace("@FIELD_FLAGS@\n", &bitfields(9, "unsigned", FIELD_FLAGS))
}

const IMPORTED_DATA: &str = "\
// Microsoft's linker must be told which data is in a DLL. MinGW's finds out by itself.
#if defined(_MSC_VER) && defined(NIRLAYOUT_DLL)
#define NIRLAYOUT_DATA __declspec(dllimport)
#else
#define NIRLAYOUT_DATA
#endif
";

pub fn for_builtin_types() -> String {
    let declare = |builtin: builtins::Builtin| {
        format!("extern NIRLAYOUT_DATA const struct glsl_type glsl_type_builtin_{};", builtin.name)
    };
    IMPORTED_DATA.to_owned() + "\nstruct glsl_type;\n\n" + &lines(builtins::all(), declare)
}

/// Names each struct without its tag.
pub fn typedefs(names: &str) -> String {
    lines(names.split_whitespace(), |name| format!("typedef struct {name} {name};"))
}
