//! What SPIR-V said of an output, which splitting a block into variables would lose.

/// The decorations on one variable or member that the validator needs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Written {
    pub(crate) buffer: Option<u32>,
    pub(crate) offset: Option<u32>,
    pub(crate) stride: Option<u32>,
    pub(crate) stream: Option<u32>,
    pub(crate) component: Option<u32>,
    pub(crate) location: Option<u32>,
}

/// Where a variable came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    /// The id of the block variable that it was split from.
    pub(crate) block: Option<u32>,
    /// The decorations on the SPIR-V variable.
    pub(crate) variable: Written,
}

impl Origin {
    /// Of a variable that was declared by hand.
    pub(crate) const NONE: Self = Self {
        block: None,
        variable: Written {
            buffer: None,
            offset: None,
            stride: None,
            stream: None,
            component: None,
            location: None,
        },
    };
}
