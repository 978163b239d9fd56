//! Users' text in comments and strings, where it must not be read as code.

use super::code::{MAX_LINE, wrapped};
use crate::program::language::Language;

/// Whether a compiler may end a line at this character or refuse it, or it may reorder what a reader sees.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
        )
}

/// Java reads its source in the locale's encoding, so only ASCII is safe there.
fn utf16_escapes(character: char) -> String {
    let mut units = [0; 2];
    let units = character.encode_utf16(&mut units).iter();
    units.map(|unit| format!("\\u{unit:04x}")).collect()
}

fn octal_escapes(character: char) -> String {
    let text = character.to_string();
    text.bytes().map(|byte| format!("\\{byte:03o}")).collect()
}

pub(super) fn comment(paragraphs: &[String], language: Language) -> String {
    let lines = paragraphs
        .iter()
        .flat_map(|paragraph| wrapped(paragraph, MAX_LINE - "// ".len()));
    let lines: Vec<String> = lines.map(|line| comment_line(&line, language)).collect();
    lines.join("\n")
}

fn comment_line(line: &str, language: Language) -> String {
    let shown = |character: char| match language {
        _ if is_hidden(character) => format!("<U+{:04X}>", u32::from(character)),
        // Java reads a backslash and a u as an escape even in a comment, unless the backslash is doubled.
        Language::Java if character == '\\' => "\\\\".to_owned(),
        Language::Java if !character.is_ascii() => utf16_escapes(character),
        _ => character.to_string(),
    };
    let line: String = line.chars().map(shown).collect();
    match language {
        // Python would take these for a declaration of the file's encoding.
        Language::Python => format!("# {line}")
            .replace("coding:", "coding :")
            .replace("coding=", "coding ="),
        // Either ending would draw the next line into the comment.
        Language::Cpp if line.ends_with('\\') || line.ends_with("??/") => format!("// {line} //"),
        _ => format!("// {line}"),
    }
}

/// A string literal.
pub(super) fn quoted(text: &str, language: Language) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        let written = match (character, language) {
            ('"' | '\\', _) => format!("\\{character}"),
            ('\n', _) => "\\n".to_owned(),
            // Two question marks in a row may start a trigraph.
            ('?', Language::Cpp) if literal.ends_with('?') => "\\?".to_owned(),
            (_, Language::Java) if !character.is_ascii() => utf16_escapes(character),
            _ if !is_hidden(character) => character.to_string(),
            (_, Language::Cpp | Language::Java) => octal_escapes(character),
            (_, Language::Rust) => character.escape_unicode().to_string(),
            (_, Language::Python | Language::Go | Language::JavaScript) => utf16_escapes(character),
        };
        literal.push_str(&written);
    }
    literal + "\""
}

#[cfg(test)]
mod tests {
    use super::*;

    fn commented(text: &str, language: Language) -> String {
        comment(&[text.to_owned()], language)
    }

    #[test]
    fn a_comment_holds_no_line_break_or_hidden_character() {
        for language in Language::ALL {
            let written = commented("a\rb\nc\u{2028}d\u{85}e\0f\u{202e}g\u{feff}", language);
            assert!(!written.chars().any(is_hidden), "{written:?}");
        }
    }

    #[test]
    fn a_comment_does_not_instruct_the_compiler() {
        assert_eq!(commented("a \\ ", Language::Cpp), "// a \\ //");
        assert_eq!(commented("a ??/", Language::Cpp), "// a ??/ //");
        assert_eq!(commented("\\u000a é", Language::Java), r"// \\u000a \u00e9");
        assert_eq!(
            commented("coding: utf-7", Language::Python),
            "# coding : utf-7"
        );
    }

    #[test]
    fn strings_are_escaped_as_each_language_needs() {
        assert_eq!(quoted("\"\\???/\r1", Language::Cpp), r#""\"\\?\?\?/\0151""#);
        assert_eq!(quoted("\r😀", Language::Java), r#""\015\ud83d\ude00""#);
        assert_eq!(quoted("é\u{202e}", Language::Rust), r#""é\u{202e}""#);
        assert_eq!(quoted("\u{2028}\n", Language::JavaScript), r#""\u2028\n""#);
    }
}
