//! A match against perfect play, and its board.

use divisor_game::Game;
use divisor_game::tuples::{Position, Tuple};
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
        let Some(square) = square_of(position) else {
            return;
        };
        // Play has no cycles, so a square comes again only if nothing has moved, or moves were taken back.
        if let Some(index) = self.0.iter().position(|&earlier| earlier == square) {
            self.0.truncate(index);
        }
        self.0.push(square);
    }
}

fn square_of(position: &Position) -> Option<Square> {
    let [across, up] = position.single()?.numbers() else {
        return None;
    };
    let square = [across.to_u64()?, up.to_u64()?];
    fits(square).then_some(square)
}

fn fits(square: Square) -> bool {
    square.iter().all(|&number| number <= MAX_ON_BOARD)
}

impl Asked {
    /// The page keeps only what was clicked, so that a link can hold a match.
    pub(crate) fn replay(
        &mut self,
        heaps: &Typed,
        second: bool,
        lines: &[String],
    ) -> Result<Value> {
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
        let board = Board::new(&self.game, played.position(), trail, &moves).filter(|_| complete);
        Ok(json!({
            "events": events,
            "position": played.position_text(&self.session),
            "over": played.need() == Need::Nothing,
            "moves": moves,
            "moves_complete": complete,
            "board": board,
        }))
    }
}

impl<'m> Board<'m> {
    /// There is a board only if it can show the position and every one of its moves.
    fn new(
        game: &'m Game,
        position: &Position,
        trail: Trail,
        moves: &'m [ShownMove],
    ) -> Option<Self> {
        square_of(position)?;
        Some(Self {
            names: game.names(),
            trail: trail.0,
            targets: moves.iter().map(Target::new).collect::<Option<_>>()?,
        })
    }
}

impl<'m> Target<'m> {
    fn new(made: &'m ShownMove) -> Option<Self> {
        let [across, up] = &made.to.as_ref()?.first()?[..] else {
            return None;
        };
        let square = [across.parse().ok()?, up.parse().ok()?];
        let leaves_no_more = made.leaves == Tuple::new(square).to_string();
        (leaves_no_more && fits(square)).then_some(Self { square, made })
    }
}
