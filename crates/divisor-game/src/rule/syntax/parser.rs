//! Tokens to the tree of what is written.
//!
//! ```text
//! rule       = [header] clause {";" clause}
//! header     = NAME {"," NAME} "->"
//! clause     = expression {step}
//! step       = "for" NAME "in" or | "if" or
//! expression = or ["if" or "else" expression]
//! or         = and {"or" and}
//! and        = not {"and" not}
//! not        = "not" not | bit_or {("==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not" "in") bit_or}
//! bit_or     = Python's binary operators over unary, from loose to tight:  |   &   << >>   + -   * / // %
//! unary      = ("-" | "+" | "~" | "!") unary | atom {suffix} ["**" unary]
//! suffix     = "[" expression "]" | "[" [expression] ":" [expression] [":" [expression]] "]"
//!            | "." NAME "(" items ")"
//! atom       = INT | NAME | {MODULE "."} NAME "(" items [NAME "=" expression] ")"
//!            | "(" items ")" | "[" items "]" | "{" items "}"
//! items      = expression step {step} | [expression {"," expression} [","]]
//! ```

use super::lexer::Token;
use super::limits::MAX_NESTING;
use super::names::{Callee, MODULES, Method, require_arity};
use super::tokens::Tokens;
use super::tree::{
    ARITHMETIC, Branch, COMPARISONS, Comparison, Connective, Form, Headed, Name, Node, Prefix,
    Slice, Suffix, WrittenClause, WrittenStep,
};
use crate::error::{Error, Result};
use crate::rule::expr::Binary;

const PREFIXES: [(&str, Prefix); 4] = [
    ("-", Prefix::Minus),
    ("+", Prefix::Plus),
    ("~", Prefix::Invert),
    ("!", Prefix::Not),
];

pub(super) fn rule(text: &str) -> Result<Headed<'_, Vec<WrittenClause<'_>>>> {
    let mut parser = Parser::new(text)?;
    let mut clauses = Vec::new();
    let names = parser.header()?;
    while *parser.tokens.peek() != Token::End {
        clauses.push(parser.clause()?);
        if *parser.tokens.peek() != Token::End {
            parser
                .tokens
                .expect(";", "`for`, `if`, an operator or the end of the clause")?;
        }
        parser.skip_separators();
    }
    if clauses.is_empty() {
        let hint = "say what a move leaves, as in `n - k for k in [1, 2]`";
        return Err(Error::input("the rule is empty").with_hint(hint));
    }
    Ok(Headed {
        names,
        body: clauses,
    })
}

pub(super) fn expression(text: &str) -> Result<Node<'_>> {
    Parser::new(text)?.last_expression()
}

/// An expression that may follow a header.
pub(super) fn mapping(text: &str) -> Result<Headed<'_, Node<'_>>> {
    let mut parser = Parser::new(text)?;
    let names = parser.header()?;
    let body = parser.last_expression()?;
    Ok(Headed { names, body })
}

struct Parser<'t> {
    tokens: Tokens<'t>,
    nesting: usize,
}

/// An expression, and after it perhaps a condition that no `else` follows.
struct Guarded<'t> {
    value: Node<'t>,
    guard: Option<Node<'t>>,
}

/// What stands between brackets.
enum Items<'t> {
    /// This is one expression with no comma after it.
    One(Node<'t>),
    Several(Vec<Node<'t>>),
    Comprehension(Box<WrittenClause<'t>>),
}

impl<'t> Items<'t> {
    fn into_list(self) -> Form<'t> {
        match self {
            Self::One(item) => Form::List(vec![item]),
            Self::Several(items) => Form::List(items),
            Self::Comprehension(clause) => Form::Comprehension(clause),
        }
    }

    fn into_arguments(self) -> Vec<Node<'t>> {
        match self {
            Self::One(item) => vec![item],
            Self::Several(items) => items,
            Self::Comprehension(clause) => vec![Node {
                span: clause.span.clone(),
                form: Form::Comprehension(clause),
            }],
        }
    }
}

impl<'t> Parser<'t> {
    fn new(text: &'t str) -> Result<Self> {
        Ok(Self {
            tokens: Tokens::new(text)?,
            nesting: 0,
        })
    }

