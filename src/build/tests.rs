//! Which program is chosen. Building is tested through the command line.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Sources, choice, search, words};

const C: &str = "int main() { return 0; }";
const JAVA: &str = "class A { public static void main(String[] a) {} }";

fn chosen(files: &[(&str, &str)]) -> std::io::Result<String> {
    let (folder, copy) = (tempfile::tempdir()?, tempfile::tempdir()?);
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(path, text)?;
    }
    let found = search::gather(Sources::Folder(folder.path()), copy.path())?;
    let main = choice::main_of(&found, &["input.dat"]);
    Ok(main.map_or_else(|unbuilt| unbuilt.cause, |(main, _)| main.path.display().to_string()).replace('\\', "/"))
}

#[test]
fn the_program_is_told_from_what_lies_beside_it() -> std::io::Result<()> {
    let window = format!("import javafx.stage.Stage; {JAVA}");
    let console = "import javafx.application.Application; class B { void main() { read(System.in); } }";
    for (files, expected) in [
        (&[("a.cpp", "// int main() {}\nchar *s = \"main(\";"), ("b.cpp", C)][..], "b.cpp"),
        (&[("a.cpp", C), ("test_a.cpp", "int main(void);"), ("._a.cpp", "main(")], "a.cpp"),
        (&[("a.c", C), ("copy/a.c", C)], "a.c"),
        (&[("game_test.c", C), ("old/game.c", "int main();")], "game_test.c"),
        (&[("GameTest.java", JAVA), ("GameOld.java", "class B { void main() {} }")], "GameTest.java"),
        (&[("draft.c", "int main();"), ("final.zip/a.c", C)], "final.zip/a.c"),
        (&[("gold.c", C), ("test.c", "int main();")], "gold.c"),
        (
            &[("try 1.cpp", "int main();"), ("Source.cpp", C), ("P.vcxproj", "<ClCompile Include=\"Source.cpp\" />")],
            "Source.cpp",
        ),
        (&[("old.zip/a.c", "int main();"), ("src/deep/a.c", C)], "src/deep/a.c"),
        (&[("hello.c", C), ("b.c", "int main() { open(\"input.dat\"); }"), ("plot.py", "print(1)")], "b.c"),
        (&[("Gui.java", &window), ("Text.java", console), ("test/T.java", JAVA)], "Text.java"),
        (&[("Board.java", JAVA), ("Game.java", "class Game { Board b; void main() {} }")], "Game.java"),
        (&[("board.py", "print(1)"), ("play.py", "import board\nboard.go()"), ("unused.py", "x = f()")], "play.py"),
        (&[("main.py", "go()"), ("docs/conf.py", "setup()"), ("testing/speed.py", "time()")], "main.py"),
        (&[("a.c", C), ("b.c", "int main();")], "it is unclear which program is meant: a.c, b.c"),
        (&[("a.h", C), ("b.c", "")], "there is no `main` in a.h, b.c"),
        (&[("a.out", "\x7FELF"), ("a.pdf", "")], "there is no source in C, C++, Java or Python, only a.out, a.pdf"),
        (&[(".DS_Store", "")], "the submission is empty"),
    ] {
        assert_eq!(chosen(files)?, expected);
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_splits_into_its_own_words(text in "[a é\"'/*#\\\\\n{]{0,24}", is_python: bool) {
        prop_assert!(words::split(&text, is_python).iter().all(|word| !word.is_empty() && text.contains(word)));
    }
}
