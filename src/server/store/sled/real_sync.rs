//! Making sled's syncs real.
//!
//! On Linux sled follows each write with `sync_file_range`, and then counts it as stable: it names it in later writes,
//! and writes over what it replaced. But that call flushes neither the file's length nor the disk's cache. The linker
//! gives sled our function in place of the C library's, which, unlike a `[patch]`, also reaches those who install the
//! packaged crate. It reaches the rest of a program too, so until a store is opened it only calls the C library's.

#![expect(unsafe_code, reason = "nothing else changes how sled syncs")]

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

type SyncFileRange = extern "C" fn(c_int, i64, i64, c_uint) -> c_int;

const RTLD_NEXT: *mut c_void = -1_isize as _;

static HAS_STORE: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    safe fn fdatasync(file: c_int) -> c_int;
    fn dlsym(handle: *mut c_void, name: *const c_char) -> Option<SyncFileRange>;
}

pub fn turn_on() {
    HAS_STORE.store(true, Ordering::SeqCst);
}

// SAFETY: it has the signature of the function that it replaces, and does at least what that one does.
#[unsafe(no_mangle)]
extern "C" fn sync_file_range(file: c_int, offset: i64, bytes: i64, flags: c_uint) -> c_int {
    if HAS_STORE.load(Ordering::SeqCst) {
        return fdatasync(file);
    }
    // SAFETY: the name ends in a zero, and is that of a function with this signature. A static build finds none.
    match unsafe { dlsym(RTLD_NEXT, c"sync_file_range".as_ptr()) } {
        Some(original) => original(file, offset, bytes, flags),
        None => fdatasync(file),
    }
}
