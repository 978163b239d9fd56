//! A match against perfect play, and its board.

use divisor_game::tuples::{Position, Solver};
use divisor_game_report::{Happening, Match, Need, Opponent, Player, Result, ShownMove};
use serde::Serialize;
use serde_json::{Value, json};

use crate::answers::Asked;
use crate::question::Typed;

/// With larger numbers, a board's squares would be too small to tap.
const MAX_ON_BOARD: u64 = 25;

/// How far across a position is on the board, and how far up.
type Square = [u64; 2];

#[derive(Serialize)]
struct Board<'m> {
    names: Vec<&'m str>,
    trail: Vec<Square>,
    targets: Vec<Target<'m>>,
}

#[derive(Serialize)]
struct Target<'m> {
    square: Square,
    made: &'m ShownMove,
}

/// The squares that a match has stood on.
#[derive(Default)]
struct Trail(Vec<Square>);

impl Trail {
    fn visit(&mut self, position: &Position) {
        let Some(square) = square_of(position) else { return };
        // Play has no cycles, so a square comes again only if nothing has moved, or moves were taken back.
        if let Some(index) = self.0.iter().position(|&earlier| earlier == square) {
            self.0.truncate(index);
        }
        self.0.push(square);
    }
}

fn square_of(position: &Position) -> Option<Square> {
    let [across, up] = position.single()?.numbers() else { return None };
    let square = [across.to_u64()?, up.to_u64()?];
    square.iter().all(|&number| number <= MAX_ON_BOARD).then_some(square)
}

impl Asked {
    /// The page keeps only what was clicked, so that a link can hold a match.
    pub(crate) fn replay(&mut self, heaps: &Typed, second: bool, lines: &[String]) -> Result<Value> {
        let user = if second { Player::Bob } else { Player::Alice };
        let start = self.session.position(&heaps.inputs(&self.game)?)?;
        let mut played = Match::new(start, user, Opponent::Perfect);
        let mut events = Vec::new();
        let mut trail = Trail::default();
        let mut lines = lines.iter();
        loop {
            trail.visit(played.position());
            if played.need() == Need::Work {
                events.extend(played.advance(&mut self.session)?);
                continue;
            }
            let Some(line) = lines.next() else { break };
            events.extend(played.input(&mut self.session, line)?);
        }
        let listed = played.input(&mut self.session, "moves")?.pop();
        let (moves, complete) = match listed.map(|event| event.happening) {
            Some(Happening::Listed { moves, complete }) => (moves, complete),
            _ => (Vec::new(), true),
        };
        let board = if complete { self.board(played.position(), trail, &moves)? } else { None };
        Ok(json!({
            "events": events,
            "position": format!("{:#}", played.position()),
            "over": played.need() == Need::Nothing,
            "moves": moves,
            "moves_complete": complete,
            "board": board,
        }))
    }

    /// There is a board only if it can show the position and every one of its moves.
    fn board<'m>(&'m self, position: &Position, trail: Trail, shown: &'m [ShownMove]) -> Result<Option<Board<'m>>> {
        if square_of(position).is_none() {
            return Ok(None);
        }
        let legal = Solver::new(&self.game, &self.budget).legal_moves(position, Some(shown.len()))?;
        let target = |left: Position| {
            let leaves = format!("{left:#}");
            let made = shown.iter().find(|made| made.leaves == leaves)?;
            Some(Target { square: square_of(&left)?, made })
        };
        let targets: Option<Vec<Target>> = legal.moves.iter().map(Position::left_by).map(target).collect();
        Ok(targets.map(|targets| Board { names: self.game.names(), trail: trail.0, targets }))
    }
}
