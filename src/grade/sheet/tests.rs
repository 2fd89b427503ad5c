use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn row(name: &str) -> Row {
    Row::new(name).score("0.50", "1.00").group("jumps", "0.50").text("note", "a, b")
}

fn merged(old: &[u8], row: &Row) -> Result<Vec<u8>, Mismatch> {
    let mut sheet = Sheet::parse(old)?;
    sheet.merge(&[row])?;
    Ok(sheet.bytes().unwrap_or_else(|recoded| recoded))
}

/// `@` stands for our header.
fn with_header(text: &str) -> Vec<u8> {
    text.replace('@', "submission,score,max_score,jumps,note").into()
}

#[test]
fn only_our_cells_of_the_marked_row_change() {
    for (old, new) in [
        ("", "@\nbob,0.50,1.00,0.50,\"a, b\"\n"),
        ("@\rann,1,1,1,", "@\rann,1,1,1,\rbob,0.50,1.00,0.50,\"a, b\"\r"),
        (
            "\nWeek 3\n\nNote,@,late\r\n\"x\r\ny\", bob,0,1,0,,=A1,more\r\n\r\n\"\",\"ann\",1,1\r\n",
            "\nWeek 3\n\nNote,@,late\r\n\"x\r\ny\",bob,0.50,1.00,0.50,\"a, b\",=A1,more\r\n\r\n\"\",\"ann\",1,1\r\n",
        ),
        (
            "sep=;\nJUMPS;Submission;note;Max Score;score\n0;bob;;1;0\n0,25;ann;;1;0,25\n",
            "sep=;\nJUMPS;Submission;note;Max Score;score\n0,50;bob;a, b;1,00;0,50\n0,25;ann;;1;0,25\n",
        ),
        (
            "submission;score;max_score;jumps;note\nbob;0.00;1.00;0.00;\n",
            "submission;score;max_score;jumps;note\nbob;0.50;1.00;0.50;a, b\n",
        ),
    ] {
        assert_eq!(
            merged(&with_header(old), &row("bob")).map(String::from_utf8),
            Ok(String::from_utf8(with_header(new)))
        );
    }
}

#[test]
fn a_new_column_goes_to_the_right_of_everything() {
    let new = merged(&with_header("@\nann,1,1,1,,unlabelled\n"), &row("bob").text("id", "007"));
    assert_eq!(new, Ok(with_header("@,,id\nann,1,1,1,,unlabelled,\nbob,0.50,1.00,0.50,\"a, b\",,'007\n")));
}

#[test]
fn a_name_is_found_with_or_without_its_apostrophe() {
    for name in ["007", "'007"] {
        let new = merged(&with_header(&format!("@\n{name},1,1,1,\n")), &row("007"));
        assert_eq!(new, Ok(with_header("@\n'007,0.50,1.00,0.50,\"a, b\"\n")));
    }
}

#[test]
fn a_group_may_have_the_name_of_another_column() -> Result<(), Mismatch> {
    let row = |points| Row::new("bob").score(points, "1").group("note", points).group("Score", "7").text("note", "x");
    let new = merged(&merged(b"", &row("0"))?, &row("1"))?;
    assert_eq!(new, b"submission,score,max_score,note,Score,note\nbob,1,1,1,7,x\n");
    Ok(())
}

#[test]
fn the_encoding_stays() {
    let text = |cells| format!("submission\tscore\tmax_score\tjumps\tnote\r\nJosé\t{cells}\r\n");
    let encoders: [fn(String) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.chars().map(|it| it as u8).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encoders {
        assert_eq!(merged(&encode(text("0\t1\t0\t")), &row("José")), Ok(encode(text("0.50\t1.00\t0.50\ta, b"))));
    }
}

#[test]
fn a_sheet_that_does_not_fit_is_refused_with_the_reason() {
    for (old, reason) in [
        ("PK\x03\x04\x14\0", Mismatch::NoText),
        ("name,score,jumps\n", Mismatch::NoColumn("submission".into())),
        ("submission,score,max_score,steps,note\n", Mismatch::NoColumn("jumps".into())),
        ("note,@\n", Mismatch::RepeatedColumn("note".into())),
        ("@,steps\nann,2,2,1,,1\n", Mismatch::OtherMaximum("2.00".into())),
        ("@\nann,1,1,1,\"so far\n", Mismatch::OpenQuote),
    ] {
        assert_eq!(merged(&with_header(old), &row("bob")), Err(reason));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1704), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_stands_below_the_header_is_kept_byte_for_byte(rest in "[a,;\"\r\n é]{0,30}") {
        let old = with_header(&format!("@\né\n{rest}"));
        match merged(&old, &row("bob")) {
            Ok(new) => prop_assert!(new.starts_with(&old) && new.ends_with(b"bob,0.50,1.00,0.50,\"a, b\"\n")),
            Err(mismatch) => prop_assert!(mismatch == Mismatch::OpenQuote && rest.contains('"')),
        }
    }
}
