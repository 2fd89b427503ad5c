//! The marks and the mistakes of the test programs on the built-in suite.

use std::collections::BTreeMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::folder::{Folder, assert_contains};
use crate::student::Quirk;

#[derive(Debug)]
struct Marked {
    score: f64,
    /// Without the number that tells two of a kind apart.
    codes: Vec<String>,
    starts: usize,
    feedback: String,
}

/// Marks a class with a student for each list of quirks.
fn mark(class: &[Vec<Quirk>], options: &str) -> Vec<Marked> {
    let mut folder = Folder::new().with_student();
    for (number, quirks) in class.iter().enumerate() {
        let mut script = format!(
            "echo >> '{}'\nexec '{}'",
            folder.path(&format!("starts-{number}")).display(),
            folder.path("student").display()
        );
        script.extend(quirks.iter().map(|quirk| format!(" {quirk:?}")));
        folder = folder.with(&format!("class/s{number}/run.sh"), script);
    }
    let _ = folder.shell(&format!("$BIN grade class/* --timeout 60 {options} --out marks -- sh run.sh")).fine();
    let rows =
        csv::Reader::from_path(folder.path("marks/grades.csv")).unwrap().into_deserialize::<BTreeMap<String, String>>();
    let scores: BTreeMap<_, _> =
        rows.map(Result::unwrap).map(|row| (row["submission"].clone(), row["score"].clone())).collect();
    let marked = |number| {
        let feedback = folder.read(&format!("marks/s{number}/feedback.txt"));
        let codes = feedback.lines().filter_map(|line| line.strip_prefix("FAIL ")?.split([':', '/']).next());
        Marked {
            score: scores[&format!("s{number}")].parse().unwrap(),
            codes: codes.map(str::to_owned).collect(),
            starts: folder.read(&format!("starts-{number}")).len(),
            feedback,
        }
    };
    (0..class.len()).map(marked).collect()
}

fn mark_each(quirks: &[Quirk]) -> Vec<Marked> {
    mark(&quirks.iter().map(|quirk| vec![*quirk]).collect::<Vec<_>>(), "")
}

#[test]
fn a_slip_of_convention_is_named_once_and_costs_one_point() {
    let slips = [
        (Quirk::LevelsFromZero, "levels-from-zero"),
        (Quirk::SquaresFromZero, "squares-from-zero"),
        (Quirk::PrintsUpsideDown, "prints-flipped"),
        (Quirk::PrintsMirrored, "prints-flipped"),
        (Quirk::SwapsXAndY, "reads-flipped"),
        (Quirk::BlackStarts, "wrong-side-starts"),
        (Quirk::OtherCellNames, "other-cell-names"),
        (Quirk::WritesToStdout, "writes-standard-output"),
    ];
    for ((quirk, code), marked) in slips.into_iter().zip(mark_each(&slips.map(|(quirk, _)| quirk))) {
        assert_eq!((marked.score.to_string(), marked.codes), ("23".to_owned(), vec![code.to_owned()]), "{quirk:?}");
    }
}

#[test]
fn a_mistake_in_disguise_is_named_once_for_what_it_is() {
    let expected = [
        (Quirk::PrintLevelFromZero, "levels-from-zero: your program counts the level of a `print` from 0"),
        (Quirk::MoveLevelFromZero, "levels-from-zero: your program counts the level of a `move` from 0"),
        (Quirk::LastLevelNotSetUp, "last-level-missing"),
        (Quirk::LastLevelRefusesMoves, "last-level-missing"),
        (Quirk::OverwritesAtEachLoad, "overwrites-output"),
        (Quirk::BlankCountsAsBlack, "accepts-empty-square"),
        (Quirk::SplitsAtOneSpace, "misreads-blanks: your program misreads a line with extra blanks\n\n   1  load   "),
        (Quirk::LoadResetsOnlyValid, "Total Valid Moves:   expected"),
    ];
    for ((quirk, words), marked) in expected.into_iter().zip(mark_each(&expected.map(|(quirk, _)| quirk))) {
        assert!(marked.codes.len() == 1 && (22.0..24.0).contains(&marked.score), "{quirk:?}: {}", marked.feedback);
        assert_contains(&marked.feedback, words);
    }
}

#[test]
fn a_slip_in_levels_is_told_from_its_like_and_from_other_slips() {
    let expected = [
        (vec![Quirk::LastLevelRefusesMoves, Quirk::WrapsLevelZero], &["last-level-missing"][..]),
        (vec![Quirk::PrintLevelFromZero, Quirk::BlackStarts], &["levels-from-zero", "wrong-side-starts"]),
        (vec![Quirk::MoveLevelFromZero, Quirk::SwapsXAndY], &["levels-from-zero", "reads-flipped"]),
    ];
    for ((quirks, codes), marked) in expected.iter().zip(mark(&expected.clone().map(|(quirks, _)| quirks), "")) {
        assert_eq!(marked.codes, *codes, "{quirks:?}");
    }
}

#[test]
fn the_rules_are_tested_through_several_slips_at_once() {
    let quirks = [Quirk::LevelsFromZero, Quirk::SquaresFromZero, Quirk::PrintsUpsideDown, Quirk::JumpsEmptySquare];
    let [marked] = mark(&[quirks.to_vec()], "").try_into().unwrap();
    assert_eq!(marked.codes, ["levels-from-zero", "squares-from-zero", "prints-flipped", "accepts-nothing-to-jump"]);
    assert_contains(
        &marked.feedback,
        "nothing-to-jump    0.00  0 of 12 passed: 12 failed by accepts-nothing-to-jump\n",
    );
}

