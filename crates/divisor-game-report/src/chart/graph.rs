//! The moves among the heaps: arcs over a number line, a list for the terminal, or a graph for Graphviz.

use std::collections::BTreeSet;

use divisor_game::{Incomplete, Move, Position};
use serde::Serialize;

use super::palette::{Colour, INK, LOSES, LOST, OTHER_MOVE, WINNING_MOVE, WINS, WON};
use super::scale::round_step;
use super::subject::{Medium, Subject};
use super::svg::{HEIGHT, LEFT, Page, TOP, WIDTH};
use crate::document::{Cell, Document, Style};
use crate::error::{Error, Result};
use crate::session::{Control, Session};
use crate::words::wins_or_loses;

const MAX_HEAPS_DRAWN: u64 = 150;
const MAX_HEAPS_IN_DOT: u64 = 2000;
const MAX_MOVES_EACH: usize = 2000;

/// The number line has no left axis, so it starts further left than the other charts do.
const LINE_LEFT: f64 = LEFT - 30.0;
const LINE_Y: f64 = TOP + HEIGHT / 2.0;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Graph {
    /// The heaps are consecutive and ascending.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Serialize)]
struct Node {
    heap: u64,
    lost: bool,
    moves: Vec<Edge>,
}

#[derive(Clone, Debug, Serialize)]
struct Edge {
    /// What the move leaves, as people write it.
    leaves: String,
    /// Each size that it leaves. A move that leaves nothing goes to heap 0.
    targets: Vec<u64>,
    splits: bool,
    wins: bool,
}

/// A line from a heap to one that a move leaves of it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Arc {
    wins: bool,
    from: u64,
    to: u64,
}

impl Edge {
    fn new(made: &Move, wins: bool) -> Self {
        let left = Position::left_by(made);
        let sizes = made.leaves.iter().filter_map(|(size, _)| size.to_u64());
        let mut targets: Vec<u64> = sizes.collect();
        let splits = !targets.is_empty() && left.single().is_none();
        if targets.is_empty() {
            targets.push(0);
        }
        Self {
            leaves: left.to_string(),
            targets,
            splits,
            wins,
        }
    }
}

impl Graph {
    pub(super) fn new(session: &mut Session, subject: &Subject, medium: Medium) -> Result<Self> {
        require_room(session, subject, medium)?;
        let table = subject.table(&session.game, &session.budget)?;
        let mut graph = Self { nodes: Vec::new() };
        let incomplete = session.ask(|solver| {
            for row in table {
                let (heap, value) = row?;
                let legal = solver.legal_moves(&heap.into(), Some(MAX_MOVES_EACH))?;
                if legal.incomplete.is_some() {
                    return Ok(legal.incomplete);
                }
                let mut moves = Vec::new();
                for made in &legal.moves {
                    let reply = solver.solve(&Position::left_by(made))?;
                    moves.push(Edge::new(made, !reply.first_player_wins));
                }
                let lost = subject.is_lost(value);
                graph.nodes.push(Node { heap, lost, moves });
            }
            Ok(None)
        })?;
        match incomplete {
            None => {}
            Some(Incomplete::Unfinished(cause)) => {
                return Err(Error::limit(format!(
                    "the moves could not be listed, as {cause}"
                )));
            }
            Some(_) => {
                return Err(Error::limit(format!(
                    "moves are drawn for heaps that have at most {MAX_MOVES_EACH}"
                )));
            }
        }
        if subject.first_heap == 1 && graph.arcs().iter().any(|arc| arc.to == 0) {
            let empty = Node {
                heap: 0,
                lost: !subject.misere,
                moves: Vec::new(),
            };
            graph.nodes.insert(0, empty);
        }
        Ok(graph)
    }

    fn arcs(&self) -> BTreeSet<Arc> {
        let mut arcs = BTreeSet::new();
        for node in &self.nodes {
            for edge in &node.moves {
                arcs.extend(edge.targets.iter().map(|&to| Arc {
                    wins: edge.wins,
                    from: node.heap,
                    to,
                }));
            }
        }
        arcs
    }

    fn x(&self, heap: u64) -> f64 {
        let index = heap - self.nodes[0].heap;
        LINE_LEFT + WIDTH * (index as f64 + 0.5) / self.nodes.len() as f64
    }

    fn radius(&self) -> f64 {
        (WIDTH / self.nodes.len() as f64 * 0.42).min(15.0)
    }

    pub(super) fn svg(&self, subject: &Subject) -> String {
        let mut page = Page::new(&subject.heading("Moves", ""));
        self.draw_arcs(&mut page);
        for node in &self.nodes {
            self.draw_node(node, &mut page);
        }
        page.text(
            (LINE_LEFT + WIDTH / 2.0, TOP + HEIGHT + 40.0),
            r#"text-anchor="middle""#,
            "heap size n; each move goes left, to every heap that it leaves",
        );
        let legend = [
            (LOST, format!("{LOSES} (square)")),
            (WON, WINS.into()),
            (WINNING_MOVE, "winning move (above)".into()),
            (OTHER_MOVE, "other move (below)".into()),
        ];
        page.finish("", &legend)
    }

