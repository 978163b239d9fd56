//! How moves are written and spoken of.

use std::fmt::Display;
use std::sync::LazyLock;

use divisor_game::tuples::{Move, Position, Tuple};
use divisor_game::{Game, Number};
use serde::Serialize;

use crate::words::{grouped, listed};

/// Text never wraps at this space, so it holds the words of one move together.
pub(crate) const NO_BREAK_SPACE: &str = "\u{a0}";

/// What is left under a header when no position is. There, 0 is a number like any other.
pub(crate) const NOTHING: &str = "nothing";

/// A sentence names no more sizes of heaps than this.
const MAX_SIZES_IN_WORDS: usize = 20;

/// More equal heaps than this are counted, and not named one by one.
const MAX_COPIES_IN_WORDS: u64 = 3;

/// A move as people see it. Numbers of over 40 digits are shortened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShownMove {
    /// What is typed in a match to make it: `3`, `to 2 3`, `12: 3` or `to (3, 5)`.
    pub typed: String,
    /// The same with all its digits, if they were shortened and are not too many for a link to hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_full: Option<String>,
    /// The heap that it changes.
    pub heap: String,
    /// What it leaves of that heap.
    pub leaves: String,
    /// Under a header, the numbers of the position that it changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Vec<String>>,
    /// Under a header, the numbers of each distinct position that it leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Vec<Vec<String>>>,
}

/// The moves as they are typed, with commas between them.
pub(crate) fn joined(moves: &[ShownMove]) -> String {
    let typed: Vec<String> = moves
        .iter()
        .map(|made| made.typed.replace(' ', NO_BREAK_SPACE))
        .collect();
    typed.join(", ")
}

/// The text with each tuple held together on one line.
pub(crate) fn unbroken(text: impl Display) -> String {
    format!("{text:#}").replace(", ", &format!(",{NO_BREAK_SPACE}"))
}

/// What one of the independent pieces of a position is called. Under a header it may be anything but a heap.
pub(crate) fn part_noun(game: &Game) -> &'static str {
    if game.has_header() { "part" } else { "heap" }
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
pub(crate) fn key_to_copies(game: &Game, position: &Position) -> Option<String> {
    let is_many = |copies: &Number| *copies > MAX_COPIES_IN_WORDS.into();
    let (size, copies) = position
        .heaps()
        .iter()
        .find(|(_, copies)| is_many(copies))?;
    let noun = if game.has_header() { "copies" } else { "heaps" };
    Some(format!(
        "`{size:#}×{copies:#}` means {copies:#} {noun} of {size:#}."
    ))
}

/// The position as it stands in a sentence.
pub(crate) fn in_words(game: &Game, position: &Position) -> String {
    Notation::outside_sums(game).in_words(position)
}

/// The position as it stands by itself.
pub(crate) fn written(game: &Game, position: &Position) -> String {
    format!("{:#}", Notation::outside_sums(game).written(position))
}

/// As in "(3, 5)", "(1, 2) and (3, 5)" or "(1, 2) and 6 copies of (3, 5)".
fn parts_in_words(position: &Position) -> String {
    let groups = position.heaps();
    if groups.is_empty() {
        return NOTHING.into();
    }
    if groups.len() > MAX_SIZES_IN_WORDS {
        return format!("parts of {} different kinds", grouped(groups.len() as u64));
    }
    let mut named = Vec::new();
    let mut counted = Vec::new();
    for (part, copies) in groups {
        match copies.to_u64() {
            Some(few @ ..=MAX_COPIES_IN_WORDS) => named.extend(vec![unbroken(part); few as usize]),
            _ => counted.push(format!("{copies:#} copies of {}", unbroken(part))),
        }
    }
    // Counts go last, or one would seem to cover the parts after it too.
    named.append(&mut counted);
    listed(&named, "and")
}

