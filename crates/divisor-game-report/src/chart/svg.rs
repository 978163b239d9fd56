//! A page with a heading, axes and a legend, as SVG.

use std::fmt::{Display, Write};

use super::palette::{Colour, INK};
use super::subject::Heading;

const PAGE_WIDTH: f64 = 960.0;
const PAGE_HEIGHT: f64 = 640.0;

/// The average width of a character in a title, as a share of the font size.
const CHARACTER_WIDTH: f64 = 0.56;

/// These four give the area inside the axes.
pub(super) const LEFT: f64 = 110.0;
pub(super) const TOP: f64 = 120.0;
pub(super) const WIDTH: f64 = 800.0;
pub(super) const HEIGHT: f64 = 420.0;

/// A labelled mark on an axis.
pub(super) struct Tick {
    /// The place runs from 0 at the left or the top to 1 at the other end.
    pub(super) place: f64,
    pub(super) label: String,
}

pub(super) struct Page(String);

impl Page {
    pub(super) fn new(heading: &Heading) -> Self {
        let mut page = Self(String::new());
        page.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}" viewBox="0 0 {PAGE_WIDTH} {PAGE_HEIGHT}" font-family="DejaVu Sans, Verdana, sans-serif" font-size="13" fill="{INK}">
<title>{}</title>
<rect width="{PAGE_WIDTH}" height="{PAGE_HEIGHT}" fill="white"/>"#,
            escaped(&heading.title)
        ));
        // A long title is set smaller, so that it stays on the page.
        let title_width = CHARACTER_WIDTH * heading.title.chars().count() as f64;
        let size = ((PAGE_WIDTH - 48.0) / title_width).min(18.0).floor();
        page.text(
            (24.0, 32.0),
            &format!(r#"font-size="{size}""#),
            &heading.title,
        );
        // Many notes are set closer, so that they stay above the picture.
        let spacing = (72.0 / heading.notes.len() as f64).min(18.0);
        for (index, note) in heading.notes.iter().enumerate() {
            let y = 54.0 + spacing * index as f64;
            page.text((24.0, y), r#"font-size="12""#, note);
        }
        page
    }

    pub(super) fn add(&mut self, element: impl Display) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.0, "{element}");
    }

    pub(super) fn text(&mut self, (x, y): (f64, f64), attributes: &str, text: impl Display) {
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#,
            escaped(&text.to_string())
        ));
    }

    pub(super) fn stroke(&mut self, path: &str, colour: Colour, width: f64, attributes: &str) {
        if !path.is_empty() {
            self.add(format_args!(
                r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2}" {attributes}/>"#
            ));
        }
    }

    pub(super) fn fill(&mut self, path: &str, colour: Colour) {
        if !path.is_empty() {
            self.add(format_args!(r#"<path d="{path}" fill="{colour}"/>"#));
        }
    }

    pub(super) fn bottom_axis(&mut self, name: &str, ticks: impl Iterator<Item = Tick>) {
        let y = TOP + HEIGHT + 6.0;
        self.stroke(&format!("M{LEFT} {y}h{WIDTH}"), INK, 1.0, "");
        for Tick { place, label } in ticks {
            self.stroke(&format!("M{:.1} {y}v5", LEFT + WIDTH * place), INK, 1.0, "");
            self.text(
                (LEFT + WIDTH * place, y + 20.0),
                r#"text-anchor="middle""#,
                label,
            );
        }
        self.text(
            (LEFT + WIDTH / 2.0, y + 44.0),
            r#"text-anchor="middle""#,
            name,
        );
    }

    pub(super) fn left_axis(&mut self, name: &str, ticks: impl Iterator<Item = Tick>) {
        let x = LEFT - 6.0;
        let middle = TOP + HEIGHT / 2.0;
        self.stroke(&format!("M{x} {TOP}v{HEIGHT}"), INK, 1.0, "");
        for Tick { place, label } in ticks {
            self.stroke(
                &format!("M{x} {:.1}h-5", TOP + HEIGHT * place),
                INK,
                1.0,
                "",
            );
            self.text(
                (x - 9.0, TOP + HEIGHT * place + 4.5),
                r#"text-anchor="end""#,
                label,
            );
        }
        self.text(
            (18.0, middle),
            &format!(r#"text-anchor="middle" transform="rotate(-90 18 {middle})""#),
            name,
        );
    }

    /// Ends the page with a legend of colours and their meanings.
    pub(super) fn finish(mut self, name: &str, legend: &[(Colour, String)]) -> String {
        let advance = |text: &str| 7.4 * text.chars().count() as f64 + 14.0;
        let mut x = 24.0;
        let y = PAGE_HEIGHT - 18.0;
        if !name.is_empty() {
            self.text((x, y), "", name);
            x += advance(name);
        }
        for (colour, meaning) in legend {
            self.add(format_args!(
                r#"<rect x="{x:.1}" y="{}" width="13" height="13" fill="{colour}"/>"#,
                y - 11.0
            ));
            self.text((x + 18.0, y), "", meaning);
            x += 18.0 + advance(meaning);
        }
        self.0 + "</svg>\n"
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&apos;")
}
