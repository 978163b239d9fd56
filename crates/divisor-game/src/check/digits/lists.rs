//! Lists: as the set of their items, which serves loops and `in`, or item by item where their length is fixed.

use super::arithmetic::Bitwise;
use super::dfa::Dfa;
use super::numeration::Kind;
use super::set::Set;
use super::translator::{Piece, Translator, Value, has_counts, untranslatable};
use crate::arith::Int;
use crate::check::certificate::Numeration;
use crate::check::declined::{Checked, Declined, require};
use crate::rule::{Binary, Expr, Function, Op, View, short_list};

/// A constant range is written out up to this length, so that its variable may be a factor or a divisor.
const MAX_WRITTEN_RANGE: usize = 12;

/// Any other constant list is written out up to this length.
const MAX_WRITTEN: usize = 1 << 10;

impl Translator<'_> {
    /// A value with one alternative for each item.
    pub(super) fn items(&mut self, list: &Expr) -> Checked<Value> {
        let is_range = list.op == Op::Call(Function::Range);
        let most = if is_range {
            MAX_WRITTEN_RANGE
        } else {
            MAX_WRITTEN
        };
        if let Some(items) = short_list(list, most) {
            return self.written_items(&items);
        }
        match list.view() {
            View::List(items) => self.written_items(items),
            View::Concat { first, second } => {
                let pieces = [self.items(first)?, self.items(second)?].concat();
                self.merged(pieces)
            }
            View::If {
                condition,
                then,
                otherwise,
            } => self.branches(condition, then, otherwise, Self::items),
            View::When { condition, body } => {
                self.branches(condition, body, &Expr::node(Op::List, []), Self::items)
            }
            View::Each {
                variable,
                source,
                body,
            } => {
                let source = self.items(source)?;
                self.for_each(&source, &mut |this, item| {
                    this.bind(variable.slot, item);
                    this.items(body)
                })
            }
            View::Sorted(list) | View::Distinct(list) => self.items(list),
            View::Call { function, args } => self.called_items(function, args),
            View::Repeat { .. }
            | View::Slice { .. }
            | View::Int(_)
            | View::Var(_)
            | View::Neg(_)
            | View::Not(_)
            | View::Binary { .. }
            | View::And(_)
            | View::Or(_)
            | View::In { .. }
            | View::Fold { .. }
            | View::Index { .. }
            | View::Automaton(_)
            | View::SameItems { .. } => untranslatable(),
        }
    }

    fn written_items(&mut self, items: &[Expr]) -> Checked<Value> {
        let mut pieces = Vec::new();
        for item in items {
            pieces.extend(self.number(item)?);
        }
        self.merged(pieces)
    }

    fn called_items(&mut self, function: Function, args: &[Expr]) -> Checked<Value> {
        let is_in_base = |arg: &Expr| arg.as_int().is_some_and(|base| self.is_base(base));
        let has_own_digits = function == Function::Digits && args.last().is_some_and(is_in_base);
        match (function, self.arguments(function, args)?.as_slice()) {
            (Function::Range, [start, stop, step]) => self.range(start, stop, step),
            (Function::Powers, [_, limit]) => {
                let powers = self.powers(&args[0])?;
                self.bounded(&powers, 1, limit, 0)
            }
            (Function::Fibonacci, [limit]) if self.numeration == Numeration::Fibonacci => {
                let numbers = self.fibonacci_numbers()?;
                self.bounded(&numbers, 1, limit, 0)
            }
            (Function::Submasks, [mask]) if self.is_base(&Int::TWO) => {
                let any = self.fresh().term();
                self.bitwise(Bitwise::And, &self.plain(any), mask)
            }
            (Function::Digits, [number, _]) if has_own_digits => self.digits_of(number),
            _ => untranslatable(),
        }
    }

    fn range(&mut self, start: &[Piece], stop: &[Piece], step: &[Piece]) -> Checked<Value> {
        // A range that ends at a count, such as that of `range(ilog(2, n))`, can only be compared with it as a count.
        let track = self.fresh();
        let index = if has_counts(stop) {
            vec![self.any_count(track)?]
        } else {
            self.plain(track.term())
        };
        let mut pieces = Vec::new();
        for step in self.split_into_constants(step)? {
            let size = &step.term.constant;
            if size.is_zero() {
                self.fails_on(&step.when)?;
                continue;
            }
            let direction = if size.is_positive() { 1 } else { -1 };
            let offsets = self.arithmetic(Binary::Mul, &index, &[step])?;
            let items = self.arithmetic(Binary::Add, start, &offsets)?;
            pieces.extend(self.bounded(&items, direction, stop, 1)?);
        }
        self.merged(pieces)
    }

    /// The items from which the limit is at least `gap` away, upwards if the direction is 1 and downwards if it is -1.
    pub(super) fn bounded(
        &mut self,
        items: &[Piece],
        direction: i64,
        limit: &[Piece],
        gap: i64,
    ) -> Checked<Value> {
        self.pairwise(items, limit, |this, when, item, limit| {
            let room = limit.minus(item).times(direction).minus(gap);
            Ok(vec![Piece {
                when: this.such_that(&when, &room, Kind::NonNegative)?,
                term: item.clone(),
            }])
        })
    }

    fn digits_of(&mut self, number: &[Piece]) -> Checked<Value> {
        /// What the digits so far say of whether one of them is the wanted one.
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Found {
            /// The number 0 has the one digit 0.
            OnlyZeros,
            No,
            /// A zero counts once a larger digit shows that it is not padding.
            UnlessPadding,
            Yes,
        }
        let radix = self.numeration.symbols(1)?;
        self.read_digits(number, |this, track| {
            let mut pieces = Vec::new();
            for wanted in 0..radix {
                let step = |&found: &Option<Found>, digit: usize| {
                    Some(match (found, digit == wanted, digit) {
                        (Some(Found::Yes), _, _) => Found::Yes,
                        (None | Some(Found::OnlyZeros), true, 0) => Found::OnlyZeros,
                        (_, true, 0) => Found::UnlessPadding,
                        (_, true, _) | (Some(Found::OnlyZeros | Found::UnlessPadding), _, _) => {
                            Found::Yes
                        }
                        _ => Found::No,
                    })
                };
                let accepts = |&found: &Option<Found>| {
                    found.map_or(wanted == 0, |found| {
                        matches!(found, Found::OnlyZeros | Found::Yes)
                    })
                };
                let dfa = Dfa::explore(radix, None, step, accepts, this.meter)?;
                pieces.push(Piece {
                    when: Set::new(this.numeration, &dfa, &[track], this.meter)?,
                    term: wanted.into(),
                });
            }
            Ok(pieces)
        })
    }

    pub(super) fn fold(&mut self, function: Function, list: &Expr) -> Checked<Value> {
        if function == Function::Any || function == Function::All {
            let items = self.items(list)?;
            let holds = if function == Function::All {
                self.compare(Binary::Eq, &items, &self.plain(0))?
                    .complement(self.meter)?
            } else {
                let positive = self.compare(Binary::Gt, &items, &self.plain(0))?;
                self.compare(Binary::Lt, &items, &self.plain(0))?
                    .or(&positive, self.meter)?
            };
            return self.indicator(&holds);
        }
        if function == Function::Min || function == Function::Max {
            let order = if function == Function::Min {
                Binary::Lt
            } else {
                Binary::Gt
            };
            return self.extreme_item(order, list);
        }
        if let (Function::Sum, (Op::Call(Function::Digits), args @ [_, base])) =
            (function, list.parts())
            && base.as_int().is_some_and(|base| self.is_base(base))
        {
            let values = self.arguments(Function::Digits, args)?;
            return self.digit_sum(&values[0]);
        }
        let neutral = Expr::int(function == Function::Prod);
        let mut total = self.number(&neutral)?;
        let summand = |item: &Expr| {
            if function == Function::Len {
                is_defined(item)
            } else {
                item.clone()
            }
        };
        for (index, item) in written_out(list, &summand, &neutral)?.iter().enumerate() {
            let item = self.number(item)?;
            total = if index == 0 {
                item
            } else if function == Function::Xor {
                self.bitwise(Bitwise::Xor, &total, &item)?
            } else if function == Function::Prod {
                self.arithmetic(Binary::Mul, &total, &item)?
            } else if function == Function::Sum || function == Function::Len {
                self.arithmetic(Binary::Add, &total, &item)?
            } else {
                return untranslatable();
            };
        }
        Ok(total)
    }

    /// The item that no other comes before in this order.
    fn extreme_item(&mut self, order: Binary, list: &Expr) -> Checked<Value> {
        let items = self.items(list)?;
        let empty = self.support(&items)?.complement(self.meter)?;
        self.fails_on(&empty)?;
        // The rivals need hidden tracks of their own.
        let rivals = self.items(list)?;
        self.for_each(&items, &mut |this, item| {
            let is_beaten = this.compare(order, &rivals, &this.plain(item))?;
            Ok(vec![Piece {
                when: is_beaten.complement(this.meter)?,
                term: item.clone(),
            }])
        })
    }

    pub(super) fn indexed(&mut self, list: &Expr, index: &Expr) -> Checked<Value> {
        if let View::Automaton(automaton) = index.view()
            && let Some(results) =
                constants(list).filter(|results| results.len() >= automaton.states())
        {
            return self.automaton(automaton, &results[..automaton.states()]);
        }
        let items = match short_list(list, MAX_WRITTEN) {
            Some(items) => items,
            None if list.op == Op::List => list.args.clone(),
            None => return untranslatable(),
        };
        let length = items.len() as i64;
        let index = self.number(index)?;
        self.needs_at_least(&index, -length)?;
        let too_large = self.compare(Binary::Ge, &index, &self.plain(length))?;
        self.fails_on(&too_large)?;
        let may_be_negative = !self.compare(Binary::Lt, &index, &self.plain(0))?.is_empty();
        let mut pieces = Vec::new();
        for (place, item) in (0..).zip(&items) {
            let mut is_chosen = self.compare(Binary::Eq, &index, &self.plain(place))?;
            if may_be_negative {
                let from_the_end = self.compare(Binary::Eq, &index, &self.plain(place - length))?;
                is_chosen = is_chosen.or(&from_the_end, self.meter)?;
            }
            let item = self.number(item)?;
            pieces.extend(self.restricted(item, &is_chosen)?);
        }
        self.merged(pieces)
    }
}

