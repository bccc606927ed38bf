//! Compares the structs that Rust and C both declare, while the C library compiles.
//!
//! The build script has the C compiler lay each struct out, and writes what it found to
//! `c_layouts.rs`. See codegen/mirrors.

/// Declares that C has these structs too, with these fields. `c_structs!` does so for its own.
macro_rules! mirrors {
    ($($name:ty { $($(#[$condition:meta])? $field:ident),* $(,)? })*) => {$(
        #[cfg(c_library)]
        const _: () = {
            use $crate::util::mirror::compare::{Mirrored, RustField, check, index_of, size_of_field};

            impl Mirrored<$name, { index_of(stringify!($name)) }> for () {}
            check(stringify!($name), size_of::<$name>(), &[$($(#[$condition])? RustField {
                name: stringify!($field),
                offset: core::mem::offset_of!($name, $field),
                size: size_of_field(|value: &$name| &value.$field),
            }),*]);
        };
    )*};
}
pub(crate) use mirrors;

#[cfg(c_library)]
pub(crate) mod compare {
    #![allow(dead_code, unused_imports, reason = "the generated code uses a part")]

    use crate::abi::bitfields::{self, is_same};
    use crate::abi::bits::Bits;

    pub(crate) struct RustField {
        pub(crate) name: &'static str,
        pub(crate) offset: usize,
        pub(crate) size: usize,
    }

    struct CStruct {
        rust_name: &'static str,
        size: usize,
        /// The error if Rust's struct has another size.
        mismatch: &'static str,
        fields: &'static [CField],
    }

    struct CField {
        /// The Rust field that holds this one.
        rust_name: &'static str,
        place: Place,
        /// The error if Rust has it elsewhere.
        mismatch: &'static str,
    }

    /// Where the C compiler puts a field. It may be `skip` bytes into the Rust field.
    enum Place {
        Whole {
            offset: usize,
            size: usize,
        },
        Byte {
            skip: usize,
            offset: usize,
            size: usize,
        },
        /// Rust has it as `mask` in an integer of `unit` bits. `image` is the whole C struct, with
        /// ones in this field alone.
        Bitfield {
            skip: usize,
            unit: u32,
            mask: u32,
            image: &'static [u8],
        },
    }

    #[cfg(not(clippy))]
    include!(concat!(env!("OUT_DIR"), "/c_layouts.rs"));
    /// Clippy runs under cargo, which has no C compiler to ask.
    #[cfg(clippy)]
    const C_STRUCTS: &[CStruct] = &[];

    /// `T` is compared with the struct at `INDEX` of `C_STRUCTS`. The generated code demands a `T`
    /// for each index, so that no struct of the headers goes unchecked.
    #[diagnostic::on_unimplemented(message = "a struct of the C headers is in no `mirrors!` list")]
    pub(crate) trait Mirrored<T, const INDEX: usize> {}

    impl<const INDEX: usize> Demand<INDEX> {
        const fn mirror<T>()
        where
            (): Mirrored<T, INDEX>,
        {
        }
    }

    struct Demand<const INDEX: usize>;

    pub(crate) const fn size_of_field<S, F>(_: fn(&S) -> &F) -> usize {
        size_of::<F>()
    }

    /// Gives the length of `C_STRUCTS` for a struct that C does not have in this build.
    pub(crate) const fn index_of(rust_name: &str) -> usize {
        let mut index = 0;
        while index < C_STRUCTS.len() && !is_same(C_STRUCTS[index].rust_name, rust_name) {
            index += 1;
        }
        index
    }

    /// Stops the build unless the struct is laid out as C's.
    pub(crate) const fn check(rust_name: &str, size: usize, fields: &[RustField]) {
        let [c_struct, ..] = C_STRUCTS.split_at(index_of(rust_name)).1 else { return };
        let mut unchecked = c_struct.fields;
        while let [c_field, rest @ ..] = unchecked {
            assert!(c_field.is_among(fields), "{}", c_field.mismatch);
            unchecked = rest;
        }
        assert!(size == c_struct.size, "{}", c_struct.mismatch);
    }

    impl CField {
        const fn is_among(&self, mut fields: &[RustField]) -> bool {
            while let [field, rest @ ..] = fields {
                if is_same(self.rust_name, field.name) {
                    return self.place.matches(field);
                }
                fields = rest;
            }
            false
        }
    }

    impl Place {
        const fn matches(&self, field: &RustField) -> bool {
            match *self {
                Self::Whole { offset, size } => offset == field.offset && size == field.size,
                Self::Byte { skip, offset, size } => offset == field.offset + skip && size == 1,
                Self::Bitfield { skip, unit, mask, image } => {
                    let (start, length) = (field.offset + skip, unit as usize / 8);
                    let unused = if cfg!(target_endian = "big") { 32 - unit } else { 0 };
                    let bytes = (mask << unused).to_ne_bytes();
                    let mut at = 0;
                    while at < image.len() {
                        let is_inside = at >= start && at < start + length;
                        if image[at] != if is_inside { bytes[at - start] } else { 0 } {
                            return false;
                        }
                        at += 1;
                    }
                    skip + length <= field.size
                }
            }
        }
    }
}
