//! [`Type`], and the private data that an interned type stores after the bytes that C sees.

use core::ffi::{CStr, c_void};
use core::fmt;
use core::marker::PhantomData;
use core::ptr::NonNull;
use core::slice;
use core::sync::atomic::AtomicPtr;
use core::sync::atomic::Ordering::{Acquire, Release};

use super::builtin::{glsl_type_builtin_error, glsl_type_builtin_names};
use super::interner::Entry;
use super::{RawType, TypeCache};
use crate::Escaped;
use crate::layout::{Count, Dimensions, RecordLayouts, count};
use crate::types::Field;
use crate::util::Name;

/// How deeply arrays and structs may nest.
pub const MAX_DEPTH: u32 = 1024;

/// What a type adds to a blob at most, apart from its name and its members.
pub(super) const TYPE_WEIGHT: u32 = 16;

/// The common first part of every type that is not built in.
#[repr(C)]
pub(super) struct Node {
    pub(super) raw: RawType,
    pub(super) hash: u32,
    /// The nesting depth of arrays and records.
    pub(super) depth: u32,
    /// An upper bound, in bytes, on its blob and on the names that decoding the blob makes.
    pub(super) weight: Count,
}

impl Entry for Node {
    const FIRST_CAPACITY: usize = 512;

    fn hash(&self) -> u32 {
        self.hash
    }
}

/// The common first part of an array, a struct or a block.
#[repr(C)]
pub(super) struct AggregateNode {
    node: Node,
    derived: [AtomicPtr<RawType>; Memo::COUNT],
}

impl From<Node> for AggregateNode {
    fn from(node: Node) -> Self {
        Self { node, derived: Default::default() }
    }
}

#[repr(C)]
pub(super) struct ArrayNode<'a> {
    pub(super) aggregate: AggregateNode,
    pub(super) innermost: Type<'a>,
    pub(super) dimensions: Dimensions,
}

#[repr(C)]
pub(super) struct RecordNode {
    pub(super) aggregate: AggregateNode,
    pub(super) layouts: RecordLayouts,
}

/// A slot in which an array, a struct or a block caches a related type.
#[derive(Clone, Copy)]
pub(crate) enum Memo {
    Bare,
    /// A record at a lower address that differs only in precision and array strides.
    Equivalent,
    Vec3AsVec4,
    Std140 {
        row_major: bool,
    },
    Std430 {
        row_major: bool,
    },
}

impl Memo {
    const COUNT: usize = 7;

    fn index(self) -> usize {
        match self {
            Self::Bare => 0,
            Self::Std140 { row_major } => 1 + usize::from(row_major),
            Self::Std430 { row_major } => 3 + usize::from(row_major),
            Self::Equivalent => 5,
            Self::Vec3AsVec4 => 6,
        }
    }
}

/// A GLSL type. It is one pointer, and equal types are the same pointer.
///
/// A type cannot outlive the [`TypeCache`] that it came from:
///
/// ```compile_fail,E0597
/// # use nirlayout::types::{BaseType, TypeCache};
/// let stale = {
///     let types = TypeCache::new();
///     types.scalar(BaseType::Float).unwrap()
/// };
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Type<'a>(NonNull<RawType>, PhantomData<&'a TypeCache>);

/// A `const struct glsl_type *` that may be NULL.
pub(crate) type TypePtr<'a> = Option<Type<'a>>;

// SAFETY: a type is immutable but for its atomic memos.
unsafe impl Send for Type<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Type<'_> {}

/// The type in a member or a parameter, which C may leave NULL.
///
/// Rust cannot make a NULL one, so even that comes from a caller who keeps the cache for `'a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct MemberType<'a>(TypePtr<'a>);

impl<'a> MemberType<'a> {
    pub(crate) const fn new(ty: Type<'a>) -> Self {
        Self(Some(ty))
    }

    pub(super) fn address(self) -> u64 {
        self.0.map_or(0, Type::address)
    }

    pub(super) fn is_null(self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn or_error(self) -> Type<'a> {
        // SAFETY: whoever gave this member keeps the cache for `'a`.
        self.0.unwrap_or(unsafe { Type::builtin(&glsl_type_builtin_error) })
    }
}

impl TypeCache {
    /// A built-in as a [`Type`]. Only built-ins are `'static`, so `raw` is one.
    pub(crate) const fn builtin(&self, raw: &'static RawType) -> Type<'_> {
        // SAFETY: the result borrows this reference.
        unsafe { Type::builtin(raw) }
    }

    /// Views a `const struct glsl_type *` from C as a [`Type`], or gives `None` for NULL.
    ///
    /// This reference keeps the type alive, whatever C does with its own.
    ///
    /// ```
    /// # use nirlayout::types::{BaseType, TypeCache};
    /// let types = TypeCache::new();
    /// let vec4 = types.vector(BaseType::Float, 4)?;
    /// // SAFETY: the pointer is from this library, and `types` has been held since.
    /// assert_eq!(unsafe { types.view(vec4.as_ptr()) }, Some(vec4));
    /// # Ok::<(), nirlayout::types::TypeError>(())
    /// ```
    ///
    /// # Safety
    /// `pointer` is NULL, or a live type from this copy of the library: one that its own `glsl_*`
    /// functions gave. Types from Mesa's C code, or from another copy, have another cache.
    #[cfg(not(in_mesa))]
    pub unsafe fn view(&self, pointer: *const c_void) -> Option<Type<'_>> {
        NonNull::new(pointer.cast_mut()).map(|raw| Type(raw.cast(), PhantomData))
    }
}

