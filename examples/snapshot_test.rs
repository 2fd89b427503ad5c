//! A snapshot test over a folder of scripts: `cargo test --example snapshot_test`, then `cargo insta review`.

#[cfg_attr(test, test)]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    for entry in std::fs::read_dir("examples/scripts")? {
        let (script, mut output) = (entry?.path(), Vec::new());
        checkers_batch::run(std::fs::File::open(&script)?, &mut output)?;
        let name = script.file_stem().unwrap_or_default().to_string_lossy();
        insta::assert_snapshot!(&*name, String::from_utf8(output)?);
    }
    Ok(())
}
