//! The part of `std::sync::Mutex` that the library uses, for the C library, which has no `std`.

use core::cell::UnsafeCell;
use core::ops::{Deref, DerefMut};

use super::family::Lock;

pub(crate) struct Mutex<T> {
    lock: Lock,
    value: UnsafeCell<T>,
}

// SAFETY: `value` is reached only through a guard, and there is one guard at a time.
unsafe impl<T: Send> Sync for Mutex<T> {}

pub(crate) struct Guard<'m, T>(&'m Mutex<T>);

/// Stands for `std::sync::PoisonError`. A panic aborts here, so no lock is ever poisoned.
pub(crate) struct Poisoned<G>(core::convert::Infallible, core::marker::PhantomData<G>);

impl<G> Poisoned<G> {
    pub(crate) fn into_inner(self) -> G {
        match self.0 {}
    }
}

impl<T> Mutex<T> {
    /// Only for a `static`: the system's lock must not move.
    pub(crate) const fn new(value: T) -> Self {
        Self { lock: Lock::new(), value: UnsafeCell::new(value) }
    }

    /// Fails if the lock is held, and may fail if it has never been taken.
    pub(crate) fn try_lock(&self) -> Result<Guard<'_, T>, ()> {
        if self.lock.try_acquire() { Ok(Guard(self)) } else { Err(()) }
    }

    pub(crate) fn lock(&self) -> Result<Guard<'_, T>, Poisoned<Guard<'_, T>>> {
        // SAFETY: every mutex is in a `static`, so it never moves.
        unsafe { self.lock.acquire() };
        Ok(Guard(self))
    }
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: this guard holds the lock.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: this guard holds the lock, and is borrowed exclusively.
        unsafe { &mut *self.0.value.get() }
    }
}

impl<T> Drop for Guard<'_, T> {
    fn drop(&mut self) {
        // SAFETY: this thread took the lock when it made the guard.
        unsafe { self.0.lock.release() };
    }
}
