//! `grade --class`: whose work is whose, and what is refused.

use super::archives::{Files, claiming, files, gzip, patched, tar, tar_gz, zip};
use super::{course, share, shares, sheet};
use crate::folder::{Folder, Outcome, assert_contains};

/// The program gets the path of the student binary.
pub const RIGHT: &str = "exec \"$1\" Plain";
pub const WRONG: &str = "exec \"$1\" JumpsOwnPawn";

/// `who` is the part of the command that says whom to mark.
pub fn mark(folder: &Folder, who: &str) -> Outcome {
    folder.shell(&format!("$BIN grade {who} --cases cases --out marks -- sh run.sh $PWD/student"))
}

fn grade(folder: &Folder, class: &str) -> Outcome {
    mark(folder, &format!("--class {class}"))
}

/// Each row as `submission|student|id|status|share`.
fn rows(folder: &Folder) -> Vec<String> {
    let columns = ["submission", "student", "id", "status"];
    sheet(folder).values().map(|row| columns.map(|column| row[column].as_str()).join("|") + "|" + share(row)).collect()
}

fn marked(class: &Files) -> Folder {
    let folder = course().with("class.zip", zip(class));
    let _ = grade(&folder, "class.zip").fine();
    folder
}

#[test]
fn canvas_files_get_their_own_names_back() {
    let folder = marked(&files(&[
        ("leeann_11_901_run-2.sh", &RIGHT),
        ("leeann_11_902_report.pdf", &"%PDF"),
        ("leeann_LATE_12_903_work-1.zip", &zip(&files(&[("hw/run.sh", &WRONG), ("__MACOSX/hw/._run.sh", &"")]))),
        ("núñezjosé_13_text.html", &"sorry"),
    ]));
    let expected = [
        "leeann_11|leeann|11|tested|full",
        "leeann_12|leeann|12|tested|less",
        "núñezjosé_13|núñezjosé|13|no-program|none",
    ];
    assert_eq!(rows(&folder), expected);
    assert_contains(&sheet(&folder)["leeann_12"]["note"], "handed in late");
}

#[test]
fn on_canvas_the_later_upload_counts_and_a_quiz_has_each_students_id() {
    let folder = marked(&files(&[
        ("leeann_11_1000_run-0f8fad5b-d9cb-469f-a165-70867728950e.sh", &RIGHT),
        ("leeann_11_999_run.sh", &WRONG),
        ("raybob_12_901_run.sh", &RIGHT),
        ("raybob_12_902_run-1.sh", &WRONG),
    ]));
    assert_eq!(rows(&folder), ["leeann_11|leeann|11|tested|full", "raybob_12|raybob|12|tested|less"]);
    assert_contains(&sheet(&folder)["raybob_12"]["note"], "of 2 uploads, took run-1.sh");

    let quiz = files(&[("lee_ann101_question_55_678_run.sh", &RIGHT), ("ray_bob102_question_55_679_run.sh", &WRONG)]);
    assert_eq!(rows(&marked(&quiz)), ["lee_ann_101|lee_ann|101|tested|full", "ray_bob_102|ray_bob|102|tested|less"]);
}

#[test]
fn blackboard_has_a_row_for_each_user_with_the_name_on_the_receipt() {
    let receipt = "Name: Ann Lee (a_lee)\r\nAssignment: HW_3\r\n\r\nFiles:\r\n\tOriginal filename: run.sh\r\n\
                   \tFilename: HW_3_a_lee_attempt_2026-10-05-23-59-01_r-75n.sh\r\n";
    let folder = marked(&files(&[
        ("HW_3_a_lee_attempt_2026-09-30-10-00-00_run.sh", &WRONG),
        ("HW_3_a_lee_attempt_2026-10-05-23-59-01.txt", &receipt),
        ("HW_3_a_lee_attempt_2026-10-05-23-59-01_r-75n.sh", &RIGHT),
        ("HW_3_b_lee_attempt_2026-10-05-08-00-00_work.zip", &zip(&files(&[("hw/run.sh", &WRONG)]))),
        ("HW_3_cy_attempt_2026-10-05-08-00-00.txt", &"Name: Cy Ng (cy)\n"),
    ]));
    let expected = [
        "Ann Lee_a_lee|Ann Lee|a_lee|tested|full",
        "Cy Ng_cy|Cy Ng|cy|no-program|none",
        "b_lee|b_lee|b_lee|tested|less",
    ];
    assert_eq!(rows(&folder), expected);
}

