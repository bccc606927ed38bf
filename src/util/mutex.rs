//! A lock: the standard library's in a Rust program, and the system's in the C library.

#[cfg(not(c_library))]
pub(crate) use std::sync::Mutex;

#[cfg(c_library)]
pub(crate) use posix::Mutex;

#[cfg(c_library)]
mod posix {
    use core::cell::UnsafeCell;
    use core::ops::{Deref, DerefMut};
    use core::ptr::null;
    use core::sync::atomic::AtomicU8;
    use core::sync::atomic::Ordering::{Acquire, Release};

    use crate::util::sys;

    const NEW: u8 = 0;
    const STARTING: u8 = 1;
    const READY: u8 = 2;

    /// Set up on first use, since `PTHREAD_MUTEX_INITIALIZER` differs between systems.
    pub(crate) struct Mutex<T> {
        state: AtomicU8,
        lock: UnsafeCell<sys::PthreadMutex>,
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
        /// Only for a `static`: a POSIX mutex must not move.
        pub(crate) const fn new(value: T) -> Self {
            let lock = UnsafeCell::new(sys::PthreadMutex([0; 16]));
            Self { state: AtomicU8::new(NEW), lock, value: UnsafeCell::new(value) }
        }

        /// Fails if the lock is held, or has never been taken.
        pub(crate) fn try_lock(&self) -> Result<Guard<'_, T>, ()> {
            // SAFETY: the mutex is tried only once it is set up.
            let is_taken = self.state.load(Acquire) == READY
                && unsafe { sys::pthread_mutex_trylock(self.lock.get()) } == 0;
            if is_taken { Ok(Guard(self)) } else { Err(()) }
        }

        pub(crate) fn lock(&self) -> Result<Guard<'_, T>, Poisoned<Guard<'_, T>>> {
            while self.state.load(Acquire) != READY {
                if self.state.compare_exchange(NEW, STARTING, Acquire, Acquire).is_ok() {
                    // SAFETY: only the thread that left `NEW` gets here, and nobody has the lock yet.
                    unsafe { sys::pthread_mutex_init(self.lock.get(), null()) };
                    self.state.store(READY, Release);
                }
                core::hint::spin_loop();
            }
            // SAFETY: the mutex is set up, and stays where it is.
            unsafe { sys::pthread_mutex_lock(self.lock.get()) };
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
            unsafe { sys::pthread_mutex_unlock(self.0.lock.get()) };
        }
    }
}
