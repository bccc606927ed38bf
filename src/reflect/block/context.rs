//! What a module says of a block that its type cannot, for the host's structs.

use alloc::vec::Vec;

use crate::nir::Stage;
use crate::types::Type;

/// The language that a shader was written in, as far as it changes names and comments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Dialect {
    #[default]
    Glsl,
    Hlsl,
    Slang,
}

/// What a member that is a pointer leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pointee<'a> {
    /// An untyped pointer has none.
    pub(super) ty: Option<Type<'a>>,
    /// How many pointers lead to it.
    pub(super) depth: u32,
}

/// The default is that of a block that was made by hand.
#[derive(Clone, Debug, Default)]
pub(super) struct Context<'a> {
    pub(super) dialect: Dialect,
    /// The stage of the entry point that declares this layout. A layout by a rule has none.
    pub(super) stage: Option<Stage>,
    /// Its rule is the scalar layout only because another block's is.
    pub(super) is_rule_borrowed: bool,
    /// The members that are pointers, by their positions in the list.
    pub(super) pointers: Vec<(usize, Pointee<'a>)>,
}

/// What Slang appends to a struct's name for each layout that it gives the struct.
const SLANG_SUFFIXES: [&str; 5] = ["_std140", "_std430", "_natural", "_scalar", "_c"];
/// What DXC puts before the name of a buffer's struct, the longest first.
const DXC_PREFIXES: [&str; 6] = [
    "type.ConstantBuffer.",
    "type.PushConstant.",
    "type.ShaderRecordBufferKHR.",
    "type.ShaderRecordBufferEXT.",
    "type.TextureBuffer.",
    "type.",
];

impl Dialect {
    /// A type's name as the shader's author wrote it.
    pub(super) fn undecorated(self, name: &[u8]) -> &[u8] {
        // No identifier has a dot, so these are DXC's whatever the module says of its language.
        let mut bare = DXC_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix.as_bytes()));
        if self == Self::Slang {
            let name = name.strip_prefix(b"SLANG_ParameterGroup_").unwrap_or(name);
            let mut stripped =
                SLANG_SUFFIXES.iter().map(|suffix| name.strip_suffix(suffix.as_bytes()));
            bare = bare.or(stripped.find_map(|name| name)).or(Some(name));
        }
        bare.filter(|bare| !bare.is_empty()).unwrap_or(name)
    }

    /// Whether a block is named after HLSL's kind of buffer, and so like every other of that kind.
    pub(super) fn is_generic(self, name: &[u8]) -> bool {
        let bare = self.undecorated(name);
        let kind = bare.split(|&byte| byte == b'.').next().unwrap_or_default();
        let kinds = ["StructuredBuffer", "ByteAddressBuffer", "ACSBuffer"];
        (self != Self::Glsl || bare != name)
            && kinds.iter().any(|end| kind.ends_with(end.as_bytes()))
    }
}
