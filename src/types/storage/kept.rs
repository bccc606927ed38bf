//! Plain data that lives as long as types do.

use core::hash::Hasher as _;
use core::ptr::NonNull;

use super::cache::{Builder, Key};
use super::node::Node;
use super::{RawType, Type, TypeCache};
use crate::OutOfMemory;
use crate::types::{BaseType, TypeError};
use crate::util::hash::Hasher;

/// The bytes hang from a node of type void, which no other key makes.
#[derive(Clone, Copy)]
struct BytesKey<'k>(&'k [u8]);

/// # Safety
/// `BytesKey` made `node`.
unsafe fn bytes_of<'a>(node: Type<'a>) -> &'a [u8] {
    let raw = node.raw();
    // SAFETY: such a node points at `length` bytes in its own arena.
    unsafe { core::slice::from_raw_parts(raw.fields.cast(), raw.length as usize) }
}

// SAFETY: nothing is read behind a node of type void.
unsafe impl<'a> Key<'a> for BytesKey<'_> {
    fn hash(&self) -> u32 {
        let mut hasher = Hasher::new();
        hasher.write(self.0);
        hasher.digest()
    }

    fn matches(&self, candidate: Type<'a>) -> bool {
        // SAFETY: every node of type void in the cache is this key's.
        candidate.base() == BaseType::Void && unsafe { bytes_of(candidate) } == self.0
    }

    fn create(&self, builder: Builder) -> Result<NonNull<Node>, TypeError> {
        let length = u32::try_from(self.0.len()).or(Err(OutOfMemory))?;
        let copy = builder.arena.reserve::<u64>(self.0.len().div_ceil(8))?.cast::<u8>().as_ptr();
        // SAFETY: the room is new, and holds that many bytes.
        unsafe { copy.copy_from_nonoverlapping(self.0.as_ptr(), self.0.len()) };
        let fields = copy.cast_const().cast();
        builder.leaf(RawType { length, fields, ..RawType::new(BaseType::Void, 0, 0) }, b"")
    }
}

impl TypeCache {
    /// The cache's one copy of `bytes`, aligned as a `u64` is.
    pub(crate) fn keep(&self, bytes: &[u8]) -> Result<&[u8], OutOfMemory> {
        let node = self.intern(BytesKey(bytes)).or(Err(OutOfMemory))?;
        // SAFETY: that key found or made the node.
        Ok(unsafe { bytes_of(node) })
    }
}
