//! `perft`, against published counts.

use std::fs;

use crate::folder::{Folder, assert_contains, fixture};

/// Checks each count in `fixtures/pdn/perft.tsv` that is at most `most`, and says how many there were.
fn check_published_counts(most: u64) -> usize {
    let folder = Folder::new();
    let mut checked = 0;
    for row in fs::read_to_string(fixture("pdn/perft.tsv")).unwrap().lines().skip(1) {
        let (fen, counts) = row.split_once('\t').unwrap();
        for (depth, count) in (1..).zip(counts.split(' ')).filter(|(_, count)| count.parse::<u64>().unwrap() <= most) {
            let printed = folder.run(&format!("perft {depth} --fen {fen} --jobs 2")).fine();
            assert_eq!(printed, format!("{count}\n"), "{fen} at depth {depth}");
            checked += 1;
        }
    }
    checked
}

#[test]
fn the_small_published_counts_hold() {
    assert_eq!(check_published_counts(4_000_000), 33);
}

#[test]
#[ignore = "takes a minute, in a release build"]
fn every_published_count_holds() {
    assert_eq!(check_published_counts(u64::MAX), 38);
}

#[test]
fn the_default_is_english_from_the_start() {
    assert_eq!(Folder::new().run("perft 8").fine(), "845931\n");
}

#[test]
fn divide_lists_each_path_and_ends_with_the_total() {
    let divide = |args: &str| Folder::new().run(&format!("perft --divide {args}")).fine();
    assert_eq!(divide("2"), "9-13 7\n9-14 7\n10-14 7\n10-15 7\n11-15 7\n11-16 7\n12-16 7\n49\n");
    assert_eq!(divide("2 --fen B:W10,11,18,19,32:BK7"), "7x14x23x16x7 2\n7x16x23x14x7 2\n4\n");
    assert_eq!(divide("3 --fen W:W:B5"), "0\n");
    assert_eq!(divide("0"), "1\n");
}

#[test]
fn each_rule_set_has_its_own_moves() {
    let divide = |rules| Folder::new().run(&format!("perft 1 --divide --fen B:W6,15:B1 --rules {rules}")).fine();
    assert_eq!(divide("single-jump"), "1-5 1\n1x10 1\n2\n");
    assert_eq!(divide("casual"), "1-5 1\n1x10 1\n1x10x19 1\n3\n");
    assert_eq!(divide("english"), "1x10x19 1\n1\n");
    // The piece that reaches the far row can move on only as a king.
    let count = |rules| Folder::new().run(&format!("perft 3 --fen B:W12:B28 --rules {rules}")).fine();
    assert_eq!(["english", "kingless"].map(count), ["2\n", "0\n"]);
}

#[test]
fn bad_arguments_are_refused_with_the_cause() {
    for (args, cause) in [
        ("21", "from 0 to 20"),
        ("-1", "from 0 to 20"),
        ("99999999999999999999", "from 0 to 20"),
        ("3 --fen B:W33:B1", "item 1 of W's list"),
        ("3 --rules russian", "english"),
        ("3 --jobs 0", "1..=256"),
    ] {
        assert_contains(&Folder::new().run(&format!("perft {args}")).refused(), cause);
    }
}
