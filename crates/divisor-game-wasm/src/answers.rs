//! The answer to each question, from the reports.

use divisor_game::{Basis, Budget, BuiltIn, Game, LawSearch, ProgramRequest, Table};
use divisor_game_report::{
    Chart, Explanation, Happening, LawReport, Length, Match, Medium, Need, Opponent, Player,
    Result, Session, TableWriter, Working, conjecture_note,
};
use serde_json::{Value, json};

use crate::question::{Format, Of, ProgramChoice, Question, Typed, Way};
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
            Question::Catalog => Ok(catalog()),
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
            Question::Table { of, to } => {
                let values = self.table(of, &to)?.map(|row| row.map(|(_, value)| value));
                Ok(json!({ "values": values.collect::<divisor_game::Result<Vec<u64>>>()? }))
            }
            Question::TableFile { of, to, format } => self.table_file(of, &to, format),
            Question::PictureFile { of, to, picture } => {
                let chart = Chart::new(
                    &mut self.session,
                    picture.kind(),
                    of.measure(),
                    1..=to.last_heap()?,
                    Medium::Svg,
                )?;
                Ok(json!({ "content": chart.draw() }))
            }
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
        json!({ "rule": self.game.rule(), "description": self.game.description(), "notes": notes })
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

    fn table(&self, of: Of, to: &Typed) -> Result<Table> {
        Ok(Table::new(
            &self.game,
            of.quantity(),
            1..=to.last_heap()?,
            &self.budget,
        )?)
    }

    fn table_file(&self, of: Of, to: &Typed, format: Format) -> Result<Value> {
        let heaps = [1..=to.last_heap()?];
        let mut writer = TableWriter::new(
            &self.game,
            of.measure(),
            &heaps,
            format.rows(),
            &self.budget,
        )?;
        let mut content = Vec::new();
        while writer.write_more(&mut content)? {}
        Ok(json!({ "content": String::from_utf8_lossy(&content) }))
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
            "counterexample": report.counterexample().map(|wrong| wrong.heap),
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

    /// The page keeps only what was clicked, so that a link can hold a match.
    fn replay(&mut self, heaps: &Typed, second: bool, lines: &[String]) -> Result<Value> {
        let user = if second { Player::Bob } else { Player::Alice };
        let mut played = Match::new(
            self.session.position(&heaps.inputs(&self.game)?)?,
            user,
            Opponent::Perfect,
        );
        let mut events = Vec::new();
        let mut lines = lines.iter();
        loop {
            while played.need() == Need::Work {
                events.extend(played.advance(&mut self.session)?);
            }
            let Some(line) = lines.next() else { break };
            events.extend(played.input(&mut self.session, line)?);
        }
        let listed = played
            .input(&mut self.session, "moves")?
            .pop()
            .map(|event| event.happening);
        let (moves, complete) = match listed {
            Some(Happening::Listed { moves, complete }) => (moves, complete),
            _ => (Vec::new(), true),
        };
        Ok(json!({
            "events": events,
            "position": played.position_text(&self.session),
            "over": played.need() == Need::Nothing,
            "moves": moves,
            "moves_complete": complete,
        }))
    }
}

fn catalog() -> Value {
    let entry = |game: &BuiltIn| json!({ "name": game.name, "title": game.title, "description": game.description, "source": game.source, "constants": game.parameters });
    let games: Vec<Value> = BuiltIn::all().iter().map(entry).collect();
    json!({ "games": games, "functions": Game::function_names().collect::<Vec<_>>() })
}
