//! Tokens to a tree whose names are not yet resolved.
//!
//! ```text
//! rule       = clause {";" clause}
//! clause     = expression {step}
//! step       = "for" NAME "in" or | "if" or
//! expression = or ["if" or "else" expression]
//! or         = and {"or" and}
//! and        = not {"and" not}
//! not        = "not" not | bit_or {("==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not" "in") bit_or}
//! bit_or     = Python's binary operators over unary, from loose to tight:  |   &   << >>   + -   * / // %
//! unary      = ("-" | "+" | "!") unary | indexed ["**" unary]
//! indexed    = atom {"[" expression "]"}
//! atom       = INT | NAME ["(" items ")"] | "(" items ")" | "[" items "]"
//! items      = expression step {step} | [expression {"," expression} [","]]
//! ```

use super::lexer::{Token, tokens};
use super::{MAX_NESTING, MAX_NODES, too_large, within_limits};
use crate::error::{Error, Result};
use crate::rule::expr::{Binary, Expr, Op, Span, Variable};
use crate::rule::{Clause, Function, Step, nearest};

pub(super) const COMPARISONS: [(&str, Binary); 6] = [
    ("==", Binary::Eq),
    ("!=", Binary::Ne),
    ("<", Binary::Lt),
    ("<=", Binary::Le),
    (">", Binary::Gt),
    (">=", Binary::Ge),
];

/// From loose to tight.
pub(super) const ARITHMETIC: [&[(&str, Binary)]; 5] = [
    &[("|", Binary::BitOr)],
    &[("&", Binary::BitAnd)],
    &[("<<", Binary::Shl), (">>", Binary::Shr)],
    &[("+", Binary::Add), ("-", Binary::Sub)],
    &[
        ("*", Binary::Mul),
        ("//", Binary::FloorDiv),
        ("/", Binary::ExactDiv),
        ("%", Binary::Mod),
    ],
];

/// A longer sum becomes a balanced tree, so that its length is no limit.
const LONGEST_PLAIN_SUM: usize = 16;

pub(super) fn clauses(text: &str) -> Result<Vec<Clause>> {
    let mut parser = Parser::new(text)?;
    let mut clauses = Vec::new();
    loop {
        while parser.eat(";") {}
        if *parser.peek() == Token::End {
            break;
        }
        let start = parser.start();
        let result = parser.expression()?;
        let steps = parser.steps()?;
        clauses.push(Clause {
            steps,
            result,
            span: parser.since(start),
        });
        if *parser.peek() != Token::End {
            parser.expect(";", "`for`, `if`, an operator or the end of the clause")?;
        }
    }
    if clauses.is_empty() {
        return Err(Error::input("the rule is empty")
            .with_hint("say what a move leaves, as in `n - k for k in [1, 2]`"));
    }
    Ok(clauses)
}

pub(super) fn expression(text: &str) -> Result<Expr> {
    let mut parser = Parser::new(text)?;
    while parser.eat(";") {}
    let expr = parser.whole_expression()?;
    while parser.eat(";") {}
    if *parser.peek() == Token::End {
        Ok(expr)
    } else {
        Err(parser.unexpected("an operator or the end"))
    }
}

