//! This test program depends on the crate with its default features, and opens no store itself.

/// A server's own syncs are traced in `tests/system/test_disk.py`.
#[cfg(target_os = "linux")]
#[test]
#[expect(unsafe_code, reason = "the call under test has no safe wrapper")]
fn a_program_that_only_plays_keeps_the_c_librarys_sync_file_range() {
    unsafe extern "C" {
        safe fn sync_file_range(file: i32, offset: i64, bytes: i64, flags: u32) -> i32;
    }
    assert_eq!(obousan_mekuri::Rules::default().name(), "obousan");
    let file = tempfile::tempfile().unwrap();
    let sync = |flags| sync_file_range(std::os::fd::AsRawFd::as_raw_fd(&file), 0, 0, flags);
    // Only the real call looks at its flags, and refuses unknown ones.
    assert_eq!((sync(7), sync(0xFF)), (0, -1));
}
