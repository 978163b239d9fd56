//! The moves among the heaps: arcs over a number line, a list for the terminal, or a graph for Graphviz.

use std::collections::BTreeSet;

use divisor_game::{Move, Position, Solver, Table};

use super::svg::{HEIGHT, INK, LEFT, Page, TOP, WIDTH};
use super::{Chart, LOSES, LOST, Medium, WINS, WON, painted, round_step};
use crate::failure::{Failure, Result};

/// The most heaps that are drawn, and that are written as DOT.
const MOST_HEAPS: (u64, u64) = (150, 2000);

const MOST_MOVES_EACH: usize = 2000;

const WINNING: &str = "#009e73";
const OTHER: &str = "#999999";

pub(crate) struct Graph<'c> {
    chart: &'c Chart,
    nodes: Vec<Node>,
    whole: bool,
}

struct Node {
    heap: u64,
    value: u64,
    /// Each with whether it wins.
    moves: Vec<(Move, bool)>,
}

/// A move that leaves nothing goes to heap 0.
fn targets(made: &Move) -> Vec<u64> {
    let sizes: Vec<u64> = made
        .leaves
        .iter()
        .filter_map(|(size, _)| size.to_u64())
        .collect();
    if sizes.is_empty() { vec![0] } else { sizes }
}

impl<'c> Graph<'c> {
    pub(crate) fn require_room(chart: &Chart) -> Result<()> {
        let most = if chart.medium == Medium::Dot {
            MOST_HEAPS.1
        } else {
            MOST_HEAPS.0
        };
        if chart.count() <= most {
            return Ok(());
        }
        let (drawn, written) = MOST_HEAPS;
        Err(Failure::limit(format!(
            "moves are drawn for at most {drawn} heaps, and written as DOT for {written}"
        ))
        .hint("lower --to, or use --kind values or --kind grid"))
    }

    pub(crate) fn new(
        chart: &'c Chart,
        table: Table,
        solver: &mut Solver,
    ) -> divisor_game::Result<Self> {
        let mut graph = Self {
            chart,
            nodes: Vec::new(),
            whole: true,
        };
        for row in table {
            let (heap, value) = row?;
            let legal = solver.legal_moves(&heap.into(), Some(MOST_MOVES_EACH))?;
            graph.whole &= legal.incomplete.is_none();
            let judged = |made: Move| {
                Ok((
                    made.clone(),
                    !solver.solve(&Position::left_by(&made))?.first_player_wins,
                ))
            };
            graph.nodes.push(Node {
                heap,
                value,
                moves: legal
                    .moves
                    .into_iter()
                    .map(judged)
                    .collect::<divisor_game::Result<_>>()?,
            });
        }
        if *chart.heaps.start() == 1 && graph.arcs().iter().any(|&(_, _, to)| to == 0) {
            let value = u64::from(chart.misere && chart.of != crate::args::Of::Remoteness);
            graph.nodes.insert(
                0,
                Node {
                    heap: 0,
                    value,
                    moves: Vec::new(),
                },
            );
        }
        Ok(graph)
    }

    /// Whether the move wins, the heap, and a heap that is left.
    fn arcs(&self) -> BTreeSet<(bool, u64, u64)> {
        let moves = self
            .nodes
            .iter()
            .flat_map(|node| node.moves.iter().map(move |made| (node.heap, made)));
        moves
            .flat_map(|(heap, (made, wins))| {
                targets(made).into_iter().map(move |to| (*wins, heap, to))
            })
            .collect()
    }

    pub(crate) fn draw(&self) -> Result<String> {
        match self.chart.medium {
            _ if !self.whole => Err(Failure::limit(format!(
                "moves are drawn for heaps that have at most {MOST_MOVES_EACH}"
            ))),
            Medium::Terminal => Ok(self.text()),
            Medium::Dot => Ok(self.dot()),
            Medium::Svg | Medium::Png => Ok(self.svg()),
        }
    }

