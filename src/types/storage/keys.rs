//! The cache's keys for every kind of type except structs and blocks.

use core::ptr::NonNull;

use super::cache::{Builder, Key};
use super::node::{ArrayNode, Node};
use super::{MemberType, RawType, RecordKey, Type, TypeCache};
use crate::abi::type_bits::INTERFACE_ROW_MAJOR;
use crate::layout::Dimensions;
#[cfg(not(in_mesa))]
use crate::types::Parameter;
use crate::types::{BaseType, CooperativeMatrix, Explicit, TypeError};
use crate::util::hash::Hasher;
use crate::util::{Name, Plain, Text};

/// Gives a key a way into the cache, without showing `Key` outside the storage.
macro_rules! interned {
    ($($key:ty),*) => {$(
        impl<'a> $key {
            #[inline(always)]
            pub(crate) fn intern(self, cache: &'a TypeCache) -> Result<Type<'a>, TypeError> {
                cache.intern(self)
            }
        }
    )*};
}

interned!(ArrayKey<'a>, ExplicitKey<'a>, CooperativeMatrixKey<'a>, SubroutineKey<'_>);
interned!(RecordKey<'_>);
#[cfg(not(in_mesa))]
interned!(FunctionKey<'a, '_>);

#[derive(Clone, Copy)]
pub(crate) struct ArrayKey<'a> {
    pub(crate) element: Type<'a>,
    pub(crate) length: u32,
    pub(crate) stride: u32,
}

// SAFETY: it stores an `ArrayNode` that points at its element.
unsafe impl<'a> Key<'a> for ArrayKey<'a> {
    fn hash(&self) -> u32 {
        let numbers = u64::from(self.length) | u64::from(self.stride) << 32;
        Hasher::new().pair(self.element.address(), numbers).digest()
    }

    fn matches(&self, candidate: Type<'a>) -> bool {
        let raw = candidate.raw();
        candidate.is_array()
            && raw.fields == self.element.as_ptr()
            && raw.length == self.length
            && raw.explicit_stride == self.stride
    }

    fn create(&self, mut builder: Builder) -> Result<NonNull<Node>, TypeError> {
        let Self { element, length, stride } = *self;
        let raw = RawType {
            gl_type: element.raw().gl_type,
            length,
            explicit_stride: stride,
            explicit_alignment: element.explicit_alignment(),
            fields: element.as_ptr(),
            ..RawType::new(BaseType::Array, 0, 0)
        };
        // GLSL writes the outermost dimension first.
        let name = element.name().to_bytes();
        let (stem, inner) =
            name.split_at(name.iter().position(|&byte| byte == b'[').unwrap_or(name.len()));
        let mut digits = [0; 10];
        let name = [stem, b"[", decimal(length, &mut digits), b"]", inner];

        let inner_dimensions = element.array_parts().map(|(_, dimensions)| dimensions);
        let array = ArrayNode {
            aggregate: builder.node(raw, &name, element.depth() + 1, element.weight())?.into(),
            innermost: element.without_arrays(),
            dimensions: Dimensions::around(inner_dimensions, length, stride),
        };
        Ok(builder.arena.store(array)?.cast())
    }
}

/// An array's length as its name has it, which is nothing for 0. `core::fmt` would take longer than
/// all the rest of making the array.
fn decimal(mut length: u32, digits: &mut [u8; 10]) -> &[u8] {
    let mut start = digits.len();
    while length != 0 {
        start -= 1;
        (digits[start], length) = (b'0' + (length % 10) as u8, length / 10);
    }
    &digits[start..]
}

/// A vector or matrix with a stride or an alignment.
#[derive(Clone, Copy)]
pub(crate) struct ExplicitKey<'a> {
    pub(crate) bare: Type<'a>,
    pub(crate) explicit: Explicit,
}

