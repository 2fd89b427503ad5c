//! Failures, signals and special files never cost the user what was there.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use crate::folder::{BINARY, Folder, assert_contains, totals};

const OUTPUT: &str = "checkers_out.dat";
const SMALL: &str = "load 1\nquit\n";

fn prints(count: usize) -> String {
    format!("load 1\n{}quit\n", "print 1\n".repeat(count))
}

fn signal(folder: &Folder, child: &Child, name: &str) {
    folder.command("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
}

/// Holds that `fail` leaves an old output file as it was and creates no new one, appending or overwriting.
fn assert_loses_nothing(script: &str, fail: impl Fn(&Folder, &str)) {
    for mode in ["", "--overwrite"] {
        let folder = Folder::with_script(script);
        fail(&folder, mode);
        assert_eq!(folder.names(), ["checkers_in.dat"]);

        let folder = folder.with(OUTPUT, "earlier\n");
        fail(&folder, mode);
        assert_eq!(folder.read(OUTPUT), "earlier\n");
        assert_eq!(folder.names(), ["checkers_in.dat", OUTPUT]);
        folder.assert_no_scratch_left();
    }
}

#[test]
fn a_bad_last_line() {
    assert_loses_nothing(&prints(50_000).replace("quit", "qiut"), |folder, mode| {
        folder.run(mode).refused();
    });
}

#[test]
fn a_full_disk() {
    // The first fills up at the output file, the second already at the temporary one.
    for count in [1000, 50_000] {
        assert_loses_nothing(&prints(count), |folder, mode| {
            assert_contains(&folder.shell(&format!("ulimit -f 20; exec $BIN {mode}")).refused(), "File too large");
        });
    }
}

#[test]
fn a_signal_while_reading() {
    // Not INT: a shell ignores it in a background job, and no handler is set up yet.
    for name in ["TERM", "KILL"] {
        assert_loses_nothing("", |folder, mode| {
            let mut child =
                folder.command(BINARY).arg("-").args(mode.split_whitespace()).stdin(Stdio::piped()).spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            input.write_all(prints(100_000).trim_end_matches("quit\n").as_bytes()).unwrap();
            signal(folder, &child, name);
            assert!(child.wait().unwrap().signal().is_some());
        });
    }
}

/// Starts a run that writes 190 MB, and waits until it has begun to.
fn start_writing(folder: &Folder, mode: &str) -> Child {
    let size = || -> u64 {
        folder.names().iter().filter_map(|name| fs::metadata(folder.path(name)).ok()).map(|file| file.len()).sum()
    };
    let before = size();
    let mut child = folder.command(BINARY).args(mode.split_whitespace()).spawn().unwrap();
    while size() == before {
        assert!(child.try_wait().unwrap().is_none());
    }
    child
}

#[test]
fn a_signal_while_writing() {
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        assert_loses_nothing(&prints(1_000_000), |folder, mode| {
            let mut child = start_writing(folder, mode);
            signal(folder, &child, name);
            assert_eq!(child.wait().unwrap().signal(), Some(number));
        });
    }
}

#[test]
fn kill_9_while_writing_leaves_earlier_content_whole() {
    for mode in ["", "--overwrite"] {
        let folder = Folder::with_script(prints(1_000_000)).with(OUTPUT, "earlier\n");
        let mut child = start_writing(&folder, mode);
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(folder.read(OUTPUT).starts_with("earlier\n"));
    }
}

#[test]
fn runs_at_once_do_not_interleave() {
    let script = |square| format!("load 1\nsetup 1 B:W:BK{square}\n{}quit\n", "print 1\n".repeat(30_000));
    let folder = (1..=4).fold(Folder::new(), |folder, square| folder.with(&square.to_string(), script(square)));
    folder.shell("for script in 1 2 3 4; do $BIN $script & done; wait").fine();

    let mut expected = ["1", "2", "3", "4"].map(|name| folder.run(&format!("{name} -o -")).fine());
    let output = folder.read(OUTPUT);
    let mut found: Vec<_> = output.split_inclusive("Kings at Quit:\n1\n").collect();
    expected.sort();
    found.sort_unstable();
    assert!(found == expected);
}

#[test]
fn a_run_that_waited_for_a_file_that_was_then_removed_starts_a_new_one() {
    let folder = Folder::with_script(SMALL);
    let held = File::create(folder.path(OUTPUT)).unwrap();
    held.lock().unwrap();
    let mut child = folder.command(BINARY).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(200));
    fs::remove_file(folder.path(OUTPUT)).unwrap();
    held.unlock().unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read(OUTPUT), totals([0, 0, 24, 0]));
}

#[test]
fn a_script_is_never_its_own_output() {
    let folder = Folder::new().with("a.dat", SMALL);
    symlink("a.dat", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("a.dat"), folder.path("hard")).unwrap();
    for args in
        ["a.dat -o ./a.dat", "a.dat -o soft", "hard -o a.dat --overwrite", "- -o a.dat < a.dat", "a.dat -o - >> a.dat"]
    {
        assert_contains(&folder.shell(&format!("$BIN {args}")).refused(), "both the input and the output");
        assert_eq!(folder.read("a.dat"), SMALL);
    }
}

#[test]
fn devices_fifos_and_links_are_written_through() {
    let output = totals([0, 0, 24, 0]);
    for mode in ["", "--overwrite"] {
        let folder = Folder::with_script(SMALL);
        let kind = |name| fs::symlink_metadata(folder.path(name)).unwrap().file_type();
        assert_eq!(folder.shell(&format!("mkfifo pipe; cat pipe & $BIN -o pipe {mode}; wait")).fine(), output);
        assert!(kind("pipe").is_fifo());

        // The link is dangling on the first run.
        symlink("target", folder.path("link")).unwrap();
        for runs in 1..=2 {
            folder.run(&format!("-o link {mode}")).fine();
            assert!(kind("link").is_symlink());
            assert_eq!(folder.read("target"), output.repeat(if mode.is_empty() { runs } else { 1 }));
        }
    }
    // After the FIFO, which would have shown a special file being replaced.
    Folder::with_script(SMALL).run("-o /dev/null").fine();
}

#[test]
fn overwriting_keeps_the_permissions() {
    let folder = Folder::with_script(SMALL).with(OUTPUT, "earlier\n");
    fs::set_permissions(folder.path(OUTPUT), fs::Permissions::from_mode(0o640)).unwrap();
    folder.run("--overwrite").fine();
    assert_eq!(fs::metadata(folder.path(OUTPUT)).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for args in ["-o -", "explain", "explain --json"] {
        let outcome = Folder::with_script(prints(50_000))
            .shell(&format!("{{ $BIN {args}; echo $? > code; }} | head -c 1 > first; cat code"));
        assert_eq!(outcome.fine(), "0\n");
    }
}

#[test]
fn an_endless_line_is_refused_at_once() {
    assert_contains(&Folder::new().run("/dev/zero --keep-going").refused(), "longer than 64 KiB");
}
