use std::io::Read;

use divisor_game::divisor::parity;
use divisor_game_report::Splitter;
use fastrand::Rng;

use super::{Blocks, Reader, numbers, plain, split_line};
use crate::failure::Result;

/// Hands over a few bytes at a time, as a slow pipe does.
struct Trickle<'t>(&'t [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..self.1.usize(1..8)])
    }
}

fn read_file(bytes: &[u8]) -> Result<String> {
    let mut blocks = Blocks::new(Trickle(bytes, Rng::with_seed(1)));
    let mut reader = Reader::default();
    let mut found = Vec::new();
    while let Some(mut block) = blocks.next()? {
        while let (line, Some(rest)) = split_line(block) {
            reader.read(line, &mut found)?;
            block = rest;
            reader.lines += 1;
        }
    }
    reader.finish()?;
    Ok(found
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" "))
}

#[test]
fn the_fast_path_agrees_with_the_general_reader() {
    let mut rng = Rng::with_seed(2);
    let mut answered = 0;
    for _ in 0..3000 {
        let piece = |_| match rng.u8(..40) {
            0 => rng
                .choice(["\r", " ", ",", "/", ":", "e", "é", "#", "\u{b9}"])
                .unwrap()
                .to_owned(),
            1..6 => rng.choice(["\n", "\r\n"]).unwrap().to_owned(),
            _ => rng.digit(10).to_string(),
        };
        let text: String = (0..60).map(piece).collect();
        let mut fast = Vec::new();
        let (bytes, lines) = plain::parities(text.as_bytes(), |even| fast.push(even));
        let slow: Vec<bool> = numbers(&[&text[..bytes]], Splitter::default())
            .unwrap()
            .iter()
            .map(parity)
            .collect();
        assert_eq!(
            (lines, &fast),
            (text[..bytes].lines().count() as u64, &slow),
            "{text:?}"
        );
        answered += lines;
    }
    assert!(answered > 3000, "{answered}");
}

#[test]
fn files_as_people_save_them() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for file in [
        b"12\n7\n1000\n".to_vec(),
        b"12\r\n7\r\n\r\n1000".to_vec(),
        b"12\r7\r1000\r".to_vec(),
        "\u{feff}heap size\n12 # twelve\n+7;\"1,000\"\n".into(),
        b"[12,\n7,1000]".to_vec(),
        b"n = 12\n2**3 - 1\n1e3".to_vec(),
        utf16("\u{feff}12\r\n7\r\n1_000\r\n", u16::to_le_bytes),
        utf16("\u{feff}12.0\t07\t10^3", u16::to_be_bytes),
    ] {
        assert_eq!(read_file(&file).unwrap(), "12 7 1000", "{file:?}");
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("-4", "negative"),
        ("2.5", "whole"),
        ("2024-01-02", "date"),
        ("seven", "not a number"),
        ("1E+18", "spreadsheet"),
        ("7,128", "ambiguous"),
        ("1.000", "ambiguous"),
        ("1 000", "ambiguous"),
        ("1\u{a0}234", "ambiguous"),
        ("10^18 +3", "ambiguous"),
    ] {
        let message = read_file(format!("2\r\n\r\n{line}\r\n4").as_bytes())
            .unwrap_err()
            .message;
        assert!(
            message.starts_with(&format!("line 3: `{line}`")) && message.contains(cause),
            "{message}"
        );
    }
    assert!(
        read_file(b"title\n")
            .unwrap_err()
            .message
            .contains("no number follows")
    );
}

#[test]
fn a_cell_without_its_number_is_refused_wherever_it_stands() {
    let errors = "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #ERROR! #GETTING_DATA #n/a \
        #NV #WERT! #¡VALOR! #¿NOMBRE? #N/B #Н/Д #ЗНАЧ! #YOK #HIÁNYZIK \"#N/A\" 3,#REF! #NUM!;3 Err:502";
    let missing = r#"NaN nan -nan NA N/A <NA> NULL None (null) \N "" - — . ? -inf k.A. NA,NA"#;
    for cell in errors.split(' ').chain(missing.split(' ')) {
        for first_line in ["4", "heap"] {
            let file = format!("{first_line}\n{cell}\n7\n");
            let message = read_file(file.as_bytes()).expect_err(cell).message;
            assert!(message.starts_with("line 2: "), "{cell}: {message}");
        }
    }
}

#[test]
fn comments_and_titles_are_still_skipped() {
    for line in [
        "#note",
        "# N/A",
        "#TODO",
        "#TODO!",
        "#why?",
        "#STOP! read this",
        "#!/usr/bin/env divisor-game",
        "#1/2",
        "########",
        "n",
        "Name",
        "Missing heaps",
        "------",
        "Report\n\"\"\nheap",
        "\"\",\"x\"",
    ] {
        let file = format!("{line}\n7\n");
        assert_eq!(read_file(file.as_bytes()).unwrap(), "7", "{line}");
    }
}
