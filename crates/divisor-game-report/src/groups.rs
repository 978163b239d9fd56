//! Numbers in groups of the size that a game's input or position has.

use divisor_game::Number;
use divisor_game::tuples::Tuple;

use crate::splitter::{Flaw, Splitter, Unreadable};
use crate::words::quoted;

/// Reads a text such as `3 5`, `(3, 5) (1, 1)` or `[3,5]` as groups with a number for each name.
///
/// # Errors
/// If a piece of the text is not a number or is ambiguous, or if a group is cut short.
pub fn read_groups(text: &str, names: &[&str]) -> Result<Vec<Tuple>, Unreadable> {
    let mut splitter = Splitter::for_groups(names.len());
    let mut numbers = Vec::new();
    for line in text.lines() {
        splitter.split(line, &mut numbers)?;
    }
    into_groups(&numbers, names)
}

/// The numbers in groups with a number for each name.
///
/// # Errors
/// If the last group is cut short.
pub fn into_groups(numbers: &[Number], names: &[&str]) -> Result<Vec<Tuple>, Unreadable> {
    let groups = numbers.chunks_exact(names.len());
    let rest = groups.remainder();
    if rest.is_empty() {
        return Ok(groups.map(Tuple::new).collect());
    }
    Err(Unreadable {
        quoted: quoted(&format!("{:#}", Tuple::new(rest))),
        flaw: Flaw::Ambiguous {
            message: format!("this group ends before its {}", names[rest.len()]),
            hint: format!(
                "give the numbers in groups of {}: {}",
                names.len(),
                names.join(", ")
            ),
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(text: &str) -> Result<String, String> {
        match read_groups(text, &["a", "b"]) {
            Ok(groups) => Ok(groups.iter().map(Tuple::to_string).collect()),
            Err(unreadable) => Err(format!("{:?}", unreadable.flaw)),
        }
    }

    #[test]
    fn groups_are_read_as_people_write_them() {
        for text in [
            "3 5 100 162",
            "(3, 5) (100,162)",
            "[3,5]\r\n[100,162]",
            "[[3,5],[100,162]]",
            "[3, 5, 100, 162]",
            "3,5\n100,162",
            "(3,\n5), 10^2 162 # the last",
        ] {
            assert_eq!(pairs(text).unwrap(), "(3, 5)(100, 162)", "{text}");
        }
    }

    #[test]
    fn a_group_that_could_be_misread_is_refused() {
        for (text, cause) in [
            ("3 5 4", "ends before its b"),
            ("(3) (5)", "hold 1 number"),
            ("(3, 5, 4) 6", "hold 3 numbers"),
            ("(3, 5, 4, 6)", "hold 4 numbers"),
            ("[3, 5, 4] 6", "hold 3 numbers"),
            ("3 (5, 4) 6", "middle of a group"),
            ("1,000", "ambiguous"),
            ("1,234 5,678", "ambiguous"),
        ] {
            let message = pairs(text).unwrap_err();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
