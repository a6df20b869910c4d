//! Memory that has been freed. The GNU C library keeps it in an arena for the thread that had it, so two
//! large jobs, one after the other, could take the sum of their memory.

#![allow(unsafe_code)]

/// Under `ulimit -v`, memory that an arena has once had counts for good. So all threads then share one.
pub(super) fn fit_address_space() {
    #[cfg(target_env = "gnu")]
    {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: `limit` is there to be written.
        unsafe { libc::getrlimit(libc::RLIMIT_AS, &raw mut limit) };
        if limit.rlim_cur != libc::RLIM_INFINITY {
            // SAFETY: it only sets a parameter of the allocator.
            unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
        }
    }
}

/// Returns the pages that are no longer in use to the system.
pub fn give_memory_back() {
    #[cfg(target_env = "gnu")]
    // SAFETY: any thread may call it at any time.
    unsafe {
        libc::malloc_trim(0)
    };
}
