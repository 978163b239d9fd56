//! The values of a game's first inputs, for the page to draw or for a visitor to download.

use std::ops::RangeInclusive;

use divisor_game::Game;
use divisor_game::tuples::Table;
use divisor_game_report::{Chart, Error, Medium, Result, TableWriter, input_ranges};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::answers::Asked;
use crate::question::{Format, Of, Picture, Typed};

/// A longer table would be slow to send, and a picture could not show it.
const MAX_ROW: u64 = 1_000_000;

/// On a phone, a larger grid would have less than a pixel for each cell.
const MAX_GRID_SIDE: u64 = 300;

/// Which values are wanted.
#[derive(Deserialize)]
pub(crate) struct TableChoice {
    of: Of,
    /// The last value of each of the input's first two numbers.
    to: Typed,
    /// The one value of each further number.
    #[serde(default)]
    fixed: Vec<Typed>,
}

impl TableChoice {
    fn ranges(&self, game: &Game) -> Result<Vec<RangeInclusive<u64>>> {
        let varying = game.input_names().len().min(2);
        let (start, most) = if varying == 1 {
            (None, MAX_ROW)
        } else {
            (Some(0), MAX_GRID_SIDE)
        };
        let mut first = vec![start; varying];
        let mut last = vec![Some(self.to.at_most(most)?); varying];
        for number in &self.fixed {
            let number = Some(number.at_most(u64::MAX)?);
            first.push(number);
            last.push(number);
        }
        input_ranges(game, &first, &last)
    }
}

impl Asked {
    pub(crate) fn row(&self, choice: &TableChoice) -> Result<Value> {
        let ranges = choice.ranges(&self.game)?;
        let first = *ranges[0].start();
        // An input that is not meant has no row, and stays `None`.
        let mut values = vec![None; ranges[0].clone().count()];
        for row in Table::new(&self.game, choice.of.quantity(), &ranges, &self.budget)? {
            let row = row?;
            values[(row.input()[0] - first) as usize] = Some(row.value());
        }
        Ok(json!({ "first": first, "values": values }))
    }

    pub(crate) fn grid(&self, choice: &TableChoice) -> Result<Value> {
        let ranges = choice.ranges(&self.game)?;
        let [_, up, ..] = &ranges[..] else {
            return Err(Error::Input("a grid needs an input of two numbers".into()));
        };
        let side = *up.end() as usize + 1;
        let mut values = vec![vec![None; side]; side];
        for row in Table::new(&self.game, choice.of.quantity(), &ranges, &self.budget)? {
            let row = row?;
            values[row.input()[0] as usize][row.input()[1] as usize] = Some(row.value());
        }
        Ok(json!({ "values": values }))
    }

    pub(crate) fn table_file(&self, choice: &TableChoice, format: Format) -> Result<Value> {
        let ranges = choice.ranges(&self.game)?;
        let measure = choice.of.measure();
        let mut writer =
            TableWriter::new(&self.game, measure, &ranges, format.table(), &self.budget)?;
        let mut content = Vec::new();
        while writer.write_more(&mut content)? {}
        Ok(json!({ "content": String::from_utf8_lossy(&content) }))
    }

    pub(crate) fn picture_file(&mut self, choice: &TableChoice, picture: Picture) -> Result<Value> {
        let ranges = choice.ranges(&self.game)?;
        let measure = choice.of.measure();
        let chart = Chart::over(
            &mut self.session,
            picture.kind(),
            measure,
            &ranges,
            Medium::Svg,
        )?;
        Ok(json!({ "content": chart.draw() }))
    }
}