#[test]
fn a_download_that_is_given_as_one_student_is_refused() {
    let class = files(&[
        ("leeann_101_9001_run.sh", &RIGHT),
        ("rayben_102_9002_run.sh", &RIGHT),
        ("foxcy_103_9003_run.sh", &WRONG),
    ]);
    let error = mark(&course().with("class.zip", zip(&class)), "class.zip").refused();
    assert_contains(&error, "class.zip is a download from Canvas with the work of several students");
    assert_contains(&error, "put --class before it");
}

#[test]
fn on_brightspace_the_latest_attempt_with_a_program_counts() {
    let folder = marked(&files(&[
        ("101-555 - Ann Lee - Sep 30, 2026 1159 PM/run.sh", &WRONG),
        ("101-555 - Ann Lee - Oct 1, 2026 1202 PM/run.sh", &WRONG),
        ("101-555 - Ann Lee - Oct 1, 2026 202 PM/run.sh", &RIGHT),
        ("101-555 - Ann Lee - Oct 2, 2026 900 AM/report.pdf", &"%PDF"),
        ("101-555 - Ann Lee - Oct 2, 2026 900 AM/chart.vsdx", &"PK"),
        ("101-555 - Ann Lee - Oct 2, 2026 900 AM/checkers_out.dat", &"bl"),
        ("102-555 - Ann Lee - Oct 1, 2026 202 PM - run.sh", &WRONG),
        ("103-555 - Cy - 10-01-2026 1402/run.sh", &RIGHT),
        ("103-555 - Cy - 01-10-2026 1402/run.sh", &RIGHT),
        ("index.html", &"<html>"),
    ]));
    let expected =
        ["Ann Lee_101|Ann Lee|101|tested|full", "Ann Lee_102|Ann Lee|102|tested|less", "Cy_103|Cy|103|unclear|none"];
    assert_eq!(rows(&folder), expected);
    assert_eq!(sheet(&folder)["Ann Lee_101"]["note"], "of 4 attempts, took that of Oct 1, 2026 202 PM");
}

#[test]
fn an_archive_is_known_by_its_bytes_and_an_environment_by_its_files() {
    let right = files(&[("run.sh", &RIGHT)]);
    let with_environment =
        files(&[("hw/env/bin/python@", &"/usr/bin/python3"), ("hw/env/pyvenv.cfg", &""), ("hw/run.sh", &RIGHT)]);
    let folder = marked(&files(&[
        ("a.tar", &tar_gz(&right)),
        ("b.tar.gz", &tar(&right)),
        ("c.tgz", &tar(&right).chunks(100).flat_map(gzip).collect::<Vec<_>>()),
        ("d.zip", &tar_gz(&right)),
        ("e.rar", &zip(&right)),
        ("f.zip", &zip(&with_environment)),
        ("g.tar", &tar(&with_environment)),
        ("rar.zip", &"Rar!"),
        ("seven.7z", &b"7z\xBC\xAF"),
    ]));
    assert_eq!(shares(&folder), "a=full b=full c=full d=full e=full f=full g=full rar=none seven=none");
    assert_contains(&sheet(&folder)["rar"]["note"], "cannot unpack rar.zip: it is packed with RAR");
    assert_contains(&sheet(&folder)["seven"]["note"], "it is packed with 7z");
}

