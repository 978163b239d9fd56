//! A formula that fits, with its proof or its evidence.

use divisor_game::{Basis, Game, Law, Number, Quantity};
use serde::Serialize;

use super::argument::{self, ArgumentJson};
use super::automaton;
use super::checked::Checked;
use super::recurrence::{self, RecurrenceJson};
use crate::conjecture::evidence_from;
use crate::document::Document;
use crate::json::{AsText, is_false};
use crate::session::{Control, Session};
use crate::words::{clipped, listed};

/// Text for people cuts a longer formula.
const MAX_FORMULA_CHARS: usize = 2000;

/// Words and a formula that are longer together get a line each.
const MAX_ONE_LINE: usize = 36;

pub(super) fn text(law: &Law, session: &Session) -> Document {
    let mut document = Document::introducing(&session.game);
    let opening = if law.quantity == Quantity::Grundy {
        "The Grundy value is"
    } else {
        "The first player wins when"
    };
    let formula = clipped(&law.formula, MAX_FORMULA_CHARS);
    let start = scope(&session.game, law);
    match &law.in_words {
        Some(words) if words.len() + formula.len() > MAX_ONE_LINE => {
            document.paragraph(format!("{opening} {words}:"));
            document.verbatim(format!("  {formula}   {start}"));
        }
        Some(words) => document.verbatim(format!("{opening} {words}:  {formula}   {start}")),
        None => document.verbatim(format!("{opening}  {formula}   {start}")),
    }
    if law.formula.chars().count() > MAX_FORMULA_CHARS {
        let json = session.name_of(Control::Json);
        document.paragraph(format!("The formula is shortened; {json} has it whole."));
    }
    if let Some(repeats) = law.periodicity {
        let rise = match repeats.saltus {
            0 => String::new(),
            saltus => format!(", rising by {saltus} each time"),
        };
        document.paragraph(format!(
            "The pattern repeats with period {}, from n = {} on{rise}.",
            repeats.period, repeats.preperiod
        ));
    }
    automaton::write(&law.automata, &mut document);
    document.gap();
    let checked = Checked::new(&session.game, &law.checked);
    match &law.argument {
        Some(argument) => argument::write(argument, &mut document),
        None if law.basis == Basis::Computed => document.paragraph(format!(
            "Computed exactly for every heap up to {checked}, by runs: as n grows, the heaps that its moves \
             leave never fall, so the value can change only where one of those enters another run. \
             The formula says nothing of larger heaps."
        )),
        None => document.paragraph(format!(
            "Conjectured, not proved. {}",
            evidence_from(&checked, law)
        )),
    }
    if let (None, Some(proved)) = (&law.argument, &law.recurrence) {
        recurrence::write(proved, &mut document);
    }
    if law.stopped_early {
        let noun = checked.noun();
        document.paragraph(format!("The work stopped early, at the limit of time or memory, with a table of the {noun}s up to {checked}."));
    }
    document
}

/// The inputs that the law speaks of, in brackets.
fn scope(game: &Game, law: &Law) -> String {
    if law.basis == Basis::Computed {
        return format!(
            "(for {} ≤ n ≤ {})",
            law.from,
            Checked::new(game, &law.checked)
        );
    }
    if game.is_on_one_heap() {
        return format!("(for n ≥ {})", law.from);
    }
    if let Some(condition) = &law.condition {
        return format!("(where {})", clipped(condition, MAX_FORMULA_CHARS));
    }
    let is_natural = |name| format!("{name} ≥ 0");
    let conditions: Vec<String> = game.input_names().into_iter().map(is_natural).collect();
    format!("(for {})", listed(&conditions, "and"))
}

#[derive(Serialize)]
pub(super) struct LawJson<'l> {
    formula: &'l str,
    basis: AsText<Basis>,
    checked_to: Checked<'l>,
    proof: Option<&'l str>,
    #[serde(flatten)]
    periodicity: Option<PeriodicityJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    constant_beyond: Option<AsText<&'l Number>>,
    #[serde(skip_serializing_if = "is_false")]
    stopped_early: bool,
    /// Only the check of a formula has this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    holds: Option<bool>,
    from: u64,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    condition: Option<&'l str>,
    in_words: Option<&'l str>,
    argument: Option<ArgumentJson<'l>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recurrence: Option<RecurrenceJson<'l>>,
}

#[derive(Serialize)]
struct PeriodicityJson {
    period: u64,
    preperiod: u64,
    saltus: u64,
}

impl<'l> LawJson<'l> {
    pub(super) fn found(game: &'l Game, law: &'l Law) -> Self {
        Self {
            formula: &law.formula,
            basis: AsText(law.basis),
            checked_to: Checked::new(game, &law.checked),
            condition: law.condition.as_deref(),
            proof: law.proof.as_deref(),
            from: law.from,
            in_words: law.in_words.as_deref(),
            argument: law.argument.as_ref().map(ArgumentJson::new),
            periodicity: law.periodicity.map(|repeats| PeriodicityJson {
                period: repeats.period,
                preperiod: repeats.preperiod,
                saltus: repeats.saltus,
            }),
            constant_beyond: law.constant_beyond.as_ref().map(AsText),
            stopped_early: law.stopped_early,
            holds: None,
            recurrence: law.recurrence.as_deref().map(RecurrenceJson::new),
        }
    }

    pub(super) fn holding(game: &'l Game, law: &'l Law) -> Self {
        Self {
            holds: Some(true),
            ..Self::found(game, law)
        }
    }
}
