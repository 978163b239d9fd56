//! From the rule language to statements. What has no exact translation is declined.

use super::logic::{Statement, Sum};
use super::omega::too_hard;
use super::theory::{Symbol, Theory};
use crate::error::Result;
use crate::rule::{Binary, Clause, Expr, Function, Op, Step, short_list};

/// The longest constant list whose items are tried one by one.
const MOST_ITEMS: usize = 4096;

/// One way to bind the variables of a clause.
pub(super) struct Move {
    /// The variables pass the steps, and no heap left is negative.
    pub(super) legal: Statement,
    pub(super) heaps: Vec<Heap>,
    /// Enough for evaluating the clause not to fail.
    pub(super) defined: Statement,
}

pub(super) struct Heap {
    pub(super) size: Sum,
    /// Left at least once.
    pub(super) present: Statement,
    /// Left an odd number of times.
    pub(super) counts: Statement,
}

pub(super) struct Translator<'t> {
    theory: &'t mut Theory,
    slots: Vec<Sum>,
    /// Together, enough for all that was translated to be defined.
    needs: Vec<Statement>,
}

impl Theory {
    /// The value of `expr` with these variables, and a condition under which it is defined.
    pub(super) fn number(&mut self, expr: &Expr, slots: &[&Sum]) -> Result<(Sum, Statement)> {
        let mut translator = self.translator(slots);
        Ok((translator.number(expr)?, Statement::all(translator.needs)))
    }

    /// As [`Self::number`], for whether the value is other than 0.
    pub(super) fn truth(&mut self, expr: &Expr, slots: &[&Sum]) -> Result<(Statement, Statement)> {
        let mut translator = self.translator(slots);
        Ok((translator.truth(expr)?, Statement::all(translator.needs)))
    }

    /// The move from `heap` with one of `values` for each loop of the clause.
    pub(super) fn bind(&mut self, clause: &Clause, heap: &Sum, values: &[Sum]) -> Result<Move> {
        let (mut translator, mut values, mut passed) =
            (self.translator(&[heap]), values.iter(), Statement::TRUE);
        for step in &clause.steps {
            let passes = translator.under(&passed, |this| match step {
                Step::If(condition) => this.truth(condition),
                Step::For(variable, source) => {
                    let value = values.next().ok_or_else(too_hard)?;
                    let member = this.contains(source, value)?;
                    this.slots.resize(variable.slot, 0.into());
                    this.slots.push(value.clone());
                    Ok(member)
                }
            })?;
            passed = passed & passes;
        }
        let heaps = translator.under(&passed, |this| this.heaps(&clause.result))?;
        let natural = Statement::all(
            heaps
                .iter()
                .map(|heap| heap.present.implies(heap.size.at_least(0))),
        );
        Ok(Move {
            legal: passed & natural,
            heaps,
            defined: Statement::all(translator.needs),
        })
    }

    /// Any move of the clause at all, with the values of its variables.
    pub(super) fn any_move(&mut self, clause: &Clause, heap: &Sum) -> Result<(Move, Vec<Sum>)> {
        let values: Vec<Sum> = clause.loops().map(|_| self.free()).collect();
        Ok((self.bind(clause, heap, &values)?, values))
    }

    fn translator(&mut self, slots: &[&Sum]) -> Translator<'_> {
        Translator {
            theory: self,
            slots: slots.iter().copied().cloned().collect(),
            needs: Vec::new(),
        }
    }
}