    fn svg(&self) -> String {
        let mut page = Page::new(&self.chart.heading("Moves"));
        let (first, count, line) = (
            self.nodes[0].heap,
            self.nodes.len() as f64,
            TOP + HEIGHT / 2.0,
        );
        let x = |heap: u64| LEFT - 30.0 + WIDTH * ((heap - first) as f64 + 0.5) / count;
        let radius = (WIDTH / count * 0.42).min(15.0);
        let arcs: Vec<_> = self
            .arcs()
            .into_iter()
            .filter(|&(_, _, to)| to >= first)
            .collect();
        let longest = arcs
            .iter()
            .map(|&(_, from, to)| from - to)
            .max()
            .unwrap_or(1) as f64
            * WIDTH
            / count;
        let flatness = ((HEIGHT - 2.0 * radius) / longest).min(1.0);
        for (wanted, colour, width, side) in [(false, OTHER, 0.8, 1.0), (true, WINNING, 1.6, -1.0)]
        {
            let arc = |&(_, from, to): &(bool, u64, u64)| {
                let (half, sweep) = ((x(from) - x(to)) / 2.0, u8::from(!wanted));
                format!(
                    "M{:.1} {:.1}A{half:.1} {:.1} 0 0 {sweep} {:.1} {1:.1}",
                    x(from),
                    line + side * radius,
                    half * flatness,
                    x(to)
                )
            };
            page.stroke(
                &arcs
                    .iter()
                    .filter(|arc| arc.0 == wanted)
                    .map(arc)
                    .collect::<String>(),
                colour,
                width,
                "",
            );
        }
        for Node { heap, value, .. } in &self.nodes {
            // Shape tells the two apart as well as colour does.
            let (colour, corner) = if self.chart.is_lost(*value) {
                (LOST, 0.0)
            } else {
                (WON, radius)
            };
            let (left, top, side) = (x(*heap) - radius, line - radius, 2.0 * radius);
            page.add(format_args!(r#"<rect x="{left:.1}" y="{top:.1}" width="{side:.1}" height="{side:.1}" rx="{corner:.1}" fill="{colour}"/>"#));
            if side >= 7.5 * heap.to_string().len() as f64 {
                page.text(
                    (x(*heap), line + 4.0),
                    r#"text-anchor="middle" font-size="11" fill="white""#,
                    heap,
                );
            } else if heap % round_step(self.nodes.len() as u64 / 12) == 0 {
                let halo = format!(
                    r#"text-anchor="middle" fill="{INK}" stroke="white" stroke-width="4" paint-order="stroke""#
                );
                page.text((x(*heap), line + radius + 15.0), &halo, heap);
            }
        }
        let axis = "heap size n; each move goes left, to every heap that it leaves";
        page.text(
            (LEFT - 30.0 + WIDTH / 2.0, TOP + HEIGHT + 40.0),
            r#"text-anchor="middle""#,
            axis,
        );
        let legend = [
            (LOST, format!("{LOSES} (square)")),
            (WON, WINS.into()),
            (WINNING, "winning move (above)".into()),
            (OTHER, "other move (below)".into()),
        ];
        page.finish("", &legend)
    }

    fn text(&self) -> String {
        let row = |node: &Node| {
            let shown = |(made, wins): &(Move, bool)| {
                format!(
                    "{}{}",
                    Position::left_by(made),
                    if *wins { "*" } else { "" }
                )
            };
            let outcome = if self.chart.is_lost(node.value) {
                "loses"
            } else {
                "wins"
            };
            vec![
                node.heap.to_string(),
                outcome.into(),
                node.moves.iter().map(shown).collect::<Vec<_>>().join(", "),
            ]
        };
        let table = crate::words::columns(
            &["n", "First player", "Can leave"],
            self.nodes.iter().map(row).collect(),
        );
        let star = painted("*", WINNING);
        format!(
            "{}\n\n{}\n\n{star} a winning move\n",
            self.chart.heading("Moves").join("\n"),
            table.replace('*', &star)
        )
    }

    fn dot(&self) -> String {
        let escaped = |line: &String| {
            line.replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace('&', "&amp;")
        };
        let heading: Vec<String> = self.chart.heading("Moves").iter().map(escaped).collect();
        let legend = "Boxes are lost for the player to move; bold arrows are winning moves.";
        let mut lines = vec![format!(
            "digraph moves {{\n  label=\"{}\\n{legend}\"; labelloc=t;",
            heading.join("\\n")
        )];
        for Node { heap, value, moves } in &self.nodes {
            let (shape, colour) = if self.chart.is_lost(*value) {
                ("box", LOST)
            } else {
                ("ellipse", WON)
            };
            lines.push(format!("  {heap} [shape={shape}, color=\"{colour}\"];"));
            for (index, (made, wins)) in moves.iter().enumerate() {
                let style = if *wins {
                    format!("[color=\"{WINNING}\", style=bold]")
                } else {
                    format!("[color=\"{OTHER}\"]")
                };
                let left = Position::left_by(made);
                let mut source = heap.to_string();
                if !left.heaps().is_empty() && left.single().is_none() {
                    source = format!("\"{heap}/{index}\"");
                    lines.push(format!(
                        "  {source} [shape=plaintext, label=\"{left}\"];\n  {heap} -> {source} {style};"
                    ));
                }
                lines.extend(
                    targets(made)
                        .iter()
                        .map(|to| format!("  {source} -> {to} {style};")),
                );
            }
        }
        lines.join("\n") + "\n}\n"
    }
}