#[test]
fn a_name_in_an_old_code_page_survives() {
    let class = zip(&files(&[("Jos# M%ller_7_assignsubmission_file_/run.sh", &RIGHT)]));
    let folder = course().with("class.zip", patched(class, b"Jos# M%", b"Jos\x82 M\x81"));
    let _ = grade(&folder, "class.zip").fine();
    assert_eq!(rows(&folder), ["José Müller_7|José Müller|7|tested|full"]);
}

#[test]
fn gradescope_names_come_from_the_metadata() {
    let metadata = "---\nsubmission_5:\n  :submitters:\n  - :name: \"Zo\\u00EB O'Neil\"\n    :sid: '007'\n  :history:\n  \
                    - :submitters:\n    - :name: Nobody\n\
                    submission_6:\n  :submitters:\n  - :name: Ann\n    :sid: \n    :email: a@x.edu\n  - :name: Bob\n    :sid: 2\n\
                    submission_7:\n  :submitters:\n  - :name: Cy\n    :sid: 3\n";
    let mut class = files(&[
        ("export/submission_5/extra/run.sh", &RIGHT),
        ("export/submission_6/run.sh", &WRONG),
        ("export/submission_metadata.yml", &metadata),
    ]);
    let expected = [
        "Ann, Bob_a@x.edu, 2|Ann, Bob|a@x.edu, 2|tested|less",
        "Cy_3|Cy|3|no-program|none",
        "Zoë O'Neil_007|Zoë O'Neil|'007|tested|full",
    ];
    assert_eq!(rows(&marked(&class)), expected);

    class[2].1 = b"submission_5: [".to_vec();
    let folder = course().with("class.zip", zip(&class));
    assert_contains(&grade(&folder, "class.zip").warned(), "submission_metadata.yml");
    assert_eq!(sheet(&folder).into_keys().collect::<Vec<_>>(), ["submission_5", "submission_6"]);
}

#[test]
fn gradescope_metadata_is_read_as_ruby_writes_it_for_a_large_class() {
    let results = "  - :output: !binary |-\n      /w==\n    :at: *1\n    :score: .nan\n".repeat(40_000);
    let metadata = format!(
        "---\nsubmission_5:\n  :created_at: &1 !ruby/object:ActiveSupport::TimeWithZone\n    utc: 2026-10-01 09:00:00 Z\n  \
         :history:\n{results}  :submitters:\n  - :name: No\n    :sid: 0123\n    :email:\n"
    );
    let class = files(&[("export/submission_5/run.sh", &RIGHT), ("export/submission_metadata.yml", &metadata)]);
    assert_eq!(rows(&marked(&class)), ["No_0123|No|'0123|tested|full"]);
}

