//! The functions that a program calls, cut out of one source file for each language.
//!
//! In those files, a marker comment opens each section:
//!
//! ```text
//! // == prime_pi; call primePi; uses sieve; imports java.util.Arrays
//! ```
//!
//! Only the key is required. `call` says how a program spells the function, if not as the key. `uses` names
//! earlier sections. A section has no code if the language has the function, or an operator for it.

use std::collections::BTreeSet;

use super::language::Language;
use super::tree::{Builtin, Width};

/// What a program must hold in order to call some builtins.
#[derive(Clone, Debug)]
pub(super) struct Helpers {
    /// Bare names, sorted. Python's `typing.List` stands for `from typing import List`.
    pub(super) imports: Vec<String>,
    /// Each function follows those that it calls. It ends in a line break, unless it is empty.
    pub(super) code: String,
}

/// The helpers for these builtins, and no others.
pub(super) fn needed(language: Language, width: Width, used: &BTreeSet<Builtin>) -> Helpers {
    let mut wanted: BTreeSet<&str> = used.iter().map(|&builtin| key(builtin)).collect();
    let mut imports = BTreeSet::new();
    let mut functions = Vec::new();
    for section in sections(language, width).iter().rev() {
        if !wanted.contains(section.key()) {
            continue;
        }
        wanted.extend(section.field("uses "));
        imports.extend(section.field("imports "));
        let code = section.lines.join("\n");
        if !code.trim().is_empty() {
            functions.push(format!("{}\n", code.trim()));
        }
    }
    functions.reverse();
    let gap = if language == Language::Python {
        "\n\n"
    } else {
        "\n"
    };
    Helpers {
        imports: imports.into_iter().map(String::from).collect(),
        code: functions.join(gap),
    }
}

/// What a program writes before the arguments. It is an operator for Python's `FloorDiv`, `FloorMod` and
/// `Power`, and for JavaScript's `Power`.
pub(super) fn name(language: Language, width: Width, builtin: Builtin) -> &'static str {
    let key = key(builtin);
    sections(language, width)
        .iter()
        .find(|section| section.key() == key)
        .and_then(|section| section.field("call ").next())
        .unwrap_or(key)
}

struct Section {
    marker: &'static str,
    /// The marker's indent is taken off each.
    lines: Vec<&'static str>,
}

impl Section {
    fn key(&self) -> &'static str {
        self.marker
            .split_once("; ")
            .map_or(self.marker, |(key, _)| key)
    }

    fn field(&self, label: &'static str) -> impl Iterator<Item = &'static str> {
        self.marker
            .split("; ")
            .filter_map(move |field| field.strip_prefix(label))
            .flat_map(|items| items.split(", "))
    }
}

fn sections(language: Language, width: Width) -> Vec<Section> {
    let opening = if language == Language::Python {
        "# == "
    } else {
        "// == "
    };
    let mut sections = Vec::new();
    let mut indent = "";
    for line in source(language, width).lines() {
        if let Some((before, marker)) = line.split_once(opening) {
            indent = before;
            sections.push(Section {
                marker,
                lines: Vec::new(),
            });
        } else if let Some(section) = sections.last_mut() {
            section
                .lines
                .push(line.strip_prefix(indent).unwrap_or(line));
        }
    }
    sections
}

fn source(language: Language, width: Width) -> &'static str {
    match language {
        Language::Python => include_str!("source/helpers.py"),
        Language::Cpp => include_str!("source/helpers.cpp"),
        Language::Java => include_str!("source/Helpers.java"),
        Language::Go => include_str!("source/helpers.go"),
        Language::JavaScript if width == Width::Double => include_str!("source/number.js"),
        Language::JavaScript => include_str!("source/bigint.js"),
        Language::Rust => include_str!("source/helpers.rs"),
    }
}

fn key(builtin: Builtin) -> &'static str {
    match builtin {
        Builtin::FloorDiv => "floor_div",
        Builtin::FloorMod => "floor_mod",
        Builtin::Power => "power",
        Builtin::Abs => "abs",
        Builtin::Min => "min",
        Builtin::Max => "max",
        Builtin::Gcd => "gcd",
        Builtin::Lcm => "lcm",
        Builtin::Isqrt => "isqrt",
        Builtin::Ilog => "ilog",
        Builtin::Valuation => "valuation",
        Builtin::LeastZeckendorf => "least_zeckendorf",
        Builtin::OddPart => "odd_part",
        Builtin::Popcount => "popcount",
        Builtin::IsSquare => "is_square",
        Builtin::IsPower => "is_power",
        Builtin::IsFibonacci => "is_fibonacci",
        Builtin::IsPrime => "is_prime",
        Builtin::IsLargePrime => "is_large_prime",
        Builtin::Spf => "spf",
        Builtin::Lpf => "lpf",
        Builtin::Omega => "omega",
        Builtin::BigOmega => "big_omega",
        Builtin::Tau => "tau",
        Builtin::Phi => "phi",
        Builtin::Sigma => "sigma",
        Builtin::PrimePi => "prime_pi",
        Builtin::Factorial => "factorial",
        Builtin::Comb => "comb",
        Builtin::Divisors => "divisors",
        Builtin::PrimeFactors => "prime_factors",
        Builtin::Digits => "digits",
        Builtin::Primes => "primes",
        Builtin::Powers => "powers",
        Builtin::Fibonacci => "fibonacci",
        Builtin::Submasks => "submasks",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_called_is_cut_out() {
        let used = BTreeSet::from([Builtin::IsSquare, Builtin::Min]);
        let helpers = needed(Language::Java, Width::Word, &used);
        let heads: Vec<&str> = helpers
            .code
            .lines()
            .filter(|line| line.starts_with("static"))
            .collect();
        assert_eq!(
            heads,
            [
                "static long isqrt(long x) {",
                "static boolean isSquare(long x) {"
            ]
        );
        assert!(helpers.imports.is_empty());
        assert_eq!(name(Language::Java, Width::Word, Builtin::Min), "Long.min");
    }

    #[test]
    fn a_section_uses_only_earlier_ones() {
        for language in Language::ALL {
            for width in [Width::Double, Width::Word] {
                let mut earlier = BTreeSet::new();
                for section in sections(language, width) {
                    for used in section.field("uses ") {
                        assert!(earlier.contains(used), "{language:?}: {}", section.marker);
                    }
                    earlier.insert(section.key());
                }
            }
        }
    }
}
