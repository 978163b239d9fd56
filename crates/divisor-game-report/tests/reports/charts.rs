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

fn wythoff(last: u64, medium: Medium) -> Chart {
    let mut session = session(&Game::named("wythoff").unwrap());
    let ranges = [0..=last, 0..=last + 1];
    Chart::over(
        &mut session,
        ChartKind::Values,
        Measure::Outcome,
        &ranges,
        medium,
    )
    .unwrap()
}

#[test]
fn a_plane_has_the_first_number_across_and_the_second_up() {
    let object = json!(wythoff(1, Medium::Svg));
    assert_eq!(object["kind"], "plane");
    assert_eq!(object["across"]["name"], "a");
    assert_eq!(object["cells"], json!([[1, 0], [1, 1], [0, 1]]));
}

#[test]
fn no_loss_is_hidden_where_inputs_share_a_cell() {
    // Every a up to 0.6 of the last b is part of a losing pair, so each of those columns has a loss.
    let object = json!(wythoff(400, Medium::Svg));
    let rows = object["cells"].as_array().unwrap();
    let columns = rows[0].as_array().unwrap().len();
    assert!(columns < 400);
    for column in 0..columns * 6 / 10 {
        assert!(rows.iter().any(|row| row[column] == 0), "{column}");
    }
}

#[test]
fn a_condition_stays_text_in_a_picture() {
    let game = Game::named("wythoff")
        .unwrap()
        .with_condition("a < b")
        .unwrap();
    let ranges = [0..=5, 0..=5];
    let chart = Chart::over(
        &mut session(&game),
        ChartKind::Values,
        Measure::Grundy,
        &ranges,
        Medium::Svg,
    );
    let svg = chart.unwrap().draw();
    assert!(
        svg.contains("computed for a = 0 to 5 and b = 0 to 5</title>"),
        "{svg}"
    );
    assert!(svg.contains("where a &lt; b are shown"), "{svg}");
}
