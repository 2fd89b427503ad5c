//! `test`, `grade` and `fuzz` on real programs.

mod measure;
#[path = "../tests/student/quirk.rs"]
mod quirk;

use std::fs;
use std::io;
use std::path::Path;
use std::time::Instant;

use measure::{BINARY, build_baseline, command, medians, output};
use quirk::Quirk;

/// Each part of the right game, with what the wrong one has instead.
const MISTAKES: [(&str, &str); 3] = [
    ("!move.matches(\"[1-8][a-h]-[1-8][a-h]\") || ", ""),
    ("toUpperCase(opponent())", "toUpperCase(turn)"),
    ("while (canAnyGo(1) || canAnyGo(2))", "while (canAnyGo(1))"),
];

fn main() -> io::Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    build_baseline(folder)?;
    suites(folder)?;
    many_cases(folder)?;
    fuzz(folder)
}

fn source(name: &str) -> String {
    format!("{}/benches/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn suites(folder: &Path) -> io::Result<()> {
    let mut wrong = fs::read_to_string(source("console/Checkers.java"))?.replace("Checkers", "Wrong");
    for (right, mistake) in MISTAKES {
        wrong = wrong.contains(right).then(|| wrong.replace(right, mistake)).ok_or(io::Error::other(right))?;
    }
    fs::write(folder.join("Wrong.java"), wrong)?;
    let sources = [source("Baseline.java"), source("console/Checkers.java"), "Wrong.java".to_owned()];
    output(command(folder, "javac", &["-d", "."]).args(sources))?;
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mutants/console.c");
    output(&mut command(folder, "cc", &[game, "-o", "game"]))?;
    for (name, protocol, program) in [
        ("C++", "file", &["./baseline"][..]),
        ("Python", "file", &["python3", &source("baseline.py")]),
        ("Java", "file", &["java", "-cp", ".", "Baseline"]),
        ("a right game with kings in C", "console", &["./game"]),
        ("a right game with kings in Java", "console", &["java", "-cp", ".", "Checkers"]),
        ("the same from its source, with the build", "console", &[&source("console/Checkers.java")]),
    ] {
        let test = |options: &[&str]| command(folder, BINARY, &[&["test"], options, &["--"], program].concat());
        let [found, told] = medians([test(&[]), test(&["--protocol", protocol])], 3, || ())?.map(|it| it.as_secs_f64());
        println!("the suite on {name}: {found:.2} s, {:.2} times as long as with --protocol", found / told);
    }
    let start = Instant::now();
    let run = command(folder, BINARY, &["test", "--", "java", "-cp", ".", "Wrong"]).output()?;
    if run.status.code() != Some(1) {
        return Err(io::Error::other(format!("the wrong game: {}", String::from_utf8_lossy(&run.stdout))));
    }
    println!("the suite on a game with three mistakes in Java: {:.2} s", start.elapsed().as_secs_f64());
    Ok(())
}

/// Each case is a group of its own, which is the most work for the sheet.
fn many_cases(folder: &Path) -> io::Result<()> {
    fs::create_dir(folder.join("ann"))?;
    fs::copy(folder.join("baseline"), folder.join("ann/a.out"))?;
    let grade = |count: usize| {
        let cases = format!("cases-{count}");
        fs::create_dir(folder.join(&cases))?;
        (0..count)
            .try_for_each(|case| fs::write(folder.join(format!("{cases}/{case}.dat")), "load 1\nprint 1\nquit\n"))?;
        io::Result::Ok(command(
            folder,
            BINARY,
            &["grade", "ann", "--cases", &cases, "--out", &format!("marks-{count}"), "--", "./a.out"],
        ))
    };
    let [few, many] = medians([grade(400)?, grade(4000)?], 3, || ())?.map(|time| time.as_secs_f64());
    println!("grade on 4,000 cases: {many:.2} s, {:.1} times as long as on 400", many / few);
    Ok(())
}

fn fuzz(folder: &Path) -> io::Result<()> {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/student/main.rs");
    output(&mut command(folder, "rustc", &["--edition=2024", "-O", source, "-o", "student"]))?;
    let mut results = Vec::new();
    for quirk in [Quirk::RULE_MISTAKES, Quirk::OTHER_MISTAKES, Quirk::RARE_MISTAKES].concat() {
        let name = format!("{quirk:?}");
        let start = Instant::now();
        let saved = format!("{name}.dat");
        let run =
            command(folder, BINARY, &["fuzz", "--seed", "1", "--save", &saved, "--", "./student", &name]).output()?;
        let seconds = start.elapsed().as_secs_f64();
        if run.status.code() != Some(1) {
            return Err(io::Error::other(format!("fuzz did not catch {name}")));
        }
        results.push((fs::read_to_string(folder.join(saved))?.matches("move").count(), seconds, name));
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