// SAFETY: a vector or matrix has nothing behind its node.
unsafe impl<'a> Key<'a> for ExplicitKey<'a> {
    fn hash(&self) -> u32 {
        let Explicit { stride, alignment, row_major } = self.explicit;
        let numbers = u64::from(stride) | u64::from(alignment) << 32;
        Hasher::new().pair(self.bare.address() + 1 + u64::from(row_major), numbers).digest()
    }

    fn matches(&self, candidate: Type<'a>) -> bool {
        let shape = |ty: Type| (ty.base(), ty.rows(), ty.columns());
        shape(candidate) == shape(self.bare) && candidate.explicit() == self.explicit
    }

    fn create(&self, builder: Builder) -> Result<NonNull<Node>, TypeError> {
        let Explicit { stride, alignment, row_major } = self.explicit;
        let bare = self.bare.raw();
        if !bare.base_type.has_vectors() {
            return Err(self.bare.unsuitable("a scalar, a vector or a matrix"));
        }
        let raw = RawType {
            gl_type: bare.gl_type,
            explicit_stride: stride,
            explicit_alignment: TypeError::check_alignment(alignment)?,
            ..RawType::new(bare.base_type, bare.vector_elements, bare.matrix_columns)
        }
        .with_flags(INTERFACE_ROW_MAJOR.pack(row_major.into()));
        #[cfg(not(in_mesa))]
        if stride == 0 && alignment == 0 {
            // The component of a long vector.
            return builder.leaf(raw, self.bare.name().to_bytes());
        }
        let order = Plain(if row_major { "RM" } else { "" });
        let name = Text::<64>::new(format_args!("{}x{stride}a{alignment}B{order}", self.bare));
        builder.leaf(raw, name.as_str().as_bytes())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct CooperativeMatrixKey<'a> {
    pub(crate) description: CooperativeMatrix,
    pub(crate) element: Type<'a>,
}

// SAFETY: a cooperative matrix has nothing behind its node.
unsafe impl<'a> Key<'a> for CooperativeMatrixKey<'a> {
    fn hash(&self) -> u32 {
        Hasher::new().pair(self.description.to_word(), 2).digest()
    }

    fn matches(&self, candidate: Type<'a>) -> bool {
        candidate.base() == BaseType::CooperativeMatrix
            && candidate.raw().cmat_desc == self.description.to_bytes()
    }

    fn create(&self, builder: Builder) -> Result<NonNull<Node>, TypeError> {
        let CooperativeMatrix { scope, rows, columns, usage, .. } = self.description;
        let name = Text::<96>::new(format_args!(
            "coopmat<{}, {}, {rows}, {columns}, {}>",
            self.element,
            Plain(scope.c_name()),
            Plain(usage.c_name().strip_prefix("GLSL_CMAT_USE_").unwrap_or_default())
        ));
        let cmat_desc = self.description.to_bytes();
        let raw = RawType { cmat_desc, ..RawType::new(BaseType::CooperativeMatrix, 1, 0) };
        builder.leaf(raw, name.as_str().as_bytes())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SubroutineKey<'k>(pub(crate) Name<'k>);

// SAFETY: a subroutine has nothing behind its node.
unsafe impl<'a> Key<'a> for SubroutineKey<'_> {
    fn hash(&self) -> u32 {
        Hasher::new().name(self.0).digest()
    }

    fn matches(&self, candidate: Type<'a>) -> bool {
        candidate.base() == BaseType::Subroutine && candidate.thin_name() == self.0
    }

    fn create(&self, builder: Builder) -> Result<NonNull<Node>, TypeError> {
        builder.leaf(RawType::new(BaseType::Subroutine, 1, 1), self.0.to_bytes())
    }
}

#[cfg(not(in_mesa))]
#[derive(Clone, Copy)]
pub(crate) struct FunctionKey<'a, 'k> {
    pub(crate) result: Parameter<'a>,
    pub(crate) parameters: &'k [Parameter<'a>],
}

