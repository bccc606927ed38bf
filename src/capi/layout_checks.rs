//! Sizes that C relies on. Meson's build compares whole structs with C's, in `util::mirror`.

const _: () = assert!(size_of::<super::c_types::TypePtr>() == size_of::<usize>());
#[cfg(standalone)]
const _: () = assert!(size_of::<super::nir::ConstValue>() == size_of::<u64>());
