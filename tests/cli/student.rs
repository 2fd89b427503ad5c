//! The program with switchable mistakes, as a model and as a binary.

#[path = "../student/game.rs"]
mod game;
#[path = "../student/moves.rs"]
mod moves;
#[path = "../student/quirk.rs"]
mod quirk;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

pub use game::Game;
pub use quirk::Quirk;

use crate::folder::Folder;

/// Builds the program in `tests/NAME`, once.
fn built(name: &'static str) -> PathBuf {
    static BUILT: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let (mut done, binary) = (BUILT.lock().unwrap(), Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file));
    if !done.contains(&name) {
        // Built aside and then renamed, because other test processes may be running the last one.
        let aside = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(env!("CARGO_MANIFEST_DIR")).args(["--edition=2024", "-Copt-level=2", "-Cstrip=symbols"]);
        assert!(
            rustc
                .args([&format!("tests/{name}/main.rs"), "-o"])
                .arg(aside.path().join(&file))
                .status()
                .unwrap()
                .success()
        );
        std::fs::rename(aside.path().join(&file), &binary).unwrap();
        done.push(name);
    }
    binary
}

impl Folder {
    /// Puts the program in `tests/SOURCE` into the folder under this name.
    pub fn with_program(self, source: &'static str, name: &str) -> Self {
        let path = self.path(&format!("{name}{}", std::env::consts::EXE_SUFFIX));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::copy(built(source), path).unwrap();
        self
    }

    pub fn with_student_as(self, name: &str) -> Self {
        self.with_program("student", name)
    }

    pub fn with_student(self) -> Self {
        self.with_student_as("student")
    }
}

/// The first line after which the program's boards or totals are those of no right program.
pub fn first_wrong_line(quirk: Quirk, script: &str) -> Option<usize> {
    let state = |game: &Game, levels: usize| {
        let mut printing = Game { output: String::new(), ..game.clone() };
        (1..=levels).for_each(|level| printing.line(&format!("print {level}")));
        (printing.output, game.totals())
    };
    let mut games = [quirk, Quirk::Plain, Quirk::ResetsTotalsOnLoad].map(|quirk| Game::with(vec![quirk]));
    let index = script.lines().position(|line| {
        for game in &mut games {
            game.line(line);
        }
        let [theirs, plain, resetting] = games.each_ref().map(|game| state(game, games[1].loaded));
        theirs != plain && theirs != resetting
    });
    index.map(|index| index + 1)
}
