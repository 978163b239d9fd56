//! A rule whose numbers are independent games, taken apart.

use crate::game::Game;
use crate::rule::Clause;

/// Clauses, and the slots that they read or change among those that any clause changes.
struct Tied {
    slots: u32,
    clauses: Vec<Clause>,
}

/// Games under the same header whose sum is `game`, each with some of its clauses. There is only the
/// game itself unless values add, and each move leaves one position.
pub(super) fn games(game: &Game) -> Vec<Game> {
    let rule = &game.rule;
    let arity = rule.arity();
    let is_plain_move = |clause: &Clause| {
        clause.position(arity).is_some() && (0..arity).any(|slot| clause.changes(slot, arity))
    };
    if game.is_misere() || !rule.clauses.iter().all(is_plain_move) {
        return vec![game.clone()];
    }
    let moving = rule.moving_slots();
    let mut groups: Vec<Tied> = Vec::new();
    for clause in &rule.clauses {
        let involved = moving.iter().filter(|slot| clause.involves(**slot, arity));
        let slots = involved.fold(0, |slots, slot| slots | 1 << slot);
        let mut joined = Tied {
            slots,
            clauses: Vec::new(),
        };
        for group in groups.extract_if(.., |group| group.slots & slots != 0) {
            joined.slots |= group.slots;
            if joined.clauses.is_empty() {
                joined.clauses = group.clauses;
            } else {
                joined.clauses.extend(group.clauses);
            }
        }
        joined.clauses.push(clause.clone());
        groups.push(joined);
    }
    if groups.len() == 1 {
        return vec![game.clone()];
    }
    let as_game = |group: Tied| game.with_rule(rule.with_clauses(group.clauses));
    groups.into_iter().map(as_game).collect()
}