#[test]
fn each_bad_submission_is_a_row_with_its_cause_and_harms_no_other() {
    let right = files(&[("run.sh", &RIGHT)]);
    let nested = |depth| (1..depth).fold(zip(&right), |inner, _| zip(&files(&[("inner.zip", &inner)])));
    let folder = marked(&files(&[
        ("absolute.zip", &zip(&files(&[("/run.sh", &RIGHT)]))),
        ("backslash.zip", &zip(&files(&[("..\\run.sh", &RIGHT)]))),
        ("broken.zip", &&zip(&right)[..40]),
        ("climber/../good/run.sh", &WRONG),
        ("deep.zip", &nested(4)),
        ("empty/", &""),
        ("good/run.sh", &RIGHT),
        ("huge.zip", &claiming(0x7000_0000)),
        ("liar.zip", &claiming(100)),
        ("linker/run.sh@", &"../good/run.sh"),
        ("many.zip", &zip(&(0..10_001).map(|number| (format!("{number}/"), Vec::new())).collect())),
        ("nested.zip", &nested(3)),
        ("paper.pdf", &"%PDF"),
        ("rar.rar", &"Rar!"),
        ("tar.tar.gz", &tar_gz(&right)),
        ("index.html/run.sh", &RIGHT),
        ("._good", &""),
        ("__MACOSX/good/._run.sh", &""),
    ]));
    let rows = sheet(&folder);
    let expected = [
        ("absolute", "refused", "/run.sh would leave its folder"),
        ("backslash", "refused", "../run.sh would leave its folder"),
        ("broken", "unreadable", "cannot unpack broken.zip: it is damaged"),
        ("class.zip/index.html", "tested", ""),
        ("climber", "refused", "would leave its folder"),
        ("deep", "refused", "archives more than 3 deep"),
        ("empty", "no-program", "is empty"),
        ("good", "tested", ""),
        ("huge", "refused", "larger than 1 GiB"),
        ("liar", "unreadable", "cannot unpack liar.zip"),
        ("linker", "refused", "run.sh is a link"),
        ("many", "refused", "more than 10,000 files"),
        ("nested", "tested", ""),
        ("paper", "no-program", "paper.pdf"),
        ("rar", "unreadable", "only ZIP, tar and tar.gz"),
        ("tar", "tested", ""),
    ];
    assert_eq!(rows.keys().collect::<Vec<_>>(), expected.map(|(name, ..)| name));
    for (name, status, cause) in expected {
        let score = if status == "tested" { "full" } else { "none" };
        assert_eq!([&rows[name]["status"], share(&rows[name])], [status, score], "{name}");
        assert_contains(&rows[name]["note"], cause);
    }
}

#[test]
fn a_sheet_of_folders_merges_and_keeps_the_teachers_own_ids() {
    let old = "submission,ID\nAnn Lee_7_assignsubmission_file,A-17\nbob,B-4\n";
    let folder = course().with("marks/grades.csv", old).with("class/Ann Lee_7_assignsubmission_file/run.sh", RIGHT);
    let _ = grade(&folder, "class").fine();
    let text = folder.read("marks/grades.csv");
    assert!(text.contains("\nAnn Lee_7_assignsubmission_file,A-17,Ann Lee,tested,") && text.contains("\nbob,B-4,,,"));
    assert_contains(&folder.read("marks/moodle.csv"), "\nParticipant 7,Ann Lee,");
}

#[test]
fn what_is_no_class_is_refused_before_anything_is_written() {
    let folder = course().with("text.zip", "hello").with("junk/.DS_Store", "").with("marks/ann/run.sh", RIGHT);
    for (class, cause) in [
        ("absent.zip", "cannot read absent.zip"),
        ("text.zip", "no ZIP archive"),
        ("junk", "there is no submission in junk"),
        ("marks", "written into the submissions"),
    ] {
        assert_contains(&grade(&folder, class).refused(), cause);
    }
    assert!(!folder.path("marks/grades.csv").exists());
}

#[test]
fn a_program_that_was_handed_in_is_not_taken_for_the_built_one() {
    let folder = course().with_student_as("class/ann/a.out").with("class/ann/a.c", "").with("class/bob/a.c", "");
    let _ = folder.run("grade --class class --cases cases --build true --out marks -- ./a.out").warned();
    assert_eq!(sheet(&folder)["ann"]["status"], "cannot-start");
}

#[test]
fn ctrl_c_keeps_the_rows_that_are_done() {
    let mut folder = course().with("class/z/run.sh", "kill -INT $PPID; sleep 600");
    for name in ["a", "b", "c", "d"] {
        folder = folder.with(&format!("class/{name}/run.sh"), RIGHT);
    }
    let command =
        "exec $BIN grade --class class --no-sandbox --jobs 1 --cases cases --out marks -- sh run.sh $PWD/student";
    assert_eq!(folder.shell(command).code, None);
    assert_eq!(sheet(&folder).into_keys().collect::<Vec<_>>(), ["a", "b", "c", "d"]);
    assert_contains(&folder.read("marks/index.html"), "4 submissions");
}
