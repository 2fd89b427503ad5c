//! `gen`.

use insta::assert_snapshot;

use crate::folder::{Folder, assert_contains, json_lines};

#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let folder = Folder::new();
    assert_snapshot!(folder.run("gen --seed 7 --moves 12 --levels 2 --invalid 30").fine());
    let long = folder.run("gen --seed 7 --moves 50000 --levels 50").fine();
    let fnv = long
        .bytes()
        .fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    assert_eq!(
        (long.len(), fnv),
        (1_071_755, 5_346_175_523_709_005_190),
        "users keep seeds, so the generator must not change"
    );
}

#[test]
fn a_script_is_strict_and_holds_what_was_asked_for() {
    for (invalid, expected) in [(0, 0..=0), (20, 900..=1100), (100, 5000..=5000)] {
        let script = Folder::new().run(&format!("gen --seed 1 --moves 5000 --levels 12 --invalid {invalid}")).fine();
        let records = json_lines(&Folder::with_script(&script).run("explain --strict --json").fine());
        let count = |field: &str, value: serde_json::Value| records.iter().filter(|it| it[field] == value).count();
        assert_eq!(count("command", "move".into()), 5000);
        assert!(expected.contains(&count("valid", false.into())), "{invalid}%");
        assert!(count("level", 12.into()) > 0 && count("level", 13.into()) == 0);
        assert_eq!(count("crowned", true.into()) > 0, invalid < 100);
    }
}

#[test]
fn without_a_seed_it_names_the_one_it_picked() {
    let first = Folder::new().run("gen");
    let seed = first.stderr.trim().strip_prefix("using ").unwrap();
    assert_eq!(Folder::new().run(&format!("gen {seed}")).fine(), first.stdout);
}

#[test]
fn numbers_out_of_range_are_refused() {
    for (args, range) in [("--levels 51", "1 to 50"), ("--levels 0", "1 to 50"), ("--invalid 101", "0 to 100")] {
        assert_contains(&Folder::new().run(&format!("gen {args}")).refused(), range);
    }
}

#[cfg(unix)]
#[test]
fn it_streams_and_ends_quietly_with_its_reader() {
    assert_eq!(Folder::new().shell("$BIN gen --seed 1 --moves 999999999999 | head -n 1").fine(), "load 1\n");
}

#[test]
fn under_other_rules_it_writes_paths_and_breaks_each_further_rule() {
    let script = Folder::new().run("gen --seed 1 --moves 20000 --levels 12 --rules english").fine();
    assert!(!script.contains("rules"));
    let records = json_lines(&Folder::with_script(format!("rules english\n{script}")).run("explain --json").fine());
    let count = |field: &str, value: serde_json::Value| records.iter().filter(|it| it[field] == value).count();
    assert!((3800..=4200).contains(&count("valid", false.into())));
    for reason in ["capture-required", "jump-unfinished", "step-in-path", "already-jumped", "crowning-ends-move"] {
        assert!(count("reason", reason.into()) > 0, "{reason}");
    }
}
