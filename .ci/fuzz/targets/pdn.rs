//! Any bytes as a PDN file.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| checkers_batch::fuzzing::pdn(bytes));
