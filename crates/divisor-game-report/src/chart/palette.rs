//! The colours of the charts, and the words for them in a legend.

use std::fmt;

use crate::document::Style;

pub(super) const LOSES: &str = "first player loses";
pub(super) const WINS: &str = "first player wins";

/// Lost and won are the orange and blue of Okabe and Ito's palette, which differ in lightness too.
pub(super) const LOST: Colour = Colour::hex(0xd55e00);
pub(super) const WON: Colour = Colour::hex(0x0072b2);
pub(super) const WINNING_MOVE: Colour = Colour::hex(0x009e73);
pub(super) const OTHER_MOVE: Colour = Colour::hex(0x999999);
pub(super) const INK: Colour = Colour::hex(0x222222);

/// These are Paul Tol's muted colours.
pub(super) const DISTINCT: [Colour; 9] = [
    Colour::hex(0x88ccee),
    Colour::hex(0xddcc77),
    Colour::hex(0x44aa99),
    Colour::hex(0xcc6677),
    Colour::hex(0x332288),
    Colour::hex(0x999933),
    Colour::hex(0xaa4499),
    Colour::hex(0x117733),
    Colour::hex(0x882255),
];

/// These are stops of the viridis scale.
const RAMP: [Colour; 5] = [
    Colour::hex(0x440154),
    Colour::hex(0x3b528b),
    Colour::hex(0x21918c),
    Colour::hex(0x5ec962),
    Colour::hex(0xfde725),
];

#[derive(Clone, Copy)]
pub(super) struct Colour {
    red: u8,
    green: u8,
    blue: u8,
}

impl Colour {
    const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self { red, green, blue }
    }

    /// The colour at a place from 0 to 1 on a scale from dark to light.
    pub(super) fn on_ramp(place: f64) -> Self {
        let place = place * (RAMP.len() - 1) as f64;
        let below = RAMP[place.floor() as usize];
        let above = RAMP[place.ceil() as usize];
        let mix = |from: u8, to: u8| {
            let rise = f64::from(to) - f64::from(from);
            (f64::from(from) + rise * place.fract()) as u8
        };
        Self {
            red: mix(below.red, above.red),
            green: mix(below.green, above.green),
            blue: mix(below.blue, above.blue),
        }
    }

    pub(super) fn is_dark(self) -> bool {
        // The green channel carries most of a colour's lightness.
        self.green < 0x80
    }

    /// The text in the nearest of a terminal's 256 colours, if the style allows colour.
    pub(super) fn paint(self, text: &str, style: Style) -> String {
        if !style.colour {
            return text.into();
        }
        let level = |channel: u8| (u16::from(channel) * 5 + 127) / 255;
        let code = 16 + 36 * level(self.red) + 6 * level(self.green) + level(self.blue);
        format!("\x1b[38;5;{code}m{text}\x1b[0m")
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.red, self.green, self.blue)
    }
}
