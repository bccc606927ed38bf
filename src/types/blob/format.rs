//! The bits of a type's first word.
//!
//! The first word is a set of C bitfields, so it fills from the top on a big-endian machine.
//! Words are in the machine's byte order, aligned to four bytes from the start of the blob. Names
//! end in a NUL. A first word of 0 is a NULL type. After the first word come, in this order:
//!
//! | Type | Then |
//! |---|---|
//! | number | a long stride, a long alignment |
//! | array | a long length, a long stride, the element type |
//! | struct, block | the name, a long length, a long alignment, the members |
//! | subroutine | the name |
//! | cooperative matrix | its description |
//!
//! A value is *long*, and has a word of its own, when its bits in the first word are all ones. A
//! member is its type, its name and seven words.

use crate::abi::bits::Bits;

pub(super) const BASE_TYPE: Bits = Bits::first(u32::BITS, 5);

pub(super) mod number {
    use super::{BASE_TYPE, Bits};

    pub const ROW_MAJOR: Bits = BASE_TYPE.then(1);
    /// 6 stands for 8, and 7 for 16.
    pub const ROWS: Bits = ROW_MAJOR.then(3);
    pub const COLUMNS: Bits = ROWS.then(3);
    pub const STRIDE: Bits = COLUMNS.then(16);
}

pub(super) mod handle {
    use super::{BASE_TYPE, Bits};

    pub const DIM: Bits = BASE_TYPE.then(4);
    pub const SHADOW: Bits = DIM.then(1);
    pub const ARRAYED: Bits = SHADOW.then(1);
    pub const SAMPLED: Bits = ARRAYED.then(5);
}

pub(super) mod array {
    use super::{BASE_TYPE, Bits};

    pub const LENGTH: Bits = BASE_TYPE.then(13);
    pub const STRIDE: Bits = LENGTH.then(14);
}

pub(super) mod record {
    use super::{BASE_TYPE, Bits};

    /// A block's packing, or whether a struct is packed.
    pub const PACKING: Bits = BASE_TYPE.then(2);
    pub const ROW_MAJOR: Bits = PACKING.then(1);
    pub const LENGTH: Bits = ROW_MAJOR.then(20);

    /// A type's word, an empty name and its padding, and seven words.
    pub const SMALLEST_MEMBER: usize = 36;
}

/// For numbers and records: one more than the logarithm, or 0 for none.
pub(super) const ALIGNMENT: Bits = number::STRIDE.then(4);