struct Parser<'t> {
    text: &'t str,
    tokens: Vec<(Token<'t>, Span)>,
    position: usize,
    nesting: usize,
    copied_nodes: u32,
    /// A condition that no `else` followed, so that it is the first step of a clause.
    guard: Option<Expr>,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str) -> Result<Self> {
        Ok(Self {
            text,
            tokens: tokens(text)?,
            position: 0,
            nesting: 0,
            copied_nodes: 0,
            guard: None,
        })
    }

    fn peek(&self) -> &Token<'t> {
        &self.tokens[self.position].0
    }

    fn start(&self) -> usize {
        self.tokens[self.position].1.start
    }

    fn since(&self, start: usize) -> Span {
        start..self.tokens[self.position - 1].1.end
    }

    fn eat(&mut self, symbol: &'static str) -> bool {
        let found = *self.peek() == Token::Symbol(symbol);
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &'static str, wanted: &str) -> Result<()> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.unexpected(wanted))
        }
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let (token, span) = &self.tokens[self.position];
        let found = match &self.text[span.clone()] {
            "" => "the end".into(),
            "\n" | "\r" => "the end of the line".into(),
            written => format!("`{}`", written.chars().take(40).collect::<String>()),
        };
        let error = Error::input(format!("expected {wanted}, but found {found}")).at(span);
        let after_break =
            self.position > 0 && self.tokens[self.position - 1].0 == Token::Symbol(";");
        match token {
            Token::Symbol("=") => error.with_hint("equality is written `==`"),
            Token::Symbol(",") if self.nesting == 0 => {
                error.with_hint("separate clauses with `;`, and write several heaps as [a, b]")
            }
            Token::Symbol("for" | "if") if after_break => {
                error.with_hint("a line break ends a clause; end the line with `\\` to go on")
            }
            _ => error,
        }
    }

    fn node(&self, op: Op, args: Vec<Expr>, start: usize) -> Result<Expr> {
        within_limits(Expr::new(op, args, self.since(start)))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            let opening = &self.tokens[self.position - 1].1;
            return Err(
                Error::limit(format!("this is nested more than {MAX_NESTING} deep")).at(opening),
            );
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn steps(&mut self) -> Result<Vec<Step>> {
        let mut steps: Vec<Step> = self.guard.take().map(Step::If).into_iter().collect();
        loop {
            if self.eat("if") {
                steps.push(Step::If(self.or()?));
            } else if self.eat("for") {
                let Token::Name(name) = *self.peek() else {
                    return Err(self.unexpected("a name after `for`"));
                };
                if name == "n" {
                    let error = Error::input("`n` is the heap, and cannot be a loop variable");
                    return Err(error
                        .with_hint("choose another name")
                        .at(&self.tokens[self.position].1));
                }
                self.position += 1;
                self.expect("in", "`in`")?;
                steps.push(Step::For(Variable::new(0, name), self.or()?));
            } else {
                return Ok(steps);
            }
        }
    }

    fn expression(&mut self) -> Result<Expr> {
        let mut branches = Vec::new();
        let mut last = self.or()?;
        while self.eat("if") {
            let condition = self.or()?;
            if !self.eat("else") {
                self.guard = Some(condition);
                break;
            }
            branches.push((condition, std::mem::replace(&mut last, self.or()?)));
        }
        branches
            .into_iter()
            .rev()
            .try_fold(last, |otherwise, (condition, then)| {
                let span = then.span.start..otherwise.span.end;
                within_limits(Expr::new(Op::If, vec![condition, then, otherwise], span))
            })
    }

    /// An expression that no step may follow.
    fn whole_expression(&mut self) -> Result<Expr> {
        let expr = self.expression()?;
        if self.guard.is_some() {
            Err(self.unexpected("`else`"))
        } else {
            Ok(expr)
        }
    }

    fn or(&mut self) -> Result<Expr> {
        self.connected("or", Op::Or, |parser| {
            parser.connected("and", Op::And, Self::not)
        })
    }

    fn connected(
        &mut self,
        word: &'static str,
        op: Op,
        operand: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let start = self.start();
        let mut operands = vec![operand(self)?];
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        if operands.len() == 1 {
            Ok(operands.swap_remove(0))
        } else {
            self.node(op, operands, start)
        }
    }

    fn not(&mut self) -> Result<Expr> {
        let start = self.start();
        if self.eat("not") {
            let operand = self.nested(Self::not)?;
            return self.node(Op::Not, vec![operand], start);
        }
        let mut operands = vec![self.arithmetic(0)?];
        let mut comparisons = Vec::new();
        while let Some(comparison) = self.comparison()? {
            comparisons.push(comparison);
            operands.push(self.arithmetic(0)?);
        }
        if comparisons.is_empty() {
            Ok(operands.swap_remove(0))
        } else {
            self.chain(comparisons, operands, start)
        }
    }

    /// The operator, and whether it is negated.
    fn comparison(&mut self) -> Result<Option<(Op, bool)>> {
        if self.eat("not") {
            return self.expect("in", "`in`").map(|()| Some((Op::In, true)));
        }
        if self.eat("in") {
            return Ok(Some((Op::In, false)));
        }
        Ok(COMPARISONS
            .into_iter()
            .find(|(symbol, _)| self.eat(symbol))
            .map(|(_, op)| (Op::Binary(op), false)))
    }

    /// `a < b < c` is `a < b and b < c`.
    fn chain(
        &mut self,
        comparisons: Vec<(Op, bool)>,
        operands: Vec<Expr>,
        start: usize,
    ) -> Result<Expr> {
        let middle = operands[1..operands.len() - 1].iter();
        self.copied_nodes = middle.fold(self.copied_nodes, |copied, operand| {
            copied.saturating_add(operand.size())
        });
        if self.copied_nodes > MAX_NODES {
            return Err(too_large().at(&self.since(start)));
        }
        let mut links = Vec::new();
        for ((op, negated), pair) in comparisons.into_iter().zip(operands.windows(2)) {
            let span = pair[0].span.start..pair[1].span.end;
            let link = Expr::new(op, pair.to_vec(), span.clone());
            links.push(within_limits(if negated {
                Expr::new(Op::Not, vec![link], span)
            } else {
                link
            })?);
        }
        if links.len() == 1 {
            Ok(links.swap_remove(0))
        } else {
            self.node(Op::And, links, start)
        }
    }

    /// Operators at `loosest` or tighter.
    fn arithmetic(&mut self, loosest: usize) -> Result<Expr> {
        let mut left = self.unary()?;
        for level in (loosest..ARITHMETIC.len()).rev() {
            let mut rest = Vec::new();
            while let Some((_, op)) = ARITHMETIC[level]
                .iter()
                .find(|(symbol, _)| self.eat(symbol))
            {
                rest.push((*op, self.arithmetic(level + 1)?));
            }
            left = left_to_right(left, rest)?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expr> {
        let start = self.start();
        if let Some(sign) = ["-", "+", "!"].into_iter().find(|sign| self.eat(sign)) {
            let operand = self.nested(Self::unary)?;
            let op = if sign == "-" { Op::Neg } else { Op::Not };
            return if sign == "+" {
                Ok(operand)
            } else {
                self.node(op, vec![operand], start)
            };
        }
        let mut base = self.atom()?;
        while self.eat("[") {
            let index = self.nested(Self::whole_expression)?;
            self.expect("]", "`]`")?;
            base = self.node(Op::Index, vec![base, index], start)?;
        }
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::unary)?;
        self.node(Op::Binary(Binary::Pow), vec![base, exponent], start)
    }

    fn atom(&mut self) -> Result<Expr> {
        let (token, span) = self.tokens[self.position].clone();
        if !matches!(
            token,
            Token::Int(_) | Token::Name(_) | Token::Symbol("(" | "[")
        ) {
            return Err(self.unexpected("a number, a name or a bracket"));
        }
        self.position += 1;
        match token {
            Token::Int(value) => self.node(Op::Int(value), vec![], span.start),
            Token::Name(name) if self.eat("(") => self.call(name, &span),
            Token::Name(name) => self.node(Op::Name(name.into()), vec![], span.start),
            _ => {
                let round = token == Token::Symbol("(");
                let mut items =
                    self.nested(|parser| parser.items(if round { ")" } else { "]" }))?;
                let trailing_comma = self.tokens[self.position - 2].0 == Token::Symbol(",");
                let generated =
                    |item: &Expr| matches!(item.op, Op::Each(_) | Op::When) && item.span.is_empty();
                if items.len() != 1 || !(generated(&items[0]) || (round && !trailing_comma)) {
                    return self.node(Op::List, items, span.start);
                }
                let mut inner = items.swap_remove(0);
                inner.span = self.since(span.start);
                Ok(inner)
            }
        }
    }

    fn call(&mut self, name: &str, name_span: &Span) -> Result<Expr> {
        let Some(function) = Function::named(name) else {
            let error = Error::input(format!("there is no function `{name}`")).at(name_span);
            return Err(match (name, nearest(name, Function::names())) {
                ("pow", _) => error.with_hint("a power is written a ** b"),
                (_, Some(known)) => error.with_hint(format!("did you mean `{known}`?")),
                _ => error,
            });
        };
        let args = self.nested(|parser| parser.items(")"))?;
        let arity = function.arity();
        if !arity.contains(&args.len()) {
            let wanted = match (*arity.start(), *arity.end()) {
                (1, 1) => "1 argument".into(),
                (least, usize::MAX) => format!("{least} or more arguments"),
                (least, most) if least == most => format!("{least} arguments"),
                (least, most) => format!("{least} to {most} arguments"),
            };
            return Err(
                Error::input(format!("`{name}` takes {wanted}, not {}", args.len()))
                    .at(&self.since(name_span.start)),
            );
        }
        self.node(Op::Call(function), args, name_span.start)
    }

    /// What stands between brackets. A comprehension comes back as one item with an empty span.
    fn items(&mut self, closing: &'static str) -> Result<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.eat(closing) {
            let item = self.expression()?;
            if items.is_empty() && (self.guard.is_some() || *self.peek() == Token::Symbol("for")) {
                let steps = self.steps()?;
                if !steps.iter().any(|step| matches!(step, Step::For(..))) {
                    return Err(self.unexpected("`else`"));
                }
                self.expect(closing, &format!("`{closing}`"))?;
                return Ok(vec![comprehension(item, steps)?]);
            }
            if self.guard.is_some() {
                return Err(self.unexpected("`else`"));
            }
            items.push(item);
            if !self.eat(",") {
                self.expect(closing, &format!("`,` or `{closing}`"))?;
                break;
            }
        }
        Ok(items)
    }
}