#[test]
fn a_slip_does_not_also_cost_the_cases_that_were_added_to_a_suite() {
    let folder = Folder::new();
    let _ = folder
        .shell("$BIN suite cases && mkdir cases/secret && $BIN gen --seed 1 --levels 3 > cases/secret/a.dat")
        .fine();
    let class = [Quirk::Overwrites, Quirk::PrintsUpsideDown, Quirk::JumpsEmptySquare, Quirk::LastLevelNotSetUp]
        .map(|quirk| vec![quirk]);
    let marked = mark(&class, &format!("--cases '{}'", folder.path("cases").display()));
    let secret =
        |it: &Marked| it.feedback.lines().find_map(|line| line.strip_prefix("secret")).unwrap().trim()[..4].to_owned();
    assert_eq!(marked.iter().map(secret).collect::<Vec<_>>(), ["1.00", "1.00", "0.00", "0.00"]);
}

#[test]
fn doing_less_earns_little() {
    let [accepts, refuses] = mark_each(&[Quirk::ChecksOnlyTheEdge, Quirk::RefusesEverything]).try_into().unwrap();
    assert!(accepts.score <= 14.0 && refuses.score <= 6.0, "{} and {}", accepts.score, refuses.score);
    assert_contains(
        &refuses.feedback,
        "occupied           0.00  no case could be tested: 42 blocked by refuses-valid-move\n",
    );
}

#[test]
fn the_most_basic_mistake_is_not_charged_in_every_group_that_it_blocks() {
    for marked in mark_each(&[Quirk::KeepsStartSquare, Quirk::NeverPassesTurn]) {
        assert!((16.0..21.0).contains(&marked.score) && marked.codes.len() == 1, "{}", marked.feedback);
    }
}

#[test]
fn marks_do_not_depend_on_the_number_of_threads() {
    let class = [vec![Quirk::NoCrowningInCorner, Quirk::AllowsRowNine]];
    assert_eq!(mark(&class, "--jobs 1")[0].feedback, mark(&class, "--jobs 5")[0].feedback);
}

#[test]
#[ignore = "takes a minute or two; .ci/run runs it"]
fn every_test_program_gets_a_fair_mark_and_its_mistakes_named_once() {
    for (quirk, marked) in Quirk::RIGHT.iter().zip(mark_each(Quirk::RIGHT)) {
        assert!(marked.score >= 24.0 && marked.starts <= 50, "{quirk:?}: {marked:?}");
    }
    let wrong = [Quirk::RULE_MISTAKES, Quirk::RARE_MISTAKES, Quirk::OTHER_MISTAKES, Quirk::SIZE_MISTAKES].concat();
    let singles = mark_each(&wrong);
    for (quirk, marked) in wrong.iter().zip(&singles) {
        // The table asks 16 for a mistake in the rules and 20 for a slip. All do as well as a slip must.
        assert!((20.0..24.0).contains(&marked.score), "{quirk:?}: {}", marked.feedback);
    }
    let named_once = singles.iter().filter(|marked| marked.codes.len() == 1).count();
    let mut starts: Vec<_> = singles.iter().map(|marked| marked.starts).collect();
    starts.sort_unstable();
    println!("{named_once} of {} get one code; median starts {}", wrong.len(), starts[starts.len() / 2]);
    assert!(100 * named_once >= 95 * wrong.len() && starts[starts.len() / 2] <= 150);

    let sets = sets_of_four(&wrong, &singles);
    let class: Vec<_> = sets.iter().map(|set| set.map(|index| wrong[index]).to_vec()).collect();
    let mut named = 0;
    for ((set, quirks), marked) in sets.iter().zip(&class).zip(mark(&class, "")) {
        let found = set.iter().filter(|index| marked.codes.contains(&singles[**index].codes[0])).count();
        println!("{found} of {quirks:?}: {} {:?}", marked.score, marked.codes);
        named += found;
        assert!(set.iter().all(|index| marked.score <= singles[*index].score), "{quirks:?}: {}", marked.feedback);
    }
    assert!(100 * named >= 95 * 4 * sets.len(), "{named} named in {} sets", sets.len());
}

/// Seeded sets of mistakes that do not hide one another: each has a code of its own, and none takes away the kings,
/// the captures or the boards that another needs.
fn sets_of_four(wrong: &[Quirk], singles: &[Marked]) -> Vec<[usize; 4]> {
    let blocked = |marked: &Marked| {
        let tally = marked.feedback.lines().nth(1).and_then(|line| line.strip_suffix(" blocked"));
        tally.and_then(|line| line.rsplit(' ').next()?.parse().ok()).unwrap_or(0)
    };
    let hides_boards = |quirk| [Quirk::OverwritesAtEachPrint, Quirk::PrintPassesTurn].contains(quirk);
    let open: Vec<_> =
        (0..wrong.len()).filter(|it| blocked(&singles[*it]) < 100 && !hides_boards(&wrong[*it])).collect();
    let mut random = ChaCha8Rng::seed_from_u64(1704);
    let draws = std::iter::repeat_with(|| [(); 4].map(|()| open[random.next_u32() as usize % open.len()]));
    let are_apart = |set: &[usize; 4]| {
        (1..4).all(|at| set[..at].iter().all(|it| singles[*it].codes[0] != singles[set[at]].codes[0]))
    };
    draws.filter(are_apart).take(15).collect()
}
