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
