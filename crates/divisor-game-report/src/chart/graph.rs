//! The moves among the heaps: arrows along a number line, a list for the terminal, or a graph for Graphviz.

use std::collections::BTreeSet;

use divisor_game::{Incomplete, Move, Position, Solver};
use serde::Serialize;

use super::palette::{Colour, INK, LOSES, LOST, OTHER_MOVE, WINNING_MOVE, WINS, WON};
use super::scale::round_step;
use super::subject::{Heading, Medium, Subject};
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

/// How the arrows on one side of the number line are drawn.
struct Side {
    /// Whether the winning moves are on this side, or the losing ones.
    wins: bool,
    /// This is -1 for up the page, and 1 for down.
    direction: f64,
    /// The flag that tells SVG which way an arc bends.
    sweep: u8,
    colour: Colour,
    thickness: f64,
}

const ABOVE: Side = Side {
    wins: true,
    direction: -1.0,
    sweep: 0,
    colour: WINNING_MOVE,
    thickness: 1.6,
};

const BELOW: Side = Side {
    wins: false,
    direction: 1.0,
    sweep: 1,
    colour: OTHER_MOVE,
    thickness: 0.8,
};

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
        let mut solver = Solver::new(&session.game, &session.budget);
        let incomplete = session.timed(|| {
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
                    "the moves could not be listed, because {cause}"
                )));
            }
            Some(_) => {
                return Err(Error::limit(format!(
                    "a number in this range has more than {MAX_MOVES_EACH} moves, which is too many to draw"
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
        let mut page = Page::new(&subject.moves_heading());
        self.draw_arcs(&mut page);
        for node in &self.nodes {
            self.draw_node(node, &mut page);
        }
        let splits = |node: &Node| node.moves.iter().any(|edge| edge.splits);
        let caption = if self.nodes.iter().any(splits) {
            "Arrows show the moves. A move that leaves several heaps has an arrow to each of them."
        } else {
            "Each arrow is a move, and points to the number that it leaves."
        };
        page.text(
            (LINE_LEFT + WIDTH / 2.0, TOP + HEIGHT + 40.0),
            r#"text-anchor="middle""#,
            caption,
        );
        let legend = [
            (LOST, format!("{LOSES} (square)")),
            (WON, WINS.into()),
            (WINNING_MOVE, "winning move (above)".into()),
            (OTHER_MOVE, "losing move (below)".into()),
        ];
        page.finish("", &legend)
    }

    fn draw_arcs(&self, page: &mut Page) {
        let mut arcs = self.arcs();
        arcs.retain(|arc| arc.to >= self.nodes[0].heap);
        let radius = self.radius();
        let head_length = (radius * 0.8).clamp(4.0, 11.0);
        let head_width = head_length * 0.8;
        // Arrows leave a node on its left and arrive on its right, so that no tail runs through a head.
        let offset = radius * 0.45;
        let longest = arcs.iter().map(|arc| arc.from - arc.to).max().unwrap_or(1);
        let longest_width = longest as f64 * WIDTH / self.nodes.len() as f64;
        // Half circles are flattened until the longest fits the page.
        let flatness = ((HEIGHT - 2.0 * (radius + head_length)) / longest_width).min(1.0);
        for side in [BELOW, ABOVE] {
            let node_y = LINE_Y + side.direction * radius;
            let arc_y = node_y + side.direction * head_length;
            let sweep = side.sweep;
            let mut shafts = String::new();
            let mut sources = BTreeSet::new();
            let mut targets = BTreeSet::new();
            for arc in arcs.iter().filter(|arc| arc.wins == side.wins) {
                let from = self.x(arc.from) - offset;
                let to = self.x(arc.to) + offset;
                let half = (from - to) / 2.0;
                let rise = half * flatness;
                shafts += &format!(
                    "M{from:.1} {arc_y:.1}A{half:.1} {rise:.1} 0 0 {sweep} {to:.1} {arc_y:.1}"
                );
                // The arrows that leave one node share a stem.
                if sources.insert(arc.from) {
                    shafts += &format!("M{from:.1} {node_y:.1}V{arc_y:.1}");
                }
                targets.insert(arc.to);
            }
            page.stroke(&shafts, side.colour, side.thickness, "");
            // The arrows that reach one node share a head.
            let mut heads = String::new();
            for target in targets {
                let tip = self.x(target) + offset;
                let left = tip - head_width / 2.0;
                heads += &format!("M{tip:.1} {node_y:.1}L{left:.1} {arc_y:.1}h{head_width:.1}z");
            }
            page.fill(&heads, side.colour);
        }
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
        let heading = subject.moves_heading().text(style);
        format!("{heading}\n{table}\n{star} marks a winning move.\n")
    }

    pub(super) fn dot(&self, subject: &Subject) -> String {
        let escaped = |line: &String| {
            line.replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('&', "&amp;")
        };
        let Heading { title, notes } = subject.moves_heading();
        let lines: Vec<String> = std::iter::once(&title).chain(&notes).map(escaped).collect();
        let heading = lines.join("\\n");
        let legend =
            "The player to move loses from the numbers in boxes. Bold arrows are winning moves.";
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
            "a picture of the moves can show at most {MAX_HEAPS_DRAWN} numbers, or \
             {MAX_HEAPS_IN_DOT} in a .dot file"
        ),
        hint: Some(format!(
            "lower {}, or use {} or {}",
            session.name_of(Control::LastHeap),
            session.name_of(Control::ValuesChart),
            session.name_of(Control::GridChart)
        )),
    })
}
