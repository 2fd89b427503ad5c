//! `test`, `grade` and `fuzz` on real programs.

mod measure;
#[path = "../tests/student/quirk.rs"]
#[expect(dead_code, reason = "only the wrong programs are fuzzed")]
mod quirk;

use std::fs;
use std::io;
use std::path::Path;
use std::time::Instant;

use measure::{BINARY, build_baseline, command, medians, output};
use quirk::Quirk;

const CLASS_SIZE: usize = 75;

fn main() -> io::Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let baseline = build_baseline(folder)?;
    let [suite] = medians([command(folder, BINARY, &["test", "--", "./baseline"])], 5, || ())?;
    println!("the suite on the baseline: {:.2} s", suite.as_secs_f64());

    let mut grade = command(folder, BINARY, &["grade", "--out", "marks"]);
    for student in 1..=CLASS_SIZE {
        let submission = folder.join(format!("student-{student}"));
        fs::create_dir(&submission)?;
        fs::copy(&baseline, submission.join("a.out"))?;
        grade.arg(submission);
    }
    grade.args(["--", "./a.out"]);
    let [class] = medians([grade], 1, || ())?;
    println!("{CLASS_SIZE} built submissions: {:.1} s", class.as_secs_f64());
    fuzz(folder)
}

fn fuzz(folder: &Path) -> io::Result<()> {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/student/main.rs");
    output(&mut command(folder, "rustc", &["--edition=2024", "-O", source, "-o", "student"]))?;
    let mut results = Vec::new();
    for quirk in [Quirk::RULE_MISTAKES, Quirk::OTHER_MISTAKES, Quirk::RARE_MISTAKES].concat() {
        let name = format!("{quirk:?}");
        let start = Instant::now();
        let run = command(folder, BINARY, &["fuzz", "--seed", "1", "--save", "bug.dat", "--", "./student", &name])
            .output()?;
        let seconds = start.elapsed().as_secs_f64();
        if run.status.code() != Some(1) {
            return Err(io::Error::other(format!("fuzz did not catch {name}")));
        }
        results.push((fs::read_to_string(folder.join("bug.dat"))?.matches("move").count(), seconds, name));
    }
    println!("fuzz caught {} wrong programs", results.len());
    results.sort_by_key(|(moves, ..)| *moves);
    let longest: Vec<_> = results.iter().rev().take(3).map(|(moves, _, name)| format!("{moves} ({name})")).collect();
    println!("  moves saved: median {}, longest {}", results[results.len() / 2].0, longest.join(", "));
    results.sort_by(|one, other| one.1.total_cmp(&other.1));
    let (median, (_, slowest, name)) = (results[results.len() / 2].1, &results[results.len() - 1]);
    println!("  time: median {median:.2} s, slowest {slowest:.2} s ({name})");
    Ok(())
}
