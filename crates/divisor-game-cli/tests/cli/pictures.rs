//! Pictures hold what they should, as their readers see them.

use std::fs;

use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;

use crate::shell::Shell;

#[test]
fn a_rule_stays_text() {
    let (shell, rule) = (
        Shell::new(),
        r#"n - k for k in [1, 2] if k & 3 < n # "</text><b>"#,
    );
    for kind in ["values", "grid", "moves"] {
        shell.output(&format!(
            "divisor-game plot --rule '{rule}' --to 20 --kind {kind} -o rule.svg"
        ));
        let svg = fs::read_to_string(shell.file("rule.svg")).unwrap();
        let picture = Document::parse(&svg).unwrap();
        assert!(
            picture
                .descendants()
                .any(|node| node.text().is_some_and(|text| text.contains("k & 3 < n"))),
            "{kind}"
        );
        assert!(
            picture.descendants().all(|node| !node.has_tag_name("b")),
            "{kind}"
        );
    }
}

#[test]
fn png_text_needs_no_installed_font() {
    let shell = Shell::new();
    // The same values under two titles.
    let [one, other] = ["n - 1", "n - k for k in [1]"].map(|rule| {
        shell.output(&format!(
            "divisor-game plot --rule '{rule}' --to 20 -o title.png"
        ));
        Pixmap::load_png(shell.file("title.png")).unwrap()
    });
    assert_eq!((one.width(), one.height()), (other.width(), other.height()));
    assert!(one.data() != other.data());
}

#[test]
fn a_lone_losing_heap_shows_among_a_million() {
    let shell = Shell::new();
    for kind in ["values", "grid"] {
        let [without, with] = [0, 654_321].map(|lost| {
            let game = format!("--rule '0 if n != lost' --let lost={lost}");
            shell.output(&format!(
                "divisor-game plot {game} --to 1e6 --kind {kind} --of outcome -o many.svg"
            ));
            fs::read_to_string(shell.file("many.svg")).unwrap()
        });
        assert!(
            with.len() > without.len() && with.len() < 1_000_000,
            "{kind}"
        );
    }
}

#[test]
fn the_grid_is_as_wide_as_the_period() {
    let shell = Shell::new();
    let grid = |width| {
        shell.output(&format!(
            "divisor-game plot --game kayles --to 300 --kind grid {width}"
        ))
    };
    assert_eq!(grid(""), grid("--width 12"));
    assert_ne!(grid(""), grid("--width 13"));
}

#[test]
fn dot_has_an_edge_for_each_move() {
    // From 2, 3, 4, 5 and 6 there are 1, 1, 2, 1 and 3 moves.
    let dot =
        Shell::new().output("divisor-game plot --to 6 --kind moves -o moves.dot; cat moves.dot");
    assert_eq!(dot.matches("->").count(), 8, "{dot}");
}
