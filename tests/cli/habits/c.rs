//! C and C++.

use super::{assert_all_pass, assert_all_refused, handed_in, test};
use crate::folder::after_kind;

const REPORT: &str = "#include <stdio.h>\nvoid report(void) { fputs(TOTALS, fopen(\"checkers_out.dat\", \"a\")); }\n";
const HEADER: &str = "void report(void);\n";

/// A program that reports only if `holds`.
fn main_with(before: &str, holds: &str) -> String {
    format!("{before}\n{REPORT}int main() {{ if ({holds}) report(); return 0; }}\n")
}

#[test]
#[ignore = "needs compilers"]
fn other_standards_and_defaults_are_tried() {
    let main = "#include \"board.h\"\nint main() { report(); }";
    let shared = "int board[8][8];\nvoid report(void);";
    let only_c = format!("int class;\n{REPORT}");
    assert_all_pass(&[
        (&[("a.cpp", &main_with("", "true"))], &[]),
        (
            &[("a.cpp", &main_with("#include <string>\nusing namespace std; const int size = 8;", "size"))],
            &["built as C++14"],
        ),
        (&[("a.cpp", &main_with("#include <string>", "std::string(\"ab\").starts_with('a')"))], &["built as C++23"]),
        (
            &[(
                "a.cpp",
                &main_with("#include <algorithm>\nstruct B { static const int N = 8; };", "std::max(B::N, 1)"),
            )],
            &["built with optimisation"],
        ),
        (
            &[("a.cpp", &main_with("#include <iostream.h>", "cout.good()"))],
            &["allowed, at no cost, for the absent iostream.h"],
        ),
        (&[("a.c", &main_with("inline int one(void) { return 1; }", "one()"))], &["built as C11"]),
        (
            &[("a.c", &main_with("bool is_on = true;", "is_on"))],
            &["allowed, at no cost, for the undeclared `bool`, `true`"],
        ),
        (
            &[("a.c", main), ("board.h", shared), ("board.c", &format!("#include \"board.h\"\n{REPORT}"))],
            &["allowed, at no cost, for a variable defined in a header"],
        ),
        (
            &[("a.cpp", main), ("board.h", "extern \"C\" void report(void);"), ("board.c", &only_c)],
            &["built with its .c files as C"],
        ),
        (
            &[("a.cpp", &main_with("struct B { int B::n() { return 1; } };", "B().n()"))],
            &["allowed, at no cost, for what only lenient compilers accept"],
        ),
        (
            &[(
                "a.cpp",
                &main_with("#include <iostream>\nint y1;", "strlen(\"a\") < INT_MAX && std::stringstream(\"1\") >> y1"),
            )],
            &["allowed, at no cost, for the undeclared `INT_MAX`, `stringstream`, `strlen`"],
        ),
    ]);
}

#[test]
#[ignore = "needs compilers"]
fn a_header_is_found_under_any_name_that_windows_takes() {
    let including = |name: &str| format!("#include {name}\nint main() {{ report(); }}");
    for (written, place) in [
        ("\"board.h\"", "src/Board.h"),
        ("\"..\\inc\\Board.h\"", "inc/Board.h"),
        ("<Board.h>", "include/Board.h"),
        ("\"C:\\Users\\ann\\board.h\"", "Board.h"),
    ] {
        let remark = format!("allowed, at no cost, for the name or place of {}", written.trim_matches(['"', '<', '>']));
        let files =
            [("src/a.c", &*including(written)), (place, HEADER), ("src/BOARD.c", REPORT), ("src/old.c", "no C")];
        assert_all_pass(&[(&files, &[&remark])]);
    }
}

