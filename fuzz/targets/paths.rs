//! Any text as a saved path.

#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| {
    drop(whiprate_check::verify_json(line));
});