impl<'a> Type<'a> {
    /// # Safety
    /// The cache is held for `'a`: a built-in lives for ever, but the types made from it do not.
    pub(crate) const unsafe fn builtin(raw: &'static RawType) -> Self {
        // SAFETY: a reference is not NULL.
        Self(unsafe { NonNull::new_unchecked(core::ptr::from_ref(raw).cast_mut()) }, PhantomData)
    }

    /// # Safety
    /// `node` is in the cache, which is held for `'a`.
    pub(super) unsafe fn from_node(node: NonNull<Node>) -> Self {
        Self(node.cast(), PhantomData)
    }

    /// The cache that the type came from.
    pub fn cache(self) -> &'a TypeCache {
        // SAFETY: a type exists only while a reference to the cache is held.
        unsafe { TypeCache::held_elsewhere() }
    }

    pub(super) fn address(self) -> u64 {
        self.0.as_ptr() as usize as u64
    }

    /// The type as a `const struct glsl_type *`, to give to C.
    pub fn as_ptr(self) -> *const c_void {
        self.0.as_ptr().cast()
    }

    pub(crate) fn raw(self) -> &'a RawType {
        // SAFETY: the type lives for `'a`, and does not change.
        unsafe { self.0.as_ref() }
    }

    fn node(self) -> Option<&'a Node> {
        // SAFETY: every type that is not built in starts a node.
        (!self.raw().is_builtin()).then(|| unsafe { self.0.cast().as_ref() })
    }

    fn aggregate_node(self) -> Option<&'a AggregateNode> {
        // SAFETY: an `ArrayNode` and a `RecordNode` each start with one.
        self.is_aggregate().then(|| unsafe { self.0.cast().as_ref() })
    }

    fn array_node(self) -> Option<&'a ArrayNode<'a>> {
        // SAFETY: no array is built in, and `ArrayKey` makes all the others.
        self.is_array().then(|| unsafe { self.0.cast().as_ref() })
    }

    fn record_node(self) -> Option<&'a RecordNode> {
        // SAFETY: no record is built in, and `RecordKey` makes all the others.
        self.is_record().then(|| unsafe { self.0.cast().as_ref() })
    }

    /// The name in GLSL, such as `vec4[2]`.
    pub fn name(self) -> &'a CStr {
        self.thin_name().to_c_str()
    }

    pub(crate) fn thin_name(self) -> Name<'a> {
        let raw = self.raw();
        let text = match raw.is_builtin() {
            true => glsl_type_builtin_names.as_ptr().wrapping_add(raw.name_id as usize).cast(),
            false => raw.name_id,
        };
        // SAFETY: it is a terminated string in the table of names, or in the arena.
        unsafe { Name::from_ptr(NonNull::new_unchecked(text.cast_mut())) }
    }

    /// An array's element type, or `None` for any other type.
    pub fn array_element(self) -> Option<Self> {
        let element = self.array_node()?.aggregate.node.raw.fields.cast_mut().cast();
        // SAFETY: an array points at its element's type.
        Some(Self(unsafe { NonNull::new_unchecked(element) }, PhantomData))
    }

    /// The innermost element type of an array, or the type itself if it is no array.
    pub fn without_arrays(self) -> Self {
        match self.array_node() {
            Some(array) => array.innermost,
            None => self,
        }
    }

    /// An array's innermost element type, and its dimensions.
    pub(crate) fn array_parts(self) -> Option<(Self, &'a Dimensions)> {
        self.array_node().map(|array| (array.innermost, &array.dimensions))
    }

    /// The members of a struct or block. Other types have none.
    pub fn fields(self) -> &'a [Field<'a>] {
        let Some(record) = self.record_node() else { return &[] };
        let raw = &record.aggregate.node.raw;
        // SAFETY: a record points at `length` members in the arena.
        unsafe { slice::from_raw_parts(raw.fields.cast(), raw.length as usize) }
    }

    /// The members with their names, which unlike those that C passes are never NULL.
    pub(crate) fn named_fields(self) -> impl ExactSizeIterator<Item = (Name<'a>, &'a Field<'a>)> {
        // SAFETY: `RecordKey` gives each member that it stores a name.
        self.fields().iter().map(|field| (unsafe { field.name.unwrap_unchecked() }, field))
    }

    /// A function's result, as an `out` parameter, and then its parameters. Other types have none.
    #[cfg(not(in_mesa))]
    pub fn signature(self) -> &'a [crate::types::Parameter<'a>] {
        let raw = self.raw();
        if raw.base_type != crate::types::BaseType::Function {
            return &[];
        }
        // SAFETY: a function points at its result and `length` parameters in the arena.
        unsafe { slice::from_raw_parts(raw.fields.cast(), raw.length as usize + 1) }
    }

    /// Where a struct or block keeps its sizes.
    pub(crate) fn layouts(self) -> Option<&'a RecordLayouts> {
        self.record_node().map(|record| &record.layouts)
    }

    pub(super) fn depth(self) -> u32 {
        self.node().map_or(0, |node| node.depth)
    }

    pub(crate) fn weight(self) -> Count {
        self.node().map_or(count(TYPE_WEIGHT), |node| node.weight)
    }

    pub(crate) fn memo(self, memo: Memo) -> Option<Self> {
        let derived = self.aggregate_node()?.derived[memo.index()].load(Acquire);
        NonNull::new(derived).map(|derived| Self(derived, PhantomData))
    }

    /// Threads that race here each store a right answer.
    pub(crate) fn set_memo(self, memo: Memo, derived: Self) {
        if let Some(aggregate) = self.aggregate_node() {
            aggregate.derived[memo.index()].store(derived.0.as_ptr(), Release);
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(self.name().to_bytes()).fmt(f)
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Type({self})")
    }
}