#[test]
#[ignore = "needs compilers"]
fn what_windows_has_is_stood_in_for() {
    let console = "#include <Windows.h>\n#include <conio.h>\n\
                   void gotoxy(int x, int y) { COORD to; to.X = x; to.Y = y;\n\
                   SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), to); }\n\
                   int pause(void) { while (_kbhit()) _getch(); while (!kbhit()) Sleep(1000); clrscr(); return getch(); }";
    let console = main_with(console, "pause() == 13 && system(\"CLS\") == 0 && system(\"pause > nul\") == 0");
    let secure = "#include <stdio.h>\nint reads(void) { FILE *in; char word[9], copy[9], c; int n;\n\
                  errno_t failed = fopen_s(&in, \"checkers_in.dat\", \"r\");\n\
                  if (failed || fscanf_s(in, \"%s %d %*c%c\", word, 9, &n, &c, 1) != 3) return 0;\n\
                  strcpy_s(copy, 9, word); return n == 1 && c == 'u' && _stricmp(copy, \"LOAD\") == 0; }";
    for name in ["a.c", "a.cpp"] {
        let remarks = [
            "allowed, at no cost, for the absent Windows.h, conio.h; the undeclared `clrscr`",
            "allowed, at no cost, for `CLS`, `pause` of Windows",
        ];
        assert_all_pass(&[(&[(name, &console)], &remarks)]);
        assert_eq!(
            after_kind(&test(&handed_in(&[(name, &main_with(secure, "reads()"))])).stdout),
            "1 of 1 case passed\n"
        );
    }
    let strings = "#include <string.h>\nchar text[9];";
    let strings =
        main_with(strings, "!strcmp(itoa(-120, text, 10), \"-120\") && !strcmp(strupr(itoa(255, text, 16)), \"FF\")");
    assert_all_pass(&[(&[("a.c", &strings)], &["allowed, at no cost, for the undeclared `itoa`, `strupr`"])]);
    let sized = main_with("char text[9];", "!_itoa_s(12, text, 10) && !_itoa_s(34, text, 9, 10) && text[1] == '4'");
    assert_all_pass(&[(&[("a.cpp", &sized)], &["allowed, at no cost, for the undeclared `_itoa_s`"])]);
    let wizard = format!("#include \"stdafx.h\"\n{REPORT}int _tmain(int count, _TCHAR *words[]) {{ report(); }}");
    let own = "#pragma once\n#include \"targetver.h\"\n#include <tchar.h>";
    assert_all_pass(&[
        (&[("a.cpp", &wizard)], &["allowed, at no cost, for the absent stdafx.h"]),
        (
            &[("a.cpp", &wizard), ("stdafx.h", own), ("targetver.h", "#include <SDKDDKVer.h>")],
            &["allowed, at no cost, for the absent SDKDDKVer.h, tchar.h"],
        ),
        (&[("a.cpp", &format!("{REPORT}void main() {{ report(); }}"))], &["allowed, at no cost, for `void main`"]),
        (
            &[("a.cpp", &format!("{REPORT}void main(int n, const char *a[]) {{ report(); }}"))],
            &["allowed, at no cost, for `void main`"],
        ),
        (&[("a.c", &main_with("#ifdef _WIN32\n#include <windows.h>\n#endif", "1"))], &[]),
    ]);
}

#[test]
#[ignore = "needs compilers"]
fn the_liberties_of_visual_studio_are_allowed_for() {
    let thrower = "#include <stdexcept>\n#include <string>\nusing namespace std;\n\
                   struct Own : public exception { Own(const char *text) : exception(text) {} };\n\
                   string said(int n) { try { if (n == 0) throw std::exception(\"a\"); if (n == 1) throw Own(\"b\");\n\
                   stoi(\"x\"); } catch (exception &e) { return e.what(); } return \"\"; }";
    let what = "#include <exception>\nstruct E : std::exception { const char *what() const; };\n\
                const char *E::what() const { return \"e\"; }";
    let temporary = "#include <string>\nint grow(std::string &text) { return (text += 'b').size(); }\n\
                     int kept() {\n\tstd::string &text =\tstd::string(40, 'a'); std::string other(40, 'c'); return text[39]; }";
    let template = "#include <vector>\ntemplate <class T> T first(std::vector<T> all) {\n\
                    std::vector<T>::iterator it = all.begin(); return *it; }";
    let keys = "#include <windows.h>\nint waits() { while (!(GetAsyncKeyState(VK_RETURN) & 0x8000))\n\
                if (GetAsyncKeyState(VK_ESCAPE) || GetAsyncKeyState('Q')) return 0; return max(1, 2.5) == 2.5; }";
    for (before, holds, remark) in [
        (thrower, "said(0) + said(1) + said(2) == \"abstoi\"", "`std::exception` with a message"),
        (what, "*E().what() == 'e'", "`what` without `noexcept`"),
        (
            temporary,
            "grow(std::string(\"a\")) + grow(std::string()) == 3 && kept() == 'a'",
            "a temporary object as a reference",
        ),
        (template, "first(std::vector<int>(1, 7)) == 7", "a missing `typename`"),
        (keys, "waits()", "the absent windows.h; the undeclared `max`"),
        (
            "#include <cmath>\n#include <cstdlib>\nint y1 = 3; int random() { return 4; }",
            "random() == 4",
            "a name that this machine's library has too",
        ),
    ] {
        assert_all_pass(&[(&[("a.cpp", &main_with(before, holds))], &[&format!("allowed, at no cost, for {remark}")])]);
    }
    let number = main_with("int grow(int &n) { return ++n; }", "grow(1)");
    let braces = main_with("struct P { P(int, int) {} }; int use(P &p) { return 1; }", "use({1, 2})");
    for source in [number, braces] {
        let error = test(&handed_in(&[("a.cpp", &source)])).refused();
        assert!(error.contains("error: cannot bind") && !error.contains("const&)("), "{error}");
    }
}

