//! The long, coverage-guided run. `scripts/fuzz.sh` builds it.
#![no_main]

mod promises;

libfuzzer_sys::fuzz_target!(|file: &[u8]| promises::hold_for(file));
