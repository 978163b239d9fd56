//! A clause with one loop over a range, for many rounds of that loop at a time. Each node of its
//! tree is then called once for all of them, and no branch depends on a condition.

use super::frame::Frame;
use super::nest::evaluated_nodes;
use super::numbers::{Compiled, Operands, literal, operator};
use crate::rule::clause::{Clause, Step};
use crate::rule::expr::{Expr, Op};
use crate::rule::function::Function;
use crate::rule::view::View;

/// The rounds that are taken together. Each has a lane.
const LANES: usize = 32;

/// This many nodes are evaluated in one unit of work, for one lane.
const NODES_PER_UNIT: u64 = 2;

/// The work on each node, however many lanes there are.
const WORK_PER_NODE: u64 = 4;

/// It is given the loop's variable in each lane, and fills as many lanes with its values.
type Closure = Box<dyn Fn(&mut Frame, &[i64], &mut [i64]) -> Option<()> + Send + Sync>;

/// A clause whose moves leave one number each.
pub(super) struct LaneClause {
    range: [Compiled; 3],
    conditions: Vec<Lanes>,
    result: Lanes,
    nodes: u64,
}

/// An expression that has a value in each lane.
enum Lanes {
    /// It does not use the loop's variable.
    Same(Compiled),
    Variable,
    Closure(Closure),
}

impl LaneClause {
    /// The result is `None` if the clause has another form.
    pub(super) fn new(clause: &Clause) -> Option<Self> {
        let [Step::For(variable, source), rest @ ..] = clause.steps.as_slice() else {
            return None;
        };
        let (Op::Call(Function::Range), [start, stop, step]) = source.parts() else {
            return None;
        };
        let [result] = clause.parts()? else {
            return None;
        };
        let mut conditions = Vec::new();
        for step in rest {
            match step {
                Step::If(all) if all.op == Op::And => conditions.extend(&all.args),
                Step::If(condition) => conditions.push(condition),
                Step::For(..) => return None,
            }
        }
        let evaluated = conditions.iter().copied().chain([result]);
        let compile = |expr| Lanes::new(expr, variable.slot);
        Some(Self {
            nodes: evaluated.map(|expr| u64::from(evaluated_nodes(expr))).sum(),
            range: [start, stop, step].map(Compiled::new),
            result: compile(result)?,
            conditions: conditions.into_iter().map(compile).collect::<Option<_>>()?,
        })
    }

    /// Visits what each move leaves, in order, until `visit` returns false. The result says whether
    /// the walk reached its end, and is `None` if the machine declines.
    #[inline]
    pub(super) fn walk(
        &self,
        frame: &mut Frame,
        visit: &mut impl FnMut(&[i64]) -> bool,
    ) -> Option<bool> {
        let [start, stop, step] = &self.range;
        let mut next = start.value(frame)?;
        let stop = stop.value(frame)?;
        let step = step.value(frame).filter(|step| *step != 0)?;
        let distance = stop.checked_sub(next)?;
        let mut rounds = match step {
            _ if (distance < 0) != (step < 0) => 0,
            1 => distance.unsigned_abs(),
            _ => distance.unsigned_abs().div_ceil(step.unsigned_abs()),
        };
        let mut variable = [0; LANES];
        let mut values = [0; LANES];
        while rounds > 0 {
            let mut live = rounds.min(LANES as u64) as usize;
            rounds -= live as u64;
            for lane in &mut variable[..live] {
                *lane = next;
                // Only the step after the last round can wrap, and nothing reads its result.
                next = next.wrapping_add(step);
            }
            frame.tick(self.nodes * (WORK_PER_NODE + live as u64 / NODES_PER_UNIT))?;
            for condition in &self.conditions {
                condition.fill(frame, &variable[..live], &mut values[..live])?;
                live = keep_where(&mut variable, &values[..live]);
            }
            let values = &mut values[..live];
            self.result.fill(frame, &variable[..live], values)?;
            // A negative number is no move.
            if !values.iter().all(|left| *left < 0 || visit(&[*left])) {
                return Some(false);
            }
        }
        Some(true)
    }
}

/// Moves the lanes whose truth holds to the front, and returns how many they are.
fn keep_where(variable: &mut [i64; LANES], truths: &[i64]) -> usize {
    let mut kept = 0;
    for (lane, truth) in truths.iter().enumerate() {
        variable[kept] = variable[lane];
        kept += usize::from(*truth != 0);
    }
    kept
}

impl Lanes {
    /// Only operators and lookups may depend on the variable, which is in `slot`.
    fn new(expr: &Expr, slot: usize) -> Option<Self> {
        if !expr.uses(slot) {
            return Some(Self::Same(Compiled::new(expr)));
        }
        if expr.is_variable(slot) {
            return Some(Self::Variable);
        }
        if let View::Binary { op, left, right } = expr.view() {
            let operands = [Self::new(left, slot)?, Self::new(right, slot)?];
            return Some(operator(op, operands));
        }
        let View::Index { list, index } = expr.view() else {
            return None;
        };
        let items = literal(list)?;
        let index = Self::new(index, slot)?;
        let item = move |index| items.get(usize::try_from(index).ok()?).copied();
        Some(Self::Closure(Box::new(move |frame, variable, values| {
            index.fill(frame, variable, values)?;
            replace_each(values, &item)
        })))
    }

    fn fill(&self, frame: &mut Frame, variable: &[i64], values: &mut [i64]) -> Option<()> {
        match self {
            // What no round reaches must not fail.
            _ if values.is_empty() => {}
            Self::Same(same) => values.fill(same.value(frame)?),
            Self::Variable => values.copy_from_slice(variable),
            Self::Closure(closure) => closure(frame, variable, values)?,
        }
        Some(())
    }
}

#[inline(always)]
fn replace_each(values: &mut [i64], apply: impl Fn(i64) -> Option<i64>) -> Option<()> {
    for value in values {
        *value = apply(*value)?;
    }
    Some(())
}

impl Operands for [Lanes; 2] {
    type Combined = Lanes;

    fn combine(self, apply: impl Fn(i64, i64) -> Option<i64> + Send + Sync + 'static) -> Lanes {
        Lanes::Closure(Box::new(move |frame, variable, values| match &self {
            [Lanes::Same(left), right] => {
                let left = left.value(frame)?;
                right.fill(frame, variable, values)?;
                replace_each(values, |right| apply(left, right))
            }
            [left, Lanes::Same(right)] => {
                left.fill(frame, variable, values)?;
                let right = right.value(frame)?;
                replace_each(values, |left| apply(left, right))
            }
            [left, right] => {
                let mut rights = [0; LANES];
                left.fill(frame, variable, values)?;
                right.fill(frame, variable, &mut rights[..values.len()])?;
                for (value, right) in values.iter_mut().zip(rights) {
                    *value = apply(*value, right)?;
                }
                Some(())
            }
        }))
    }
}
