//! An SVG picture as PNG.

use std::fmt::Display;

use resvg::{tiny_skia, usvg};
use skrifa::{FontRef, MetadataProvider};

use crate::failure::{Failure, Result};

const PIXELS_PER_UNIT: f32 = 1.5;

/// The font is built in, so that a PNG has its text on a machine with no fonts.
const FONT: &[u8] = include_bytes!("../assets/DejaVuSans-subset.ttf");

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
        Some(usvg::FontData::new(FONT, 0))
    }
}

pub(crate) fn from_svg(svg: &str) -> Result<Vec<u8>> {
    let failed = |cause: &dyn Display| Failure::input(format!("cannot make the PNG: {cause}"));
    let resolvers = usvg::Resolvers {
        font: &EmbeddedFont,
        ..Default::default()
    };
    let tree = usvg::Tree::from_str(&drawable(svg), &usvg::Options::default(), &resolvers)
        .map_err(|error| failed(&error))?;
    let width = (tree.size().width() * PIXELS_PER_UNIT) as u32;
    let height = (tree.size().height() * PIXELS_PER_UNIT) as u32;
    let mut pixels =
        tiny_skia::Pixmap::new(width, height).ok_or_else(|| failed(&"it has no area"))?;
    let scale = tiny_skia::Transform::from_scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
    resvg::render(&tree, scale, &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failed(&error))
}

/// A name in a rule may be in any script. A character that the font lacks is written as its code point, such as
/// `[U+6570]`, since a box would not say which it is.
fn drawable(svg: &str) -> String {
    let font = FontRef::new(FONT).expect("the built-in font is well formed");
    let glyphs = font.charmap();
    let mut text = String::with_capacity(svg.len());
    for c in svg.chars() {
        if c.is_ascii() || glyphs.map(c).is_some() {
            text.push(c);
        } else if c.is_whitespace() {
            text.push(' ');
        } else {
            text += &format!("[U+{:04X}]", u32::from(c));
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::drawable;

    #[test]
    fn the_font_has_the_signs_of_rules_and_common_letters() {
        let title = "− – × · ≤ ≥ ≠ … \u{fffd} \u{200b} \u{feff} misère Łódź λ шаг";
        assert_eq!(drawable(title), title);
    }

    #[test]
    fn any_other_character_is_named() {
        assert_eq!(drawable("n -\u{3000}数"), "n - [U+6570]");
    }
}
