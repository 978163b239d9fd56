//! The answer to each question, from the reports.

use divisor_game::{Basis, Budget, BuiltIn, Game, LawSearch, ProgramRequest};
use divisor_game_report::{
    Explanation, LawReport, Length, Result, Session, Working, conjecture_note,
};
use serde_json::{Value, json};

use crate::question::{Of, ProgramChoice, Question, Typed, Way};
use crate::remark::Remark;

/// The game that a question is about.
pub(crate) struct Asked {
    pub(crate) game: Game,
    pub(crate) budget: Budget,
    pub(crate) session: Session<'static>,
}

impl Asked {
    pub(crate) fn answer(&mut self, question: Question) -> Result<Value> {
        match question {
            Question::Catalog => catalog(),
            Question::Describe => Ok(self.description()),
            Question::Verdict { heaps } => self.verdict(&heaps),
            Question::PlayedOut { heaps } => {
                let explanation = Explanation::new(
                    &mut self.session,
                    &heaps.inputs(&self.game)?,
                    Length::Shortened,
                )?;
                Ok(json!({ "text": explanation.played_out(&mut self.session)? }))
            }
            Question::Table(choice) => self.row(&choice),
            Question::Grid(choice) => self.grid(&choice),
            Question::TableFile { table, format } => self.table_file(&table, format),
            Question::PictureFile { table, picture } => self.picture_file(&table, picture),
            Question::Law { of } => Ok(self.law(&LawReport::find(
                &self.session,
                self.search(of),
                of.quantity(),
            )?)),
            Question::Check { of, formula } => Ok(self.law(&LawReport::check(
                &self.session,
                self.search(of),
                of.quantity(),
                &formula,
            )?)),
            Question::Program(choice) => self.program(&choice),
            Question::Working { method, heap } => self.working(method, &heap),
            Question::Match {
                heaps,
                second,
                lines,
            } => self.replay(&heaps, second, &lines),
        }
    }

    fn description(&self) -> Value {
        let notes: Vec<Remark> = self.game.notes().iter().map(Remark::of_note).collect();
        json!({
            "rule": self.game.rule(),
            "description": self.game.description(),
            "notes": notes,
            "has_header": self.game.has_header(),
            "input_names": self.game.input_names(),
        })
    }

    fn verdict(&mut self, heaps: &Typed) -> Result<Value> {
        let heaps = heaps.inputs(&self.game)?;
        let explanation = Explanation::new(&mut self.session, &heaps, Length::Shortened)?;
        let is_conjectured = explanation.basis() == Basis::Conjectured;
        Ok(json!({
            "first_player_wins": explanation.first_player_wins(),
            "basis": explanation.basis().to_string(),
            "conjecture": is_conjectured.then(|| conjecture_note(&self.session, explanation.position())),
            "text": explanation.verdict(&mut self.session)?,
        }))
    }

    fn search(&self, of: Of) -> LawSearch {
        LawSearch::new(&self.game, of.quantity()).with_partial_results(true)
    }

    fn law(&self, report: &LawReport) -> Value {
        let law = report.law();
        json!({
            "formula": law.map(|law| &law.formula),
            "in_words": law.and_then(|law| law.in_words.as_ref()),
            "basis": law.map(|law| law.basis.to_string()),
            "counterexample": report.counterexample().map(|wrong| wrong.input.numbers().iter().map(ToString::to_string).collect::<Vec<_>>()),
            "stopped_early": report.stopped_early(),
            "text": report.text(&self.session),
        })
    }

    fn program(&self, choice: &ProgramChoice) -> Result<Value> {
        let mut request = ProgramRequest::new(&self.game, choice.language)
            .with_conjectures(true)
            .function_only(choice.function_only)
            .sums(choice.sums);
        if let Some(way) = choice.method {
            request = request.approach(way.approach());
        }
        if let Some(to) = &choice.to {
            request = request.to(to.at_most(u64::MAX)?);
        }
        let program = request.write(&self.budget)?;
        Ok(json!({ "source": program.source, "basis": program.basis.to_string() }))
    }

    fn working(&self, way: Way, heap: &Typed) -> Result<Value> {
        let heap = heap.number()?;
        let method = way.method();
        let run = method.run(&heap, &self.budget)?;
        let working = Working { method, heap, run };
        Ok(
            json!({ "steps": working.steps(), "complete": working.run.visits_complete, "totals": working.totals() }),
        )
    }
}

fn catalog() -> Result<Value> {
    let entry = |game: &BuiltIn| {
        Ok(json!({
            "name": game.name,
            "title": game.title,
            "description": game.description,
            "source": game.source,
            "constants": game.parameters,
            "start": game.start,
            "input_size": Game::named(&game.name)?.input_names().len(),
        }))
    };
    let games: Result<Vec<Value>> = BuiltIn::including_headers().iter().map(entry).collect();
    Ok(json!({ "games": games?, "functions": Game::function_names().collect::<Vec<_>>() }))
}
