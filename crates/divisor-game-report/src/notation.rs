//! How moves are written and spoken of.

use std::fmt::Display;
use std::sync::LazyLock;

use divisor_game::tuples::{Move, Position, Tuple};
use divisor_game::{Game, Number};
use serde::Serialize;

use crate::words::{grouped, listed};

/// Text never wraps at this space, so it holds the words of one move together.
pub(crate) const NO_BREAK_SPACE: &str = "\u{a0}";

/// A sentence names no more sizes of heaps than this.
const MAX_SIZES_IN_WORDS: usize = 20;

/// More equal heaps than this are counted, and not named one by one.
const MAX_COPIES_IN_WORDS: u64 = 3;

/// A move as people see it. Numbers of over 40 digits are shortened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShownMove {
    /// What is typed in a match to make it: `3`, `to 2 3` or `12: 3`.
    pub typed: String,
    /// The same with all its digits, if they were shortened and are not too many for a link to hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_full: Option<String>,
    /// The heap that it changes.
    pub heap: String,
    /// What it leaves of that heap.
    pub leaves: String,
}

/// The moves as they are typed, with commas between them.
pub(crate) fn joined(moves: &[ShownMove]) -> String {
    let typed: Vec<String> = moves
        .iter()
        .map(|made| made.typed.replace(' ', NO_BREAK_SPACE))
        .collect();
    typed.join(", ")
}

/// The same move in the form that serves every game. The game must have no header.
pub(crate) fn on_tuples(game: &Game, made: &divisor_game::Move) -> Move {
    let left = made.leaves.iter();
    let left: Vec<_> = left
        .map(|(size, copies)| (Tuple::new([size]), copies.clone()))
        .collect();
    game.move_leaving(&Tuple::new([&made.heap]), &left)
        .expect("without a header, a position is one number")
}

/// Whether the game is played on several numbers, now or later. Only then is a number called a heap.
pub(crate) fn has_heaps(game: &Game, position: &Position) -> bool {
    game.splits() || is_sum(position)
}

pub(crate) fn is_sum(position: &Position) -> bool {
    !position.heaps().is_empty() && position.single().is_none()
}

/// How to read a position such as `1×4`, if this one is written so.
pub(crate) fn key_to_copies(position: &Position) -> Option<String> {
    let is_many = |copies: &Number| *copies > MAX_COPIES_IN_WORDS.into();
    let (size, copies) = position
        .heaps()
        .iter()
        .find(|(_, copies)| is_many(copies))?;
    Some(format!(
        "`{size:#}×{copies:#}` means {copies:#} heaps of {size:#}."
    ))
}

/// The position as it stands in a sentence: "12", "heaps of 2, 4 and 4" or "1 heap of 2 and 6 heaps of 3".
pub(crate) fn in_words(position: &Position) -> String {
    let groups = position.heaps();
    if !is_sum(position) {
        return format!("{position:#}");
    }
    if groups.len() > MAX_SIZES_IN_WORDS {
        return format!("heaps of {} different sizes", grouped(groups.len() as u64));
    }
    let mut sizes = Vec::new();
    for (size, copies) in groups {
        match copies.to_u64() {
            Some(few @ ..=MAX_COPIES_IN_WORDS) => {
                sizes.extend((0..few).map(|_| format!("{size:#}")))
            }
            _ => return counted_by_size(groups),
        }
    }
    format!("heaps of {}", listed(&sizes, "and"))
}

fn counted_by_size(groups: &[(Tuple, Number)]) -> String {
    let group = |(size, copies): &(Tuple, Number)| match copies.to_u64() {
        Some(1) => format!("1 heap of {size:#}"),
        _ => format!("{copies:#} heaps of {size:#}"),
    };
    listed(&groups.iter().map(group).collect::<Vec<_>>(), "and")
}

/// How the moves of one position are written.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    /// Whether a move is named by what it takes, and not by what it leaves.
    pub(crate) takes: bool,
    /// Whether a move has to name its heap.
    pub(crate) names_heap: bool,
}

impl Notation {
    pub(crate) fn new(game: &Game, position: &Position) -> Self {
        Self {
            names_heap: position.single().is_none(),
            ..Self::outside_sums(game)
        }
    }

    pub(crate) fn outside_sums(game: &Game) -> Self {
        Self {
            takes: game.moves_take(),
            names_heap: false,
        }
    }

    pub(crate) fn show(self, made: &Move) -> ShownMove {
        static LARGEST_IN_FULL: LazyLock<Number> =
            LazyLock::new(|| "10^2000".parse().expect("this is a number"));
        let typed = self.typed(made, |shown| format!("{shown:#}"));
        let in_full = made
            .heap
            .numbers()
            .iter()
            .all(|number| *number <= *LARGEST_IN_FULL)
            .then(|| self.typed(made, |shown| shown.to_string()));
        ShownMove {
            in_full: in_full.filter(|in_full| *in_full != typed),
            typed,
            heap: format!("{:#}", made.heap),
            leaves: format!("{:#}", Position::left_by(made)),
        }
    }

    fn typed(self, made: &Move, write: fn(&dyn Display) -> String) -> String {
        let action = match self.amount_taken(made) {
            Some(amount) => write(&amount),
            None => format!("to {}", write(&Position::left_by(made))),
        };
        if self.names_heap {
            format!("{}: {action}", write(&made.heap))
        } else {
            action
        }
    }

    pub(crate) fn show_all(self, moves: &[Move]) -> Vec<ShownMove> {
        moves.iter().map(|made| self.show(made)).collect()
    }

    /// The moves as in "taking 1 or 3", "taking 4 from the heap of 8" or "replacing 7 with heaps of 2 and 3".
    pub(crate) fn doing(self, moves: &[Move]) -> String {
        let verb = if self.takes { "taking" } else { "replacing" };
        let by_heap: Vec<String> = moves
            .chunk_by(|a, b| a.heap == b.heap)
            .map(|moves| self.objects(moves))
            .collect();
        format!("{verb} {}", by_heap.join(", or "))
    }

    /// As [`Self::doing`], for one move.
    pub(crate) fn making(self, made: &Move) -> String {
        self.doing(std::slice::from_ref(made))
    }

    /// The move as in "takes 4 from the heap of 8".
    pub(crate) fn does(self, made: &Move) -> String {
        let verb = if self.takes { "takes" } else { "replaces" };
        format!("{verb} {}", self.objects(std::slice::from_ref(made)))
    }

    /// What follows a move in a sentence to tell the position after it, unless the move has told that already.
    pub(crate) fn leaving(self, left: &Position) -> String {
        if self.takes || self.names_heap {
            format!(", leaving {}", in_words(left))
        } else {
            String::new()
        }
    }

    /// What follows the verb, for moves that all change the same heap.
    fn objects(self, moves: &[Move]) -> String {
        let objects: Vec<String> = moves.iter().map(|made| self.object(made)).collect();
        let objects = listed(&objects, "or");
        let heap = &moves[0].heap;
        match (self.takes, self.names_heap) {
            (true, false) => objects,
            (true, true) => format!("{objects} from the heap of {heap:#}"),
            (false, _) => format!("{heap:#} with {objects}"),
        }
    }

    fn object(self, made: &Move) -> String {
        match self.amount_taken(made) {
            Some(amount) => format!("{amount:#}"),
            None if made.leaves.is_empty() => "nothing".into(),
            None => in_words(&Position::left_by(made)),
        }
    }

    fn amount_taken(self, made: &Move) -> Option<Number> {
        if self.takes {
            made.on_one_heap()?.taken()
        } else {
            None
        }
    }
}
