//! Zeros in the padding of every struct that C is given. Drivers hash, compare and store whole
//! structs, and Rust leaves padding undefined whenever it copies one.

/// A value that C can be given. [`c_structs!`] implements it for a struct.
pub(crate) trait CValue: Sized {
    /// Copies the value but for its padding. The default suits a type that has none.
    ///
    /// # Safety
    /// `place` is aligned and writable, and does not overlap `self`.
    #[inline]
    unsafe fn copy_fields(&self, place: *mut Self) {
        // SAFETY: the caller gives an aligned, writable place apart from `self`.
        unsafe { place.copy_from_nonoverlapping(self, 1) }
    }

    /// Stores the value, with zeros in its padding.
    ///
    /// # Safety
    /// `place` is aligned and writable.
    #[inline]
    unsafe fn store(self, place: *mut Self) {
        // SAFETY: the caller gives an aligned, writable place, and `self` was moved out of any.
        unsafe {
            place.write_bytes(0, 1);
            self.copy_fields(place);
        }
    }

    /// Sets the padding to zero where the value lies.
    #[inline]
    fn clear_padding(&mut self) {
        let place = core::ptr::from_mut(self);
        // SAFETY: a reference is readable and writable, and the value is put back at once.
        unsafe { place.read().store(place) }
    }
}

/// Implements [`CValue`] for structs, from the names of their fields. A list that misses a field
/// does not compile. The C library also compares their layout with the C compiler's.
#[cfg(not(in_mesa))]
macro_rules! c_structs {
    ($($name:ty { $($field:ident),* $(,)? })*) => {$(
        $crate::util::mirror::mirrors! { $name { $($field),* } }

        impl $crate::util::padding::CValue for $name {
            #[inline]
            unsafe fn copy_fields(&self, place: *mut Self) {
                let Self { $($field),* } = self;
                // SAFETY: each field of a writable struct is aligned and writable.
                unsafe { $($crate::util::padding::CValue::copy_fields($field, &raw mut (*place).$field);)* }
            }
        }
    )*};
}
#[cfg(not(in_mesa))]
pub(crate) use c_structs;

macro_rules! without_padding {
    ($($name:ty),*) => { $(impl $crate::util::padding::CValue for $name {})* };
}
pub(crate) use without_padding;

without_padding!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, super::NamePtr<'_>);

impl<T> CValue for *const T {}
impl<T> CValue for *mut T {}
impl<T> CValue for core::sync::atomic::AtomicPtr<T> {}

impl<T: CValue, const N: usize> CValue for [T; N] {
    #[inline]
    unsafe fn copy_fields(&self, place: *mut Self) {
        for (index, item) in self.iter().enumerate() {
            // SAFETY: the array at `place` is as long as this one.
            unsafe { item.copy_fields(place.cast::<T>().add(index)) }
        }
    }
}