#[cfg(not(in_mesa))]
// SAFETY: it stores the result and `length` parameters, and points at them.
unsafe impl<'a> Key<'a> for FunctionKey<'a, '_> {
    fn hash(&self) -> u32 {
        let add = |hash: Hasher, parameter: &Parameter| {
            let direction = u64::from(parameter.is_in) * 2 + u64::from(parameter.is_out);
            hash.pair(parameter.ty.address(), direction)
        };
        self.parameters.iter().fold(add(Hasher::new(), &self.result), add).digest()
    }

    fn matches(&self, candidate: Type<'a>) -> bool {
        candidate.signature().split_first() == Some((&self.result, self.parameters))
    }

    fn create(&self, builder: Builder) -> Result<NonNull<Node>, TypeError> {
        let length = check_members(self.parameters.iter().map(|parameter| parameter.ty))?;
        let signature = builder.arena.store_each(self.parameters.len() + 1, |_, index| {
            Ok(index.checked_sub(1).map_or(self.result, |index| self.parameters[index]))
        })?;
        let fields = signature.as_ptr().cast();
        builder
            .leaf(RawType { length, fields, ..RawType::new(BaseType::Function, 0, 0) }, b"function")
    }
}

/// Counts the members, none of which may be NULL.
pub(super) fn check_members<'a>(
    mut types: impl ExactSizeIterator<Item = MemberType<'a>>,
) -> Result<u32, TypeError> {
    let length = u32::try_from(types.len()).or(Err(TypeError::TooLarge))?;
    match types.position(MemberType::is_null) {
        Some(index) => Err(TypeError::NullMember { index: index as u32 }),
        None => Ok(length),
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::types::{Field, MatrixUse, Packing, Scope};

    type Matcher<'a> = alloc::boxed::Box<dyn Fn(Type<'a>) -> bool + 'a>;

    fn made<'a>(types: &'a TypeCache, key: impl Key<'a> + Copy + 'a) -> (Type<'a>, Matcher<'a>) {
        (types.intern(key).unwrap(), alloc::boxed::Box::new(move |other| key.matches(other)))
    }

    /// Any two types may have one hash, and then only `matches` tells them apart.
    #[test]
    fn each_key_matches_its_own_type_and_no_other() {
        let types = TypeCache::new();
        let (float, name) = (types.scalar(BaseType::Float).unwrap(), Name::new(c"Key"));
        let fields = [Field::new(float, c"a")];
        let parameters = [Parameter::new(float, true, false)];
        let description = CooperativeMatrix {
            element: BaseType::Float,
            scope: Scope::Subgroup,
            rows: 1,
            columns: 1,
            usage: MatrixUse::A,
        };
        let explicit = Explicit { stride: 4, ..Explicit::default() };
        let mut all = Vec::from([
            made(&types, ExplicitKey { bare: float, explicit }),
            made(&types, CooperativeMatrixKey { description, element: float }),
            made(&types, SubroutineKey(name)),
            made(&types, RecordKey::structure(name, &fields, false, 0)),
            made(&types, RecordKey::structure(name, &fields, true, 0)),
            made(&types, RecordKey::interface(name, &fields, Packing::Std140, false)),
            made(&types, FunctionKey { result: parameters[0], parameters: &parameters }),
            made(&types, FunctionKey { result: parameters[0], parameters: &[] }),
        ]);
        // An empty struct's members take no room, so they lie where the type before it starts.
        for (length, name) in (1000..).zip([c"A", c"B", c"C", c"D"]) {
            let element = float.array(length).unwrap();
            all.push(made(&types, RecordKey::structure(Name::new(name), &[], false, 0)));
            all.push(made(&types, ArrayKey { element, length: 0, stride: 0 }));
        }
        for (own, matches) in &all {
            for (other, _) in &all {
                assert_eq!(matches(*other), own == other, "the key of {own}, and {other}");
            }
        }
    }
}
