//! Any bytes as a command file.

#![no_main]

use checkers_batch::Error;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut output = Vec::new();
    let found = match checkers_batch::run(bytes, &mut output) {
        Ok(summary) => summary.warnings,
        Err(error) => {
            assert!(output.is_empty(), "a refused script wrote output");
            let Error::Script(found) = error else { return };
            assert!(found.iter().any(|one| one.is_error()), "a script was refused without an error");
            found
        }
    };
    for one in found.iter() {
        let message = one.to_string();
        assert!(one.line() >= 1 && one.column() >= 1, "{message}");
        assert!(!message.contains(|character: char| character.is_control() && character != '\t'), "{message:?}");
    }
});
