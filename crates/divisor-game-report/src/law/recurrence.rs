//! A recurrence for the Grundy values, with its proof.

use divisor_game::{Basis, Recurrence};
use serde::Serialize;

use super::argument::{self, ArgumentJson};
use crate::document::Document;
use crate::json::AsText;

pub(super) fn write(recurrence: &Recurrence, document: &mut Document) {
    document.gap();
    document.paragraph(format!(
        "A recurrence is proved, and it answers far beyond any table. {}",
        recurrence.statement
    ));
    document.gap();
    argument::write(&recurrence.argument, document);
}

#[derive(Serialize)]
pub(super) struct RecurrenceJson<'r> {
    number: &'r str,
    limit: &'r str,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    condition: Option<&'r str>,
    statement: &'r str,
    basis: AsText<Basis>,
    proof: String,
    argument: ArgumentJson<'r>,
}

impl<'r> RecurrenceJson<'r> {
    pub(super) fn new(recurrence: &'r Recurrence) -> Self {
        Self {
            number: &recurrence.number,
            limit: &recurrence.limit,
            condition: recurrence.condition.as_deref(),
            statement: &recurrence.statement,
            basis: AsText(Basis::Proved),
            proof: recurrence.argument.to_string(),
            argument: ArgumentJson::new(&recurrence.argument),
        }
    }
}
