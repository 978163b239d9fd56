//! Octal codes, as rules and in words.

use crate::error::{Error, Result};

/// The digits from 8 on belong to hexadecimal games, in which a move may leave three heaps.
const THREE_HEAPS: &str = "a move that leaves three heaps needs a rule, as in \
    `[a, b, n - 1 - a - b] for a in range(1, n) for b in range(1, n - 1 - a)`";

pub(super) struct Octal {
    /// Digit k says how k counters may be taken.
    digits: Vec<u32>,
}

impl Octal {
    pub(super) fn looks_like(name: &str) -> bool {
        name.starts_with(|c: char| c.is_ascii_digit() || c == '.')
    }

    pub(super) fn parse(code: &str) -> Result<Self> {
        let wrong = |cause: String| Error::input(format!("`{code}` is not an octal code: {cause}"));
        let Some((whole, fraction)) = code.split_once('.') else {
            return Err(
                wrong("the dot is missing".into()).with_hint("for example, Kayles is written 0.77")
            );
        };
        if let Some(stray) = whole
            .chars()
            .chain(fraction.chars())
            .find(|c| !c.is_digit(8))
        {
            let error = wrong(format!(
                "it contains `{stray}`, but only the digits 0 to 7 are allowed"
            ));
            if !stray.is_ascii_hexdigit() {
                return Err(error);
            }
            return Err(error.with_hint(THREE_HEAPS));
        }
        if !matches!(whole, "" | "0" | "4") || code == "." {
            return Err(wrong(
                "it must start with `0.`, or with `4.` if a heap may be split without taking from it"
                    .into(),
            ));
        }
        let taking = fraction.chars().filter_map(|digit| digit.to_digit(8));
        Ok(Self {
            digits: std::iter::once(if whole == "4" { 4 } else { 0 })
                .chain(taking)
                .collect(),
        })
    }

    fn moves(&self) -> impl Iterator<Item = (usize, u32)> {
        self.digits
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, digit)| *digit != 0)
    }

    pub(super) fn rule(&self) -> String {
        let mut clauses = Vec::new();
        for (k, digit) in self.moves() {
            match digit & 3 {
                1 => clauses.push(format!("0 if n == {k}")),
                2 => clauses.push(format!("n - {k} if n > {k}")),
                3 => clauses.push(format!("n - {k}")),
                _ => {}
            }
            match (digit & 4, k) {
                (0, _) => {}
                (_, 0) => clauses.push("[a, n - a] for a in range(1, n)".into()),
                _ => clauses.push(format!("[a, n - {k} - a] for a in range(1, n - {k})")),
            }
        }
        if clauses.is_empty() {
            "0 if False".into()
        } else {
            clauses.join("; ")
        }
    }

    pub(super) fn in_words(&self) -> String {
        let describe = |(k, digit): (usize, u32)| {
            let left = match digit {
                1 => "nothing",
                2 => "one heap",
                3 => "nothing or one heap",
                4 => "two heaps",
                5 => "nothing or two heaps",
                6 => "one or two heaps",
                _ => "nothing, one heap or two heaps",
            };
            match k {
                0 => "split a heap in two, taking nothing".into(),
                _ => format!("take {k}, leaving {left}"),
            }
        };
        let moves: Vec<String> = self.moves().map(describe).collect();
        if moves.is_empty() {
            "There are no moves.".into()
        } else {
            format!("A move may {}.", moves.join("; or "))
        }
    }
}
