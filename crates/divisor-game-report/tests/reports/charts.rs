use divisor_game::Game;
use divisor_game_report::{Chart, ChartKind, Measure, Medium, Style};
use serde_json::json;

use crate::front_end::{PLAIN, session};

fn chart(kind: ChartKind, last_heap: u64, medium: Medium) -> Chart {
    let mut session = session(&Game::default());
    Chart::new(&mut session, kind, Measure::Grundy, 1..=last_heap, medium).unwrap()
}

#[test]
fn a_chart_serialises_as_its_cells() {
    let kind = ChartKind::Grid {
        width: 4.try_into().ok(),
    };
    let object = json!(chart(kind, 8, Medium::Svg));
    assert_eq!(
        object["cells"],
        json!([[null, 0, 1, 0], [2, 0, 1, 0], [3, null, null, null]])
    );
}

#[test]
fn the_title_names_the_game_and_what_is_shown() {
    let svg = chart(ChartKind::Values, 8, Medium::Svg).draw();
    let title = "<title>The Divisor Game: Grundy values, computed for n = 1 to 8</title>";
    assert!(svg.contains(title), "{svg}");
    assert!(svg.contains(">Rule: n - d for d in"), "{svg}");
}

#[test]
fn each_number_that_a_move_reaches_has_an_arrowhead() {
    // The winning moves reach 1, 3 and 5, and the losing ones reach 2 and 4. Only a head is a closed path.
    let svg = chart(ChartKind::Moves, 6, Medium::Svg).draw();
    let paths = svg.lines().filter(|line| line.starts_with("<path"));
    let heads: usize = paths.map(|path| path.matches('z').count()).sum();
    assert_eq!(heads, 5, "{svg}");
}

#[test]
fn colour_comes_from_the_style_alone() {
    for kind in [
        ChartKind::Values,
        ChartKind::Grid { width: None },
        ChartKind::Moves,
    ] {
        for colour in [false, true] {
            let drawn = chart(kind, 12, Medium::Terminal(Style { colour, ..PLAIN })).draw();
            assert_eq!(drawn.contains('\x1b'), colour, "{kind:?}");
        }
    }
}
