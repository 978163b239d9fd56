//! Text for people, kept as paragraphs and tables until it is rendered.

use comfy_table::{ColumnConstraint, ContentArrangement, Width, presets};
use divisor_game::Game;
use serde::Serialize;
use textwrap::{WordSeparator, WordSplitter, WrapAlgorithm};

use crate::notation::{self, NO_BREAK_SPACE, ShownMove};
use crate::words::{octal_meaning, wins_or_loses};

/// Every column of a table is followed by this many spaces, and paragraphs keep the same right margin.
const GUTTER: u16 = 2;

/// How text is laid out for a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The characters in a line. Less than 40 counts as 40.
    pub width: u16,
    /// Whether ANSI colours may be used. Colour only repeats what the characters tell.
    pub colour: bool,
}

impl Style {
    const MIN_WIDTH: u16 = 40;

    pub(crate) fn line_width(self) -> u16 {
        self.width.max(Self::MIN_WIDTH)
    }
}

/// A piece of text for people.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Document {
    /// The parts, in reading order.
    pub blocks: Vec<Block>,
}

/// One part of a [`Document`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub enum Block {
    /// Sentences, which wrap at spaces.
    Paragraph(String),
    /// A paragraph that is part of the one above it, such as a step of a proof.
    Indented {
        /// How many levels it is indented, by two spaces each. Its wrapped lines hang one level deeper.
        depth: usize,
        /// The sentences.
        text: String,
    },
    /// Lines that must stay as they are, such as a formula to copy.
    Verbatim(String),
    /// Rows of cells.
    Table {
        /// The names of the columns, if they have any.
        header: Vec<String>,
        /// The rows.
        rows: Vec<Vec<Cell>>,
    },
    /// The calls of a recursion, each after its caller.
    Calls(Vec<Call>),
    /// The space between two topics.
    Gap,
}

/// One cell of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub enum Cell {
    /// Words or numbers.
    Text(String),
    /// One move.
    Move(ShownMove),
    /// Moves of one position.
    Moves {
        /// The moves.
        moves: Vec<ShownMove>,
        /// Whether the list is known to be whole.
        complete: bool,
    },
}

/// One call of a recursion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Call {
    /// How many calls wait for this one.
    pub depth: usize,
    /// The heap that it solves.
    pub heap: u64,
    /// Whether the player to move wins that heap.
    pub wins: bool,
    /// Whether the answer came from the cache.
    pub cached: bool,
    /// Whether it works out a heap that an earlier call has solved.
    pub repeated: bool,
}

impl Document {
    /// A document that opens with what the game's octal code means, and is empty for any other game.
    pub fn introducing(game: &Game) -> Self {
        let mut document = Self::default();
        if let Some(meaning) = octal_meaning(game) {
            document.paragraph(meaning);
            document.gap();
        }
        document
    }

    /// The text for a terminal. Every line ends in a line break.
    pub fn render(&self, style: Style) -> String {
        let mut text = String::new();
        for block in &self.blocks {
            text += &block.render(style);
            text.push('\n');
        }
        text
    }

    pub(crate) fn saying(text: impl Into<String>) -> Self {
        Self {
            blocks: vec![Block::Paragraph(text.into())],
        }
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    /// Adds a paragraph that is indented by `depth` levels.
    pub fn indented(&mut self, depth: usize, text: impl Into<String>) {
        let text = text.into();
        self.blocks.push(Block::Indented { depth, text });
    }

    pub(crate) fn verbatim(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Verbatim(text.into()));
    }

    pub(crate) fn table(&mut self, header: &[&str], rows: Vec<Vec<Cell>>) {
        let header = header.iter().map(|&name| name.into()).collect();
        self.blocks.push(Block::Table { header, rows });
    }

    pub(crate) fn gap(&mut self) {
        self.blocks.push(Block::Gap);
    }
}

impl Block {
    fn render(&self, style: Style) -> String {
        match self {
            Self::Paragraph(text) => wrapped(text, "", "", style),
            Self::Indented { depth, text } => {
                wrapped(text, &"  ".repeat(*depth), &"  ".repeat(depth + 1), style)
            }
            Self::Verbatim(text) => text.clone(),
            Self::Table { header, rows } => {
                columns(header, rows, style).replace(NO_BREAK_SPACE, " ")
            }
            Self::Calls(calls) => {
                let lines: Vec<String> = calls.iter().map(Call::render).collect();
                lines.join("\n")
            }
            Self::Gap => String::new(),
        }
    }
}

impl Cell {
    pub(crate) fn text(content: impl ToString) -> Self {
        Self::Text(content.to_string())
    }

    fn render(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Move(made) => notation::unbroken(&made.typed),
            Self::Moves { moves, complete } => match (complete, moves.is_empty()) {
                (true, _) => notation::joined(moves),
                (false, false) => notation::joined(moves) + ", …",
                (false, true) => "…".into(),
            },
        }
    }
}

impl Call {
    fn render(&self) -> String {
        let indent = "│ ".repeat(self.depth);
        let source = if self.cached {
            " (from the cache)"
        } else if self.repeated {
            " (repeat)"
        } else {
            ""
        };
        format!("{indent}{} {}{source}", self.heap, wins_or_loses(self.wins))
    }
}

fn wrapped(paragraph: &str, first_indent: &str, later_indent: &str, style: Style) -> String {
    // A hyphen is no place for a break, since it may be a minus sign or part of a name.
    let options = textwrap::Options::new(usize::from(style.line_width() - GUTTER))
        .initial_indent(first_indent)
        .subsequent_indent(later_indent)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::fill(paragraph, options).replace(NO_BREAK_SPACE, " ")
}

fn columns(header: &[String], rows: &[Vec<Cell>], style: Style) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(style.line_width());
    if !header.is_empty() {
        table.set_header(header);
    }
    for row in rows {
        table.add_row(row.iter().map(Cell::render));
    }
    for column in table.column_iter_mut() {
        column.set_padding((0, GUTTER));
    }
    keep_words_whole(&mut table, style);
    table.trim_fmt()
}

/// Gives each column the width of its longest word, if they all fit. A number that is broken in two reads as two.
fn keep_words_whole(table: &mut comfy_table::Table, style: Style) {
    let mut widths = vec![0; table.column_count()];
    for row in table.header().into_iter().chain(table.row_iter()) {
        for (width, cell) in widths.iter_mut().zip(row.cell_iter()) {
            for word in cell.content().split(' ') {
                *width = (word.chars().count() + usize::from(GUTTER)).max(*width);
            }
        }
    }
    if widths.iter().sum::<usize>() <= usize::from(style.line_width()) {
        table.set_constraints(
            widths
                .into_iter()
                .map(|width| ColumnConstraint::LowerBoundary(Width::Fixed(width as u16))),
        );
    }
}
