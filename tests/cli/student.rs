//! The program with switchable mistakes, as a model and as a binary.

#[path = "../student/game.rs"]
mod game;
#[path = "../student/moves.rs"]
mod moves;
#[path = "../student/quirk.rs"]
mod quirk;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub use game::Game;
pub use quirk::Quirk;

use crate::folder::Folder;

static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    // Built aside and then renamed, because other test processes may be running the last one.
    let aside = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let name = format!("student{}", std::env::consts::EXE_SUFFIX);
    let (built, binary) = (aside.path().join(&name), Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name));
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(env!("CARGO_MANIFEST_DIR")).args(["--edition=2024", "-Copt-level=1", "-Cstrip=symbols"]);
    assert!(rustc.args(["tests/student/main.rs", "-o"]).arg(&built).status().unwrap().success());
    std::fs::rename(built, &binary).unwrap();
    binary
});

impl Folder {
    /// Puts the program into the folder under this name.
    pub fn with_student_as(self, name: &str) -> Self {
        let path = self.path(&format!("{name}{}", std::env::consts::EXE_SUFFIX));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::copy(&*BINARY, path).unwrap();
        self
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
    let mut games = [quirk, Quirk::Plain, Quirk::ResetsTotalsOnLoad].map(Game::new);
    let index = script.lines().position(|line| {
        for game in &mut games {
            game.line(line);
        }
        let [theirs, plain, resetting] = games.each_ref().map(|game| state(game, games[1].loaded));
        theirs != plain && theirs != resetting
    });
    index.map(|index| index + 1)
}