/// The items of a list of plain numbers.
pub(super) fn constants(list: &Expr) -> Option<Vec<Int>> {
    let items = list.args.iter().map(|item| item.as_int().cloned());
    (list.op == Op::List).then(|| items.collect())?
}

/// This is 1, unless evaluating the expression fails.
pub(super) fn is_defined(expr: &Expr) -> Expr {
    expr.clone().binary(Binary::Eq, expr.clone())
}

/// What `map` makes of each item of a list of bounded length, with `absent` for an item that a condition leaves out.
fn written_out(list: &Expr, map: &impl Fn(&Expr) -> Expr, absent: &Expr) -> Checked<Vec<Expr>> {
    let mut items = Vec::new();
    match (short_list(list, MAX_WRITTEN), list.parts()) {
        (Some(constants), _) => items.extend(constants.iter().map(map)),
        (None, (Op::List, written)) => items.extend(written.iter().map(map)),
        (None, (Op::Concat, lists)) => {
            for list in lists {
                items.extend(written_out(list, map, absent)?);
            }
        }
        (None, (Op::When, [condition, body])) => {
            let guarded = |item| Expr::choose(condition.clone(), item, absent.clone());
            items.extend(written_out(body, map, absent)?.into_iter().map(guarded));
            require(!items.is_empty(), Declined::Untranslatable)?;
        }
        (None, (Op::Each(variable), [source, body])) => {
            for value in short_list(source, MAX_WRITTEN).ok_or(Declined::Untranslatable)? {
                items.extend(written_out(
                    &body.substituted(variable.slot, &value),
                    map,
                    absent,
                )?);
                require(items.len() <= MAX_WRITTEN, Declined::TooLarge)?;
            }
        }
        (None, _) => return untranslatable(),
    }
    Ok(items)
}
