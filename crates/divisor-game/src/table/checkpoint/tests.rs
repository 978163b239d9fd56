use std::ops::Range;
use std::sync::{Arc, Mutex};

use fastrand::Rng;

use super::Checkpoint;
use crate::rule::random;
use crate::table::store::Store;
use crate::work::Keeper;
use crate::{Basis, Budget, ErrorKind, Finding, Game, LawSearch, Quantity, Result, Table};

/// Stands in for a file.
#[derive(Clone, Default)]
struct Bytes(Arc<Mutex<Vec<u8>>>);

impl Bytes {
    fn of(bytes: &[u8]) -> Self {
        Self(Arc::new(Mutex::new(bytes.to_vec())))
    }

    fn content(&self) -> Vec<u8> {
        self.0.lock().unwrap().clone()
    }

    fn open(&self, game: &Game, quantity: Quantity) -> Result<Checkpoint> {
        let (source, sink) = (self.0.clone(), self.0.clone());
        let read = move |range: Range<u64>| {
            let bytes = source.lock().unwrap();
            let [start, end] = [range.start, range.end].map(|at| bytes.len().min(at as usize));
            Ok(bytes[start..end].to_vec())
        };
        let append = move |bytes| sink.lock().unwrap().extend(bytes);
        let checkpoint = Checkpoint::open(game, quantity, read, append)?;
        let sound = checkpoint.sound_bytes() as usize;
        self.0.lock().unwrap().truncate(sound);
        Ok(checkpoint)
    }

    fn budget(&self, game: &Game, quantity: Quantity) -> Budget {
        let checkpoint = self.open(game, quantity).unwrap();
        checkpoint.added_to(Budget::default())
    }
}

fn values(game: &Game, quantity: Quantity, last: u64, budget: &Budget) -> Vec<u64> {
    let table = Table::new(game, quantity, 0..=last, budget).unwrap();
    table.map(|row| row.unwrap().1).collect()
}

/// A checkpoint that is sound in form, whatever the values are.
fn holding(game: &Game, quantity: Quantity, values: &[u32]) -> Bytes {
    let mut store = match quantity {
        Quantity::Outcome => Store::of_outcomes(),
        Quantity::Grundy | Quantity::Remoteness => Store::of_numbers(),
    };
    store.extend(values, &Budget::default()).unwrap();
    let bytes = Bytes::default();
    let checkpoint = bytes.open(game, quantity).unwrap();
    checkpoint.0.save(store.packed(0..values.len()));
    bytes
}

#[test]
fn a_resumed_table_equals_a_fresh_one() {
    let mut rng = Rng::with_seed(41);
    for _ in 0..40 {
        let game = Game::from_rule(&random::rule(&mut rng, true, true)).unwrap();
        let quantities = [Quantity::Grundy, Quantity::Outcome, Quantity::Remoteness];
        let kinds = if game.splits() { 2 } else { 3 };
        let quantity = quantities[rng.usize(..kinds)];
        let is_misere = !game.splits() && rng.bool();
        let game = if is_misere { game.misere() } else { game };
        let fresh = values(&game, quantity, 1500, &Budget::default());
        let bytes = Bytes::default();
        for last in [rng.u64(..200), rng.u64(..1500), rng.u64(..1500), 1500] {
            let resumed = values(&game, quantity, last, &bytes.budget(&game, quantity));
            assert_eq!(resumed, fresh[..=last as usize], "{}", game.rule());
        }
        assert_eq!(bytes.open(&game, quantity).unwrap().last_heap(), Some(1500));
    }
}

#[test]
fn wide_values_and_windows_are_resumed() {
    for (rule, quantity, memory) in [
        ("n - k for k in range(1, n + 1)", Quantity::Grundy, 1 << 30),
        ("n - k for k in [2, 7, 300]", Quantity::Grundy, 1 << 17),
        ("n - k for k in [2, 7, 300]", Quantity::Outcome, 1 << 15),
    ] {
        let game = Game::from_rule(rule).unwrap();
        let fresh = values(&game, quantity, 400_000, &Budget::default());
        let bytes = Bytes::default();
        for last in [1001, 70_003, 300_007, 400_000] {
            let budget = bytes.budget(&game, quantity).with_memory(memory);
            assert!(values(&game, quantity, last, &budget) == fresh[..=last as usize]);
        }
    }
}

