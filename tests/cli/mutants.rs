//! The suites catch every one-token change of a right C program, but for those that a list of survivors explains.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::sync::Mutex;

use rayon::prelude::*;

use crate::folder::Folder;

const SOLUTION: &str = include_str!("../mutants/solution.c");
const LIMITS: &str = include_str!("../mutants/limits.c");
const SURVIVORS: &str = include_str!("../mutants/survivors.txt");

const GAME: &str = include_str!("../mutants/console.c");
const GAME_SURVIVORS: &str = include_str!("../mutants/console-survivors.txt");
/// The game's lines from here on are left as they are.
const END_OF_RULES: &str = "/* The rest is";

/// Each token, and what it is changed to.
const CHANGES: &[(&str, &[&str])] = &[
    ("<", &["<=", ">", "!="]),
    (">", &[">=", "<"]),
    (">=", &[">", "<="]),
    ("==", &["!=", "<=", ">="]),
    ("!=", &["==", "<", ">"]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("!", &[""]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("/", &["%"]),
    ("++", &["--"]),
    ("x", &["y"]),
    ("y", &["x"]),
    ("x1", &["x2", "y1"]),
    ("y1", &["y2", "x1"]),
    ("x2", &["x1", "y2"]),
    ("y2", &["y1", "x2"]),
    ("dx", &["dy"]),
    ("dy", &["dx"]),
    ("level", &["0"]),
    ("levels", &["1", "50"]),
    ("RED", &["BLACK"]),
    ("BLACK", &["RED"]),
    ("NOBODY", &["RED", "BLACK"]),
    ("PAWN", &["KING"]),
    ("KING", &["PAWN"]),
    ("valid", &["invalid"]),
    ("invalid", &["valid"]),
    ("long", &["short", "char"]),
    ("return", &[""]),
    ("continue", &["break", ""]),
    ("break", &["continue"]),
    ("4096", &["256", "1024"]),
    ("\"a\"", &["\"w\""]),
];

fn tokens(mut line: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    while let Some(first) = line.chars().next() {
        let length = match first {
            '"' => line[1..].find('"').unwrap() + 2,
            _ if is_word(first) => line.find(|c| !is_word(c)).unwrap_or(line.len()),
            _ => {
                1 + usize::from(
                    ["<=", ">=", "==", "!=", "&&", "||", "++", "--"].iter().any(|pair| line.starts_with(pair)),
                )
            }
        };
        let (token, rest) = line.split_at(length);
        tokens.push(token);
        line = rest;
    }
    tokens
}

fn changes(token: &str) -> Vec<String> {
    match (CHANGES.iter().find(|(old, _)| *old == token), token.parse::<i32>()) {
        (Some((_, new)), _) => new.iter().map(ToString::to_string).collect(),
        (_, Ok(number)) => vec![(number - 1).to_string(), (number + 1).to_string()],
        _ => Vec::new(),
    }
}

/// Each mutant's name, which is its changed line with the number of that, and its source.
fn mutants(solution: &str, replacements: impl Fn(&str) -> Vec<String>) -> Vec<(String, String)> {
    let lines: Vec<_> = solution.lines().collect();
    let mut mutants = Vec::new();
    for (index, line) in lines
        .iter()
        .take_while(|line| !line.starts_with(END_OF_RULES))
        .enumerate()
        .filter(|(_, line)| !line.starts_with(['/', '#']))
    {
        let tokens = tokens(line);
        for (at, token) in tokens.iter().enumerate() {
            for new in replacements(token) {
                let changed = [&tokens[..at], &[new.as_str()], &tokens[at + 1..]].concat().concat();
                let source = [&lines[..index], &[changed.as_str()], &lines[index + 1..]].concat().join("\n");
                mutants.push((format!("{}: {}", index + 1, changed.trim()), source));
            }
        }
    }
    mutants
}

struct Case {
    script: String,
    /// One for each reading of the totals.
    outputs: Vec<String>,
}

fn without_spacing(output: &str) -> String {
    output.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

fn read_cases(suite: &Path) -> Vec<Case> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let scripts = entries(suite).flat_map(|group| entries(&group)).filter(|path| path.extension().unwrap() == "dat");
    let mut cases: Vec<_> = scripts
        .map(|path| {
            let outputs =
                ["out", "alt"].into_iter().filter_map(|end| fs::read_to_string(path.with_extension(end)).ok());
            Case {
                outputs: outputs.map(|output| without_spacing(&output)).collect(),
                script: fs::read_to_string(&path).unwrap(),
            }
        })
        .collect();
    cases.sort_by_key(|case| case.script.len());
    cases
}

fn passes(folder: &Folder, case: &Case) -> bool {
    const EARLIER: &str = "earlier output\n";
    fs::write(folder.path("checkers_in.dat"), &case.script).unwrap();
    fs::write(folder.path("checkers_out.dat"), EARLIER).unwrap();
    let mut run = std::process::Command::new(folder.path("mutant"));
    let status = run.current_dir(folder.path("")).stderr(Stdio::null()).status().unwrap();
    let output = fs::read_to_string(folder.path("checkers_out.dat")).unwrap_or_default();
    status.code().is_some()
        && output.strip_prefix(EARLIER).is_some_and(|new| case.outputs.contains(&without_spacing(new)))
}

#[test]
#[ignore = "takes a minute or two, and needs a C compiler"]
fn every_surviving_mutant_is_explained() {
    let home = Folder::new().with("limits.c", LIMITS);
    let _ = home.run("suite cases").fine();
    let _ = home.shell("cc -c limits.c").fine();
    let cases = read_cases(&home.path("cases"));
    // A case that has killed one mutant is likely to kill the next, and so comes first.
    let order = Mutex::new((0..cases.len()).collect::<Vec<_>>());
    let survives = |source: &str| {
        let folder = Folder::new().with("mutant.c", source);
        let built = folder
            .command("cc")
            .args(["-O0", "-w", "-pipe", "-omutant", "mutant.c"])
            .arg(home.path("limits.o"))
            .output();
        built.unwrap().status.success().then_some(())?;
        let so_far = order.lock().unwrap().clone();
        let killer = so_far.into_iter().find(|index| !passes(&folder, &cases[*index]));
        order.lock().unwrap().sort_by_key(|index| Some(*index) != killer);
        Some(killer.is_none())
    };
    assert_eq!(survives(SOLUTION), Some(true), "the solution itself must pass");

    let mutants = mutants(SOLUTION, changes);
    let compiled: Vec<_> =
        mutants.par_iter().filter_map(|(name, source)| Some((name.as_str(), survives(source)?))).collect();
    let found: BTreeSet<_> = compiled.iter().filter_map(|(name, survived)| survived.then_some(*name)).collect();
    println!("{} of {} mutants survive", found.len(), compiled.len());
    assert!(compiled.len() > 500);

    assert_explained(&found, SURVIVORS);
}

#[test]
#[ignore = "takes some minutes, and needs a C compiler"]
fn every_surviving_mutant_of_a_console_game_is_explained() {
    let exit_code = |source: &str| {
        let folder = Folder::new().with("mutant.c", source);
        folder.shell("cc -O0 -w -pipe -omutant mutant.c").code.filter(|code| *code == 0)?;
        folder.run("test --protocol console --timeout 0.5 --jobs 1 -- ./mutant").code
    };
    assert_eq!(exit_code(GAME), Some(0), "the game itself must pass");
    // Each takes a second or two, so a token gets only its first change, and coordinates are not exchanged.
    let first_change =
        |token: &str| changes(token).into_iter().take(usize::from(!token.starts_with(['x', 'y', 'd']))).collect();
    let mutants = mutants(GAME, first_change);
    let compiled: Vec<_> =
        mutants.par_iter().filter_map(|(name, source)| Some((name.as_str(), exit_code(source)?))).collect();
    let with = |wanted| compiled.iter().filter(|(_, code)| *code == wanted).map(|(name, _)| *name).collect::<Vec<_>>();
    let (found, unjudged): (BTreeSet<_>, _) = (with(0).into_iter().collect(), with(2));
    println!("of {} mutants, {} survive and {} get no verdict", compiled.len(), found.len(), unjudged.len());
    assert!(compiled.len() > 100);
    // These show no starting board or play no move. If there are more, the tester has become worse at following a game.
    assert!(unjudged.len() <= 63, "these get no verdict:\n{}", unjudged.join("\n"));
    assert_explained(&found, GAME_SURVIVORS);
}

fn assert_explained(found: &BTreeSet<&str>, survivors: &str) {
    assert!(survivors.split("\n\n").all(|paragraph| paragraph.starts_with("# ")), "each paragraph needs a reason");
    let listed: BTreeSet<_> = survivors.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let lines = |names: Vec<&&str>| names.into_iter().fold(String::new(), |text, name| text + "\n" + name);
    assert!(found.is_subset(&listed), "these survive unexplained:{}", lines(found.difference(&listed).collect()));
    assert!(listed.is_subset(found), "these no longer survive:{}", lines(listed.difference(found).collect()));
}