#[test]
#[ignore = "needs compilers"]
fn a_makefile_is_used_only_when_our_build_fails() {
    let makefile = "all:\n\tcc -DLEVELS=50 -o game src/a.c\n\tcc -DLEVELS=0 -o game_test src/a.c\n\tfalse\n";
    assert_all_pass(&[
        (&[("src/a.c", &main_with("", "LEVELS")), ("Makefile", makefile)], &["built with its own Makefile"]),
        (&[("a.c", &main_with("", "1")), ("Makefile", "all:\n\tfalse\n")], &[]),
    ]);
}

#[test]
#[ignore = "needs compilers"]
fn a_failed_build_has_its_cause() {
    assert_all_refused(&[
        (&[("a.cpp", "#include <Nowhere/Graphics.hpp>\nint main() {}")], "it includes Nowhere/Graphics.hpp, which is"),
        (&[("a.c", "int main() { oops; }"), ("Makefile", "all:\n\tgcc-999 a.c\n")], "the build failed: a.c:1:"),
        (&[("a.c", "void play(void);\nint main() { play(); }")], "the build failed: undefined reference to `play'"),
    ]);
}

#[test]
#[ignore = "needs compilers"]
fn the_memory_of_a_program_counts_whatever_its_name() {
    let source = "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n\
                  int main() { memset(malloc(64 << 20), 1, 64 << 20); sleep(3); }";
    // Linux keeps 15 bytes of the name, which here end inside a letter.
    let line = "cc -fno-builtin -o программа work/a.c && $BIN test cases --memory 16M -- ./программа";
    let report = handed_in(&[("a.c", source)]).shell(line).different();
    assert!(report.contains("16 MiB"), "{report}");
}

#[test]
#[ignore = "needs compilers"]
fn a_sanitizer_runs_under_our_limit_on_memory_and_is_named_under_the_shells() {
    let folder = handed_in(&[("a.c", "#include <stdio.h>\nint main() { fputs(TOTALS, stdout); }")]);
    let test = "$BIN test cases --protocol stdio --memory 1G --timeout 60 -- ./a.out";
    let _ = folder.shell(&format!("cc -fsanitize=address work/a.c && {test}")).fine();
    let error = folder.shell(&format!("ulimit -v 4000000; {test}")).refused();
    assert!(error.contains("AddressSanitizer does not start under a limit"), "{error}");
}

#[test]
#[ignore = "needs compilers"]
fn the_libraries_and_editors_of_other_systems_are_allowed_for() {
    let copies = "strlcpy(s, \"AB\", 4) == 2 && strlcat(s, \"CD\", 4) == 4 && !_strlwr_s(s, 4) && !strcmp(s, \"abc\")";
    let allowed = |names: &str| format!("allowed, at no cost, for the undeclared {names}");
    assert_all_pass(&[
        (&[("a.cpp", &main_with("unsigned __int64 n = 3;", "__min(n, 2) == 2"))], &[&allowed("`__int64`, `__min`")]),
        (
            &[("a.cpp", &main_with("#include <string.h>\nchar s[4];", copies))],
            &[&allowed("`_strlwr_s`, `strlcat`, `strlcpy`")],
        ),
        (
            &[("a.cpp", &main_with("#include <ctime>\nchar s[26]; time_t t;", "!ctime_s(s, 26, &t) && s[24] == 10"))],
            &[&allowed("`ctime_s`")],
        ),
        (&[("a.c", &main_with("#include <iostream>", "std::cout.good()"))], &["built as C++"]),
        (&[("a.cpp", &(main_with("// Ann", "true").replace('\n', "\r") + "\x1A"))], &[]),
    ]);
    let text = main_with("int año = 1;", "año && L\"é\"[0] == 0xE9").replace("TOTALS", super::TOTALS);
    let in_a_code_page: Vec<_> = text.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    let outcome = test(&handed_in(&[]).with("work/a.cpp", in_a_code_page));
    assert_eq!(
        (outcome.code, &*outcome.stderr),
        (Some(0), "warning: allowed, at no cost, for letters in an 8-bit encoding\n")
    );
}