    fn skip_separators(&mut self) {
        while self.tokens.eat(";") {}
    }

    fn last_expression(&mut self) -> Result<Node<'t>> {
        self.skip_separators();
        let node = self.expression()?;
        self.skip_separators();
        if *self.tokens.peek() != Token::End {
            return Err(self.tokens.unexpected("an operator or the end"));
        }
        Ok(node)
    }

    /// The names may stand in round brackets, as those of a position do.
    fn header(&mut self) -> Result<Vec<Name<'t>>> {
        self.skip_separators();
        let may_be_in_header =
            |token: &&Token| matches!(token, Token::Name(_) | Token::Symbol("," | "(" | ")"));
        let mut coming = (0..).map(|distance| self.tokens.ahead(distance));
        if coming.find(|token| !may_be_in_header(token)) != Some(&Token::Symbol("->")) {
            return Ok(Vec::new());
        }
        let is_bracketed = self.tokens.eat("(");
        let mut names = vec![self.name("a name for a number of the position")?];
        while self.tokens.eat(",") {
            names.push(self.name("a name for a number of the position")?);
        }
        if is_bracketed {
            self.tokens.expect(")", "`,` or `)`")?;
        }
        self.tokens.expect("->", "`,` or `->`")?;
        self.skip_separators();
        Ok(names)
    }

    fn name(&mut self, wanted: &str) -> Result<Name<'t>> {
        let span = self.tokens.span();
        let text = self.tokens.expect_name(wanted)?;
        Ok(Name { text, span })
    }

    fn start(&self) -> usize {
        self.tokens.span().start
    }

    fn node(&self, form: Form<'t>, start: usize) -> Node<'t> {
        Node {
            form,
            span: self.tokens.since(start),
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            let error = Error::limit(format!(
                "this is nested more than {MAX_NESTING} levels deep"
            ));
            return Err(error.at(self.tokens.previous_span()));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn clause(&mut self) -> Result<WrittenClause<'t>> {
        let start = self.start();
        let Guarded { value, guard } = self.guarded()?;
        let mut steps: Vec<WrittenStep> = guard.into_iter().map(WrittenStep::If).collect();
        loop {
            if self.tokens.eat("if") {
                steps.push(WrittenStep::If(self.or()?));
            } else if self.tokens.eat("for") {
                steps.push(self.for_step()?);
            } else {
                return Ok(WrittenClause {
                    result: value,
                    steps,
                    span: self.tokens.since(start),
                });
            }
        }
    }

    fn for_step(&mut self) -> Result<WrittenStep<'t>> {
        let name = self.name("a name after `for`")?;
        self.tokens.expect("in", "`in`")?;
        Ok(WrittenStep::For(name, self.or()?))
    }

    fn guarded(&mut self) -> Result<Guarded<'t>> {
        let start = self.start();
        let mut branches = Vec::new();
        let mut value = self.or()?;
        let mut guard = None;
        while self.tokens.eat("if") {
            let condition = self.or()?;
            if !self.tokens.eat("else") {
                guard = Some(condition);
                break;
            }
            branches.push(Branch { value, condition });
            value = self.or()?;
        }
        if !branches.is_empty() {
            value = Node {
                span: start..value.span.end,
                form: Form::Choice(branches, Box::new(value)),
            };
        }
        Ok(Guarded { value, guard })
    }

    fn expression(&mut self) -> Result<Node<'t>> {
        let Guarded { value, guard } = self.guarded()?;
        if guard.is_some() {
            Err(self.tokens.unexpected("`else`"))
        } else {
            Ok(value)
        }
    }

    fn or(&mut self) -> Result<Node<'t>> {
        self.connected("or", Connective::Or, |parser| {
            parser.connected("and", Connective::And, Self::not)
        })
    }

    fn connected(
        &mut self,
        word: &'static str,
        connective: Connective,
        operand: fn(&mut Self) -> Result<Node<'t>>,
    ) -> Result<Node<'t>> {
        let start = self.start();
        let first = operand(self)?;
        if !self.tokens.at(word) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.tokens.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(self.node(Form::Connected(connective, operands), start))
    }

    fn not(&mut self) -> Result<Node<'t>> {
        let start = self.start();
        if self.tokens.eat("not") {
            let operand = self.nested(Self::not)?;
            return Ok(self.node(Form::Prefixed(Prefix::Not, Box::new(operand)), start));
        }
        let first = self.arithmetic(0)?;
        let mut rest = Vec::new();
        while let Some(comparison) = self.comparison()? {
            rest.push((comparison, self.arithmetic(0)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.node(Form::Comparisons(Box::new(first), rest), start))
    }

    fn comparison(&mut self) -> Result<Option<Comparison>> {
        if self.tokens.eat("not") {
            self.tokens.expect("in", "`in`")?;
            return Ok(Some(Comparison::NotIn));
        }
        if self.tokens.eat("in") {
            return Ok(Some(Comparison::In));
        }
        Ok(self.tokens.eat_one_of(&COMPARISONS).map(Comparison::Binary))
    }

    /// Reads the operators at the level `loosest` and tighter.
    fn arithmetic(&mut self, loosest: usize) -> Result<Node<'t>> {
        let start = self.start();
        let mut left = self.unary()?;
        for level in (loosest..ARITHMETIC.len()).rev() {
            let mut rest = Vec::new();
            while let Some(op) = self.tokens.eat_one_of(ARITHMETIC[level]) {
                rest.push((op, self.arithmetic(level + 1)?));
            }
            if !rest.is_empty() {
                left = self.node(Form::Arithmetic(Box::new(left), rest), start);
            }
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Node<'t>> {
        let start = self.start();
        if let Some(prefix) = self.tokens.eat_one_of(&PREFIXES) {
            let operand = self.nested(Self::unary)?;
            return Ok(self.node(Form::Prefixed(prefix, Box::new(operand)), start));
        }
        let mut base = self.atom()?;
        let mut suffixes = Vec::new();
        while let Some(suffix) = self.suffix()? {
            suffixes.push((suffix, self.tokens.since(start)));
        }
        if !suffixes.is_empty() {
            base = self.node(Form::Suffixed(Box::new(base), suffixes), start);
        }
        if !self.tokens.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::unary)?;
        Ok(self.node(
            Form::Arithmetic(Box::new(base), vec![(Binary::Pow, exponent)]),
            start,
        ))
    }

    fn suffix(&mut self) -> Result<Option<Suffix<'t>>> {
        if self.tokens.eat("[") {
            let subscript = self.nested(Self::subscript)?;
            self.tokens.expect("]", "`]`")?;
            return Ok(Some(subscript));
        }
        if !self.tokens.eat(".") {
            return Ok(None);
        }
        let name_span = self.tokens.span();
        let name = self.tokens.expect_name("the name of a method")?;
        let method = Method::named(name).map_err(|error| error.at(&name_span))?;
        self.tokens.expect("(", "`(`")?;
        let args = self.enclosed(")")?.into_arguments();
        let span = self.tokens.since(name_span.start);
        require_arity(name, method.arity(), args.len()).map_err(|error| error.at(&span))?;
        Ok(Some(Suffix::Method(method, args)))
    }

    fn subscript(&mut self) -> Result<Suffix<'t>> {
        let mut start = None;
        if !self.tokens.eat(":") {
            let first = self.expression()?;
            if !self.tokens.eat(":") {
                return Ok(Suffix::Index(first));
            }
            start = Some(first);
        }
        let stop = self.slice_part()?;
        let step = if self.tokens.eat(":") {
            self.slice_part()?
        } else {
            None
        };
        Ok(Suffix::Slice(Box::new(Slice { start, stop, step })))
    }

    fn slice_part(&mut self) -> Result<Option<Node<'t>>> {
        if self.tokens.at(":") || self.tokens.at("]") {
            return Ok(None);
        }
        self.expression().map(Some)
    }

    fn atom(&mut self) -> Result<Node<'t>> {
        let start = self.start();
        let form = if self.tokens.eat("(") {
            match self.enclosed(")")? {
                Items::One(inner) => Form::Bracketed(Box::new(inner)),
                Items::Several(items) => Form::Tuple(items),
                Items::Comprehension(clause) => Form::Comprehension(clause),
            }
        } else if self.tokens.eat("[") {
            self.enclosed("]")?.into_list()
        } else if self.tokens.eat("{") {
            let list = self.enclosed("}")?.into_list();
            Form::Set(Box::new(self.node(list, start)))
        } else if let Token::Int(value) = self.tokens.peek().clone() {
            self.tokens.advance();
            Form::Int(value)
        } else {
            self.name_or_call()?
        };
        Ok(self.node(form, start))
    }

    fn name_or_call(&mut self) -> Result<Form<'t>> {
        let start = self.start();
        let mut name = self.tokens.expect_name("a number, a name or a bracket")?;
        let mut has_prefix = false;
        // A variable may be named like a module, and have its methods called.
        while MODULES.contains(&name)
            && self.tokens.at(".")
            && !matches!(self.tokens.ahead(1), Token::Name(next) if Method::find(next).is_some())
        {
            self.tokens.advance();
            name = self.tokens.expect_name("the name of a function")?;
            has_prefix = true;
        }
        if !has_prefix && !self.tokens.at("(") {
            return Ok(Form::Name(name));
        }
        let name_span = self.tokens.since(start);
        let callee = Callee::named(name, has_prefix).map_err(|error| error.at(&name_span))?;
        self.tokens.expect("(", "`(`")?;
        let args = self.nested(|parser| parser.items(")"))?.into_arguments();
        let keyword = self.nested(|parser| parser.keyword_argument(callee, name))?;
        self.tokens.expect(")", "`,` or `)`")?;
        require_arity(name, callee.arity(), args.len())
            .map_err(|error| error.at(&self.tokens.since(start)))?;
        Ok(Form::Call {
            callee,
            args,
            keyword,
        })
    }

    fn at_keyword(&self) -> bool {
        matches!(self.tokens.peek(), Token::Name(_)) && *self.tokens.ahead(1) == Token::Symbol("=")
    }

    fn keyword_argument(&mut self, callee: Callee, name: &str) -> Result<Option<Box<Node<'t>>>> {
        if !self.at_keyword() {
            return Ok(None);
        }
        let keyword = self.tokens.expect_name("a name")?;
        callee
            .require_keyword(name, keyword)
            .map_err(|error| error.at(self.tokens.previous_span()))?;
        self.tokens.advance();
        let value = self.expression()?;
        self.tokens.eat(",");
        Ok(Some(Box::new(value)))
    }

    /// Reads from after an opening bracket to after its closing one.
    fn enclosed(&mut self, closing: &'static str) -> Result<Items<'t>> {
        let items = self.nested(|parser| parser.items(closing))?;
        if self.at_keyword() {
            // The error belongs to the `=`, which is most likely a slip for `==`.
            self.tokens.advance();
        }
        self.tokens
            .expect(closing, &format!("`,` or `{closing}`"))?;
        Ok(items)
    }

    /// Reads up to the closing bracket, or up to a keyword argument.
    fn items(&mut self, closing: &'static str) -> Result<Items<'t>> {
        if self.tokens.at(closing) || self.at_keyword() {
            return Ok(Items::Several(Vec::new()));
        }
        let first = self.clause()?;
        if first
            .steps
            .iter()
            .any(|step| matches!(step, WrittenStep::For(..)))
        {
            // Python wants more brackets in `max(x for x in s, default=0)`, but the meaning is plain.
            let keyword_follows =
                self.tokens.at(",") && *self.tokens.ahead(2) == Token::Symbol("=");
            if keyword_follows {
                self.tokens.advance();
            } else if !self.tokens.at(closing) {
                return Err(self.tokens.unexpected(&format!("`{closing}`")));
            }
            return Ok(Items::Comprehension(Box::new(first)));
        }
        if !first.steps.is_empty() {
            return Err(self.tokens.unexpected("`else`"));
        }
        if !self.tokens.at(",") {
            return Ok(Items::One(first.result));
        }
        let mut items = vec![first.result];
        while self.tokens.eat(",") && !self.tokens.at(closing) && !self.at_keyword() {
            items.push(self.expression()?);
        }
        Ok(Items::Several(items))
    }
}