    fn draw_arcs(&self, page: &mut Page) {
        let mut arcs = self.arcs();
        arcs.retain(|arc| arc.to >= self.nodes[0].heap);
        let radius = self.radius();
        let longest = arcs.iter().map(|arc| arc.from - arc.to).max().unwrap_or(1);
        let longest_width = longest as f64 * WIDTH / self.nodes.len() as f64;
        // Half circles are flattened until the longest fits the page.
        let flatness = ((HEIGHT - 2.0 * radius) / longest_width).min(1.0);
        let mut above = String::new();
        let mut below = String::new();
        for arc in &arcs {
            let (path, y, sweep) = if arc.wins {
                (&mut above, LINE_Y - radius, 0)
            } else {
                (&mut below, LINE_Y + radius, 1)
            };
            let from = self.x(arc.from);
            let to = self.x(arc.to);
            let half = (from - to) / 2.0;
            let rise = half * flatness;
            *path += &format!("M{from:.1} {y:.1}A{half:.1} {rise:.1} 0 0 {sweep} {to:.1} {y:.1}");
        }
        page.stroke(&below, OTHER_MOVE, 0.8, "");
        page.stroke(&above, WINNING_MOVE, 1.6, "");
    }

    fn draw_node(&self, node: &Node, page: &mut Page) {
        let radius = self.radius();
        let x = self.x(node.heap);
        let left = x - radius;
        let top = LINE_Y - radius;
        let side = 2.0 * radius;
        let colour = node.colour();
        // Shape tells lost from won as well as colour does.
        let corner = if node.lost { 0.0 } else { radius };
        page.add(format_args!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{side:.1}" height="{side:.1}" rx="{corner:.1}" fill="{colour}"/>"#
        ));
        let label_step = round_step(self.nodes.len() as u64 / 12);
        if side >= 7.5 * node.heap.to_string().len() as f64 {
            let inside = r#"text-anchor="middle" font-size="11" fill="white""#;
            page.text((x, LINE_Y + 4.0), inside, node.heap);
        } else if node.heap.is_multiple_of(label_step) {
            let haloed = format!(
                r#"text-anchor="middle" fill="{INK}" stroke="white" stroke-width="4" paint-order="stroke""#
            );
            page.text((x, LINE_Y + radius + 15.0), &haloed, node.heap);
        }
    }

    pub(super) fn text(&self, subject: &Subject, style: Style) -> String {
        let starred = |edge: &Edge| {
            let star = if edge.wins { "*" } else { "" };
            format!("{}{star}", edge.leaves)
        };
        let row = |node: &Node| {
            let moves: Vec<String> = node.moves.iter().map(starred).collect();
            vec![
                Cell::text(node.heap),
                Cell::text(wins_or_loses(!node.lost)),
                Cell::Text(moves.join(", ")),
            ]
        };
        let mut table = Document::default();
        table.table(
            &["n", "First player", "Can leave"],
            self.nodes.iter().map(row).collect(),
        );
        // The stars are painted after the layout, since a colour code takes no room.
        let star = WINNING_MOVE.paint("*", style);
        let table = table.render(style).replace('*', &star);
        let heading = subject.heading("Moves", "").join("\n");
        format!("{heading}\n\n{table}\n{star} a winning move\n")
    }

    pub(super) fn dot(&self, subject: &Subject) -> String {
        let escaped = |line: &String| {
            line.replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('&', "&amp;")
        };
        let heading: Vec<String> = subject.heading("Moves", "").iter().map(escaped).collect();
        let heading = heading.join("\\n");
        let legend = "Boxes are lost for the player to move; bold arrows are winning moves.";
        let mut dot = format!("digraph moves {{\n  label=\"{heading}\\n{legend}\"; labelloc=t;\n");
        for node in &self.nodes {
            dot += &node.dot();
        }
        dot + "}\n"
    }
}

impl Node {
    fn colour(&self) -> Colour {
        if self.lost { LOST } else { WON }
    }

    fn dot(&self) -> String {
        let heap = self.heap;
        let shape = if self.lost { "box" } else { "ellipse" };
        let mut dot = format!("  {heap} [shape={shape}, color=\"{}\"];\n", self.colour());
        for (index, edge) in self.moves.iter().enumerate() {
            let style = if edge.wins {
                format!("[color=\"{WINNING_MOVE}\", style=bold]")
            } else {
                format!("[color=\"{OTHER_MOVE}\"]")
            };
            let mut source = heap.to_string();
            if edge.splits {
                // A move that leaves several heaps passes through a node of its own.
                source = format!("\"{heap}/{index}\"");
                dot += &format!("  {source} [shape=plaintext, label=\"{}\"];\n", edge.leaves);
                dot += &format!("  {heap} -> {source} {style};\n");
            }
            for target in &edge.targets {
                dot += &format!("  {source} -> {target} {style};\n");
            }
        }
        dot
    }
}

fn require_room(session: &Session, subject: &Subject, medium: Medium) -> Result<()> {
    let max_heaps = match medium {
        Medium::Dot => MAX_HEAPS_IN_DOT,
        Medium::Terminal(_) | Medium::Svg => MAX_HEAPS_DRAWN,
    };
    if subject.heap_count() <= max_heaps {
        return Ok(());
    }
    Err(Error::Limit {
        message: format!(
            "moves are drawn for at most {MAX_HEAPS_DRAWN} heaps, and written as DOT for \
             {MAX_HEAPS_IN_DOT}"
        ),
        hint: Some(format!(
            "lower {}, or use {} or {}",
            session.name_of(Control::LastHeap),
            session.name_of(Control::ValuesChart),
            session.name_of(Control::GridChart)
        )),
    })
}