impl Translator<'_> {
    /// Translates what is evaluated only where `reached` holds.
    fn under<T>(
        &mut self,
        reached: &Statement,
        translate: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = self.needs.len();
        let translated = translate(self)?;
        let inner = Statement::all(self.needs.drain(outer..));
        if inner != Statement::TRUE {
            self.needs.push(reached.implies(inner));
        }
        Ok(translated)
    }

    fn branches<T>(
        &mut self,
        args: &[Expr],
        each: impl Fn(&mut Self, &Expr) -> Result<T>,
    ) -> Result<(Statement, T, T)> {
        let condition = self.truth(&args[0])?;
        let then = self.under(&condition, |this| each(this, &args[1]))?;
        let otherwise = self.under(&!condition.clone(), |this| each(this, &args[2]))?;
        Ok((condition, then, otherwise))
    }

    fn numbers(&mut self, exprs: &[Expr]) -> Result<Vec<Sum>> {
        exprs.iter().map(|expr| self.number(expr)).collect()
    }

    fn arguments(&mut self, function: Function, args: &[Expr]) -> Result<Vec<Sum>> {
        let args = self.numbers(args)?;
        self.needs.extend(
            args.iter()
                .zip(function.domain())
                .filter_map(|(arg, least)| Some(arg.at_least((*least)?))),
        );
        Ok(args)
    }

    fn truth(&mut self, expr: &Expr) -> Result<Statement> {
        Ok(match expr.parts() {
            (Op::Not, [inner]) => !self.truth(inner)?,
            (Op::And | Op::Or, args) => {
                let mut undecided = Statement::TRUE;
                for arg in args {
                    let holds = self.under(&undecided, |this| this.truth(arg))?;
                    undecided = undecided & if expr.op == Op::And { holds } else { !holds };
                }
                if expr.op == Op::And {
                    undecided
                } else {
                    !undecided
                }
            }
            (Op::In, [value, list]) => self
                .number(value)
                .and_then(|value| self.contains(list, &value))?,
            (Op::Binary(op), [a, b]) if op.is_comparison() => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                match op {
                    Binary::Eq => a.equals(b),
                    Binary::Ne => !a.equals(b),
                    Binary::Lt => a.below(b),
                    Binary::Le => a.at_most(b),
                    Binary::Gt => a.above(b),
                    _ => a.at_least(b),
                }
            }
            (Op::Call(function), args) if function.is_test() && !function.takes_list() => {
                let args = self.arguments(*function, args)?;
                self.theory
                    .test(*function, &args.iter().collect::<Vec<_>>())
            }
            _ => !self.number(expr)?.equals(0),
        })
    }

    fn number(&mut self, expr: &Expr) -> Result<Sum> {
        self.theory.require_room()?;
        if let Some(value) = expr.constant_value() {
            return Ok(value.into());
        }
        Ok(match expr.parts() {
            (Op::Var(variable), _) => self.slots.get(variable.slot).ok_or_else(too_hard)?.clone(),
            (Op::Neg, [a]) => self.number(a)?.times(-1),
            (Op::Binary(op), [a, b]) if !op.is_comparison() => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                self.arithmetic(*op, &a, &b)?
            }
            (Op::If, args) => {
                let (condition, then, otherwise) = self.branches(args, Self::number)?;
                self.theory.choice(condition, &then, &otherwise)
            }
            (Op::And | Op::Or, [first, rest @ ..]) => {
                let mut value = self.number(first)?;
                for arg in rest {
                    let goes_on = if expr.op == Op::And {
                        !value.equals(0)
                    } else {
                        value.equals(0)
                    };
                    let next = self.under(&goes_on, |this| this.number(arg))?;
                    value = self.theory.choice(goes_on, &next, &value);
                }
                value
            }
            (Op::Index, [list, index]) if list.is_literal_list() => {
                let index = self.number(index)?;
                self.needs
                    .push(index.at_least(0) & index.below(list.args.len()));
                self.theory.term(
                    Symbol::Item(list.args.iter().filter_map(Expr::as_int).cloned().collect()),
                    &[&index],
                )
            }
            (Op::Call(function), [list]) if function.takes_list() => self.fold(*function, list)?,
            (Op::Call(Function::Abs), [x]) => {
                let x = self.number(x)?;
                self.theory.choice(x.at_least(0), &x, &x.times(-1))
            }
            (Op::Call(function), args) if !function.is_test() => {
                let args = self.arguments(*function, args)?;
                self.theory
                    .call(*function, &args.iter().collect::<Vec<_>>())
            }
            (Op::Not | Op::In | Op::Binary(_) | Op::Call(_), _) => {
                let holds = self.truth(expr)?;
                self.theory.indicator(holds)
            }
            _ => return Err(too_hard()),
        })
    }

    fn arithmetic(&mut self, op: Binary, a: &Sum, b: &Sum) -> Result<Sum> {
        let theory = &mut *self.theory;
        self.needs.push(match op {
            Binary::FloorDiv | Binary::Mod => !b.equals(0),
            Binary::ExactDiv => !b.equals(0) & theory.div_mod(a, b).1.equals(0),
            Binary::Pow | Binary::Shl | Binary::Shr => b.at_least(0),
            _ => Statement::TRUE,
        });
        let value = match op {
            Binary::Add => a.plus(b),
            Binary::Sub => a.minus(b),
            Binary::Mul => theory.product(a, b),
            Binary::FloorDiv | Binary::ExactDiv => theory.div_mod(a, b).0,
            Binary::Mod => theory.div_mod(a, b).1,
            Binary::Pow => theory.power(a, b),
            Binary::BitAnd => theory.bit_and(a, b),
            Binary::BitOr => a.plus(b).minus(theory.bit_and(a, b)),
            _ => {
                let unit = theory.power(&2.into(), b);
                if op == Binary::Shl {
                    theory.product(a, &unit)
                } else {
                    theory.div_mod(a, &unit).0
                }
            }
        };
        if value.bits() > Expr::MOST_CONSTANT_BITS {
            Err(too_hard())
        } else {
            Ok(value)
        }
    }

    fn fold(&mut self, function: Function, list: &Expr) -> Result<Sum> {
        let (Op::List, [first, rest @ ..]) = list.parts() else {
            return Err(too_hard());
        };
        let mut folded = self.number(first)?;
        for item in self.numbers(rest)? {
            folded = match function {
                Function::Min => self.theory.choice(item.below(&folded), &item, &folded),
                Function::Max => self.theory.choice(item.above(&folded), &item, &folded),
                Function::Sum => folded.plus(item),
                Function::Xor => self.theory.xor(&folded, &item),
                _ => return Err(too_hard()),
            };
        }
        if function.is_test() || function == Function::Len {
            Err(too_hard())
        } else {
            Ok(folded)
        }
    }

    fn contains(&mut self, list: &Expr, x: &Sum) -> Result<Statement> {
        let constant_items = (list.op != Op::Call(Function::Range))
            .then(|| short_list(list, MOST_ITEMS))
            .flatten();
        Ok(match list.parts() {
            (op, args) if constant_items.is_some() || *op == Op::List => {
                let items = self.numbers(constant_items.as_deref().unwrap_or(args))?;
                Statement::any(items.iter().map(|item| x.equals(item)))
            }
            (Op::Concat, [a, b]) => self.contains(a, x)? | self.contains(b, x)?,
            (Op::If, args) => {
                let (condition, then, otherwise) =
                    self.branches(args, |this, list| this.contains(list, x))?;
                (condition.clone() & then) | (!condition & otherwise)
            }
            (Op::Call(function), args) => {
                let args = self.arguments(*function, args)?;
                self.member(*function, &args, x)?
            }
            _ => return Err(too_hard()),
        })
    }

    fn member(&mut self, function: Function, args: &[Sum], x: &Sum) -> Result<Statement> {
        let theory = &mut *self.theory;
        Ok(match (function, args) {
            (Function::Range, [start, stop, step]) => {
                let step = step
                    .as_constant()
                    .filter(|step| !step.is_zero())
                    .ok_or_else(too_hard)?;
                theory.note_modulus(&step.abs());
                let within = if step.is_positive() {
                    x.at_least(start) & x.below(stop)
                } else {
                    x.at_most(start) & x.above(stop)
                };
                if step.bits() == 1 {
                    within
                } else {
                    within & x.minus(start).is_multiple_of(step.abs())
                }
            }
            (Function::Divisors, [n]) => x.at_least(1) & theory.div_mod(n, x).1.equals(0),
            (Function::PrimeFactors, [n]) => {
                theory.test(Function::IsPrime, &[x]) & theory.div_mod(n, x).1.equals(0)
            }
            (Function::Digits, [n, base]) => {
                theory.term(Symbol::HasDigit, &[n, base, x]).at_least(1)
            }
            (Function::Primes, [last]) => theory.test(Function::IsPrime, &[x]) & x.at_most(last),
            (Function::Squares, [last]) => {
                theory.test(Function::IsSquare, &[x]) & x.at_least(1) & x.at_most(last)
            }
            (Function::Powers, [base, last]) => {
                theory.test(Function::IsPower, &[base, x]) & x.at_most(last)
            }
            (Function::Fibonacci, [last]) => {
                theory.test(Function::IsFibonacci, &[x]) & x.at_most(last)
            }
            _ => return Err(too_hard()),
        })
    }

    fn heaps(&mut self, result: &Expr) -> Result<Vec<Heap>> {
        let only_if = |heaps: Vec<Heap>, present: Statement, counts: Statement| {
            heaps.into_iter().map(move |heap| Heap {
                present: heap.present & present.clone(),
                counts: heap.counts & counts.clone(),
                ..heap
            })
        };
        Ok(match result.parts() {
            _ if !result.is_list() => {
                vec![Heap {
                    size: self.number(result)?,
                    present: Statement::TRUE,
                    counts: Statement::TRUE,
                }]
            }
            (Op::List | Op::Concat, args) => args
                .iter()
                .map(|arg| self.heaps(arg))
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .flatten()
                .collect(),
            (Op::Repeat, [list, copies]) => {
                let (heaps, copies) = (self.heaps(list)?, self.number(copies)?);
                self.theory.note_modulus(&2.into());
                only_if(
                    heaps,
                    copies.at_least(1),
                    copies.at_least(1) & !copies.is_multiple_of(2),
                )
                .collect()
            }
            (Op::If, args) => {
                let (yes, then, otherwise) = self.branches(args, Self::heaps)?;
                let no = !yes.clone();
                only_if(then, yes.clone(), yes)
                    .chain(only_if(otherwise, no.clone(), no))
                    .collect()
            }
            _ => return Err(too_hard()),
        })
    }
}