fn comprehension(item: Expr, steps: Vec<Step>) -> Result<Expr> {
    let nowhere = item.span.start..item.span.start;
    steps.into_iter().rev().try_fold(
        Expr::new(Op::List, vec![item], nowhere.clone()),
        |body, step| {
            let (op, head) = match step {
                Step::For(variable, source) => (Op::Each(variable), source),
                Step::If(condition) => (Op::When, condition),
            };
            within_limits(Expr::new(op, vec![head, body], nowhere.clone()))
        },
    )
}

fn left_to_right(first: Expr, mut rest: Vec<(Binary, Expr)>) -> Result<Expr> {
    let join = |left: Expr, (op, right): (Binary, Expr)| {
        let span = left.span.start..right.span.end;
        within_limits(Expr::new(Op::Binary(op), vec![left, right], span))
    };
    if rest.len() <= LONGEST_PLAIN_SUM || !matches!(rest[0].0, Binary::Add | Binary::Sub) {
        return rest.into_iter().try_fold(first, join);
    }
    let mut second_half = rest.split_off(rest.len() / 2);
    let (sign, head) = second_half.remove(0);
    for (op, _) in &mut second_half {
        *op = if *op == sign {
            Binary::Add
        } else {
            Binary::Sub
        };
    }
    join(
        left_to_right(first, rest)?,
        (sign, left_to_right(head, second_half)?),
    )
}