/// As in "12", "heaps of 2, 4 and 4" or "1 heap of 2 and 6 heaps of 3".
fn heaps_in_words(position: &Position) -> String {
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
    has_header: bool,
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
            has_header: game.has_header(),
        }
    }

    pub(crate) fn show(self, made: &Move) -> ShownMove {
        static LARGEST_IN_FULL: LazyLock<Number> =
            LazyLock::new(|| "10^2000".parse().expect("this is a number"));
        let left = made.leaves.iter().map(|(position, _)| position);
        let mut all_numbers = left.clone().chain([&made.heap]).flat_map(Tuple::numbers);
        let fits_a_link = all_numbers.all(|number| *number <= *LARGEST_IN_FULL);
        let typed = self.typed(made, |shown| format!("{shown:#}"));
        let in_full = fits_a_link.then(|| self.typed(made, |shown| shown.to_string()));
        let numbers = |position: &Tuple| -> Vec<String> {
            position
                .numbers()
                .iter()
                .map(|number| format!("{number:#}"))
                .collect()
        };
        ShownMove {
            in_full: in_full.filter(|in_full| *in_full != typed),
            typed,
            heap: format!("{:#}", made.heap),
            leaves: format!("{:#}", self.written(&Position::left_by(made))),
            from: self.has_header.then(|| numbers(&made.heap)),
            to: self.has_header.then(|| left.map(numbers).collect()),
        }
    }

    fn written(self, position: &Position) -> &dyn Display {
        if self.has_header && position.heaps().is_empty() {
            &NOTHING
        } else {
            position
        }
    }

    fn in_words(self, position: &Position) -> String {
        if self.has_header {
            parts_in_words(position)
        } else {
            heaps_in_words(position)
        }
    }

    fn typed(self, made: &Move, write: fn(&dyn Display) -> String) -> String {
        let action = match self.amount_taken(made) {
            Some(amount) => write(&amount),
            None => format!("to {}", write(self.written(&Position::left_by(made)))),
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

    /// The moves as in "taking 1 or 3", "taking 4 from the heap of 8", "replacing 7 with heaps of 2 and 3" or "moving
    /// to (3, 5)".
    pub(crate) fn doing(self, moves: &[Move]) -> String {
        let verb = self.verb_for(moves);
        let by_heap: Vec<String> = moves
            .chunk_by(|a, b| a.heap == b.heap)
            .map(|moves| self.objects(verb, moves))
            .collect();
        format!("{} {}", verb.participle(), by_heap.join(", or "))
    }

    /// As [`Self::doing`], for one move.
    pub(crate) fn making(self, made: &Move) -> String {
        self.doing(std::slice::from_ref(made))
    }

    /// The move as in "takes 4 from the heap of 8".
    pub(crate) fn does(self, made: &Move) -> String {
        let moves = std::slice::from_ref(made);
        let verb = self.verb_for(moves);
        format!("{} {}", verb.third_person(), self.objects(verb, moves))
    }

    /// What follows a move in a sentence to tell the position after it, unless the move has told that already.
    pub(crate) fn leaving(self, left: &Position) -> String {
        if self.takes || self.names_heap {
            format!(", leaving {}", self.in_words(left))
        } else {
            String::new()
        }
    }

    fn verb_for(self, moves: &[Move]) -> Verb {
        let leaves_one = |made| Position::left_by(made).single().is_some();
        if self.takes {
            Verb::Take
        } else if self.has_header && !self.names_heap && moves.iter().all(leaves_one) {
            Verb::MoveTo
        } else {
            Verb::Replace
        }
    }

    /// What follows the verb, for moves that all change the same heap.
    fn objects(self, verb: Verb, moves: &[Move]) -> String {
        let objects: Vec<String> = moves.iter().map(|made| self.object(made)).collect();
        // No word such as "heaps" opens a list of parts, so a word has to stand between two lists.
        let objects =
            if self.has_header && moves.iter().any(|made| is_sum(&Position::left_by(made))) {
                objects.join(", or with ")
            } else {
                listed(&objects, "or")
            };
        let heap = unbroken(&moves[0].heap);
        match verb {
            Verb::Take if self.names_heap => format!("{objects} from the heap of {heap}"),
            Verb::Take | Verb::MoveTo => objects,
            Verb::Replace => format!("{heap} with {objects}"),
        }
    }

    fn object(self, made: &Move) -> String {
        match self.amount_taken(made) {
            Some(amount) => format!("{amount:#}"),
            None if made.leaves.is_empty() => NOTHING.into(),
            None => self.in_words(&Position::left_by(made)),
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

/// What a sentence says that a move does.
#[derive(Clone, Copy)]
enum Verb {
    Take,
    MoveTo,
    Replace,
}

impl Verb {
    fn participle(self) -> &'static str {
        match self {
            Self::Take => "taking",
            Self::MoveTo => "moving to",
            Self::Replace => "replacing",
        }
    }

    fn third_person(self) -> &'static str {
        match self {
            Self::Take => "takes",
            Self::MoveTo => "moves to",
            Self::Replace => "replaces",
        }
    }
}