#[test]
fn no_cut_and_no_changed_bit_gives_a_wrong_value() {
    let (game, quantity) = (Game::named("kayles").unwrap(), Quantity::Grundy);
    let fresh = values(&game, quantity, 60, &Budget::default());
    let bytes = Bytes::default();
    for last in [10, 30, 60] {
        values(&game, quantity, last, &bytes.budget(&game, quantity));
    }
    let whole = bytes.content();
    let header = bytes.open(&game, quantity).unwrap().0.format.header.len();
    for place in 0..whole.len() {
        let mut changed = whole.clone();
        changed[place] ^= 1 << (place % 8);
        for (spoilt, is_refused) in [(&whole[..place], false), (&changed[..], place < header)] {
            let opened = Bytes::of(spoilt).open(&game, quantity);
            assert_eq!(opened.is_err(), is_refused, "{place}");
            let Ok(checkpoint) = opened else { continue };
            assert!(checkpoint.last_heap() < Some(60));
            let budget = checkpoint.added_to(Budget::default());
            assert_eq!(values(&game, quantity, 60, &budget), fresh);
            assert_eq!(checkpoint.last_heap(), Some(60));
        }
    }
}

#[test]
fn a_game_is_known_by_its_meaning() {
    let rule = "n - x for x in range(1, k); n // 2";
    let with_k = |k| Game::from_rule_with(rule, &[("k", k)]).unwrap();
    let bytes = holding(&with_k("40"), Quantity::Grundy, &[0, 1]);
    let respelt = Game::from_rule("n//2 # halve\nn-take for take in range(1, 4*10)").unwrap();
    let last_heap = |game: &Game, quantity| Ok(bytes.open(game, quantity)?.last_heap());
    assert_eq!(last_heap(&respelt, Quantity::Grundy).unwrap(), Some(1));
    for (game, quantity, cause) in [
        (with_k("41"), Quantity::Grundy, "another game"),
        (with_k("40").misere(), Quantity::Grundy, "not for misère"),
        (with_k("40"), Quantity::Outcome, "not for outcomes"),
    ] {
        let refused: Result<_> = last_heap(&game, quantity);
        assert!(refused.unwrap_err().message().contains(cause));
    }
}

#[test]
fn saved_values_are_used_but_only_by_their_own_table() {
    let game = Game::from_rule("n - 1").unwrap();
    let bytes = holding(&game, Quantity::Grundy, &[0, 7, 0]);
    let budget = bytes.budget(&game, Quantity::Grundy);
    assert_eq!(values(&game, Quantity::Grundy, 2, &budget), [0, 7, 0]);
    let before = bytes.content();
    let other = Game::from_rule("n - 2").unwrap();
    assert_eq!(values(&other, Quantity::Grundy, 3, &budget), [0, 0, 1, 1]);
    assert_eq!(bytes.content(), before);
}

#[test]
fn a_proof_says_when_it_trusts_a_checkpoint() {
    for (rule, is_trusted) in [
        ("n - k for k in range(1, 50000)", true),
        ("n - k for k in [1, 3, 4]", false),
    ] {
        let game = Game::from_rule(rule).unwrap();
        let bytes = Bytes::default();
        for is_resumed in [false, true] {
            let search = LawSearch::new(&game, Quantity::Outcome);
            let finding = search.find(&bytes.budget(&game, Quantity::Outcome));
            let Finding::Law(law) = finding.unwrap() else {
                panic!("{rule} has a law");
            };
            assert_eq!(law.basis, Basis::Proved);
            let says_so = law.proof.unwrap().contains("checkpoint");
            assert_eq!(says_so, is_trusted && is_resumed, "{rule}");
        }
    }
}

#[test]
fn values_that_contradict_a_proof_are_blamed_on_the_checkpoint() {
    let game = Game::from_rule("n - 1").unwrap();
    let mut outcomes: Vec<u32> = (0..5000).map(|heap| heap % 2).collect();
    outcomes[4000] = 1;
    let budget = holding(&game, Quantity::Outcome, &outcomes).budget(&game, Quantity::Outcome);
    let search = LawSearch::new(&game, Quantity::Outcome).to(4999);
    let error = search.find(&budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(error.message().contains("n = 4000"), "{error}");
}
