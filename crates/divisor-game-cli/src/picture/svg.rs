//! A page with a heading, axes and a legend, as SVG; and the same as PNG.

use std::fmt::{Display, Write};

use resvg::{tiny_skia, usvg};

use crate::failure::{Failure, Result};

const PAGE: (f64, f64) = (960.0, 620.0);

/// The area inside the axes.
pub(super) const LEFT: f64 = 110.0;
pub(super) const TOP: f64 = 100.0;
pub(super) const WIDTH: f64 = 800.0;
pub(super) const HEIGHT: f64 = 420.0;

pub(super) const INK: &str = "#222222";

const PIXELS_PER_UNIT: f32 = 1.5;

pub(super) struct Page(String);

impl Page {
    pub(super) fn new(heading: &[String]) -> Self {
        let (width, height) = PAGE;
        let mut page = Self(String::new());
        page.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" font-size="13" fill="{INK}">
<title>{}</title>
<rect width="{width}" height="{height}" fill="white"/>"#,
            escaped(&heading[0])
        ));
        for (index, line) in heading.iter().enumerate() {
            let size = if index == 0 { 18 } else { 13 };
            page.text(
                (24.0, 34.0 + 22.0 * index as f64),
                &format!(r#"font-size="{size}""#),
                line,
            );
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

    pub(super) fn stroke(&mut self, path: &str, colour: &str, width: f64, attributes: &str) {
        if !path.is_empty() {
            self.add(format_args!(
                r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2}" {attributes}/>"#
            ));
        }
    }

    /// Ticks are places from 0 to 1, with their labels.
    pub(super) fn bottom_axis(&mut self, name: &str, ticks: impl Iterator<Item = (f64, String)>) {
        let y = TOP + HEIGHT + 6.0;
        self.stroke(&format!("M{LEFT} {y}h{WIDTH}"), INK, 1.0, "");
        for (place, label) in ticks {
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

    /// As for the bottom axis, with 0 at the top.
    pub(super) fn left_axis(&mut self, name: &str, ticks: impl Iterator<Item = (f64, String)>) {
        let (x, middle) = (LEFT - 6.0, TOP + HEIGHT / 2.0);
        self.stroke(&format!("M{x} {TOP}v{HEIGHT}"), INK, 1.0, "");
        for (place, label) in ticks {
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
    pub(super) fn finish(mut self, name: &str, legend: &[(&str, String)]) -> String {
        let advance = |text: &str| 7.4 * text.chars().count() as f64 + 14.0;
        let (mut x, y) = (24.0, PAGE.1 - 18.0);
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

/// So that a PNG has its text on a machine with no fonts.
struct EmbeddedFont;

impl usvg::FontResolver for EmbeddedFont {
    fn select_font(&self, _: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(0))
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, _: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(
            include_bytes!("../../assets/DejaVuSans-subset.ttf"),
            0,
        ))
    }
}

pub(crate) fn png(svg: &str) -> Result<Vec<u8>> {
    let failed = |cause: &dyn Display| Failure::input(format!("cannot make the PNG: {cause}"));
    let resolvers = usvg::Resolvers {
        font: &EmbeddedFont,
        ..Default::default()
    };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| failed(&error))?;
    let [width, height] = [PAGE.0, PAGE.1].map(|side| (side as f32 * PIXELS_PER_UNIT) as u32);
    let mut pixels =
        tiny_skia::Pixmap::new(width, height).ok_or_else(|| failed(&"it has no area"))?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(|error| failed(&error))
}
