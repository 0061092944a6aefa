//! The words on a card. Each character is placed by itself, since many SVG readers cannot set text vertically.

use super::colour_of;
use crate::cards::{Card, Kind};

const INK: &str = "#26211f";
/// The reader's machine has the font. `geometricPrecision` keeps the thin strokes of small kanji.
const TYPE: &str = r#"font-family="'Hiragino Mincho ProN', 'Yu Mincho', 'Noto Serif CJK JP', 'Noto Serif JP', serif" font-weight="600" text-anchor="middle" text-rendering="geometricPrecision""#;
/// How far below the top of a character its baseline is, in ems.
const ASCENT: f32 = 0.88;

struct Column<'a> {
    centre: f32,
    top: f32,
    size: f32,
    /// From one character to the next, in ems.
    pitch: f32,
    colour: &'a str,
}

impl Column<'_> {
    fn set(&self, text: &str) -> String {
        let Self { centre, top, size, pitch, colour } = self;
        let mut column = format!(r#"<text font-size="{size:.2}" fill="{colour}">"#);
        for (row, character) in text.chars().enumerate() {
            let baseline = top + size * (row as f32 * pitch + ASCENT);
            column += &format!(r#"<tspan x="{centre:.2}" y="{baseline:.2}">{character}</tspan>"#);
        }
        column + "</text>\n"
    }
}

pub fn of_face(card: &Card) -> String {
    format!("<g {TYPE}>\n{}{}{}</g>", poet(card), poem(card), seal(card.kind))
}

/// Columns of five kana, from the right. The last may have six, which are set closer.
pub fn of_torifuda(kana: &str) -> String {
    let (kana, mut columns) = (kana.chars().collect::<Vec<_>>(), String::new());
    for (kana, centre) in [(&kana[..5], 77.3), (&kana[5..10], 50.0), (&kana[10..], 22.7)] {
        let pitch = if kana.len() > 5 { 0.92 } else { 1.08 };
        columns += &Column { centre, top: 12.0, size: 21.0, pitch, colour: INK }.set(&String::from_iter(kana));
    }
    format!("<g {TYPE}>\n{columns}</g>")
}

/// The cartouche has room for some eight characters, and longer titles are set smaller.
fn poet(card: &Card) -> String {
    let (colour, length) = (colour_of(card.kind), card.poet.chars().count() as f32);
    if card.kind == Kind::Tengu {
        return Column { centre: 50.0, top: 14.0, size: 23.0, pitch: 1.0, colour }.set(&card.poet);
    }
    let size = (56.0 / length).min(6.6);
    let height = size * length + 4.35;
    let cartouche = format!(
        r##"<rect x="81.5" y="8.7" width="10.3" height="{height:.2}" fill="#fffdf6" stroke="{colour}" stroke-width=".35"/>"##
    );
    cartouche + &Column { centre: 86.65, top: 10.85, size, pitch: 1.0, colour }.set(&card.poet)
}

/// Verses start at staggered heights, as a calligrapher scatters them.
fn poem(card: &Card) -> String {
    const INDENTS: [f32; 5] = [0.0, 0.0, 1.3, 0.0, 0.7];
    let verses: Vec<_> = card.upper.iter().chain(&card.lower).flat_map(|half| half.split(' ')).collect();
    let longest = verses.iter().map(|verse| verse.chars().count()).max().unwrap_or(1);
    let (size, mut columns) = ((51.0 / longest as f32).min(7.3), String::new());
    for (index, (verse, indent)) in verses.iter().zip(INDENTS).enumerate() {
        let centre = 72.7 - 11.6 * index as f32;
        columns += &Column { centre, top: 8.5 + indent * size, size, pitch: 1.0, colour: INK }.set(verse);
    }
    columns
}

/// With the figure, it tells kinds apart without colour.
fn seal(kind: Kind) -> String {
    let character = match kind {
        Kind::Gentleman => "殿",
        Kind::Lady => "姫",
        Kind::ImperialGentleman => "帝",
        Kind::ImperialLady => "宮",
        Kind::Priest => "坊",
        Kind::Semimaru => "蝉",
        Kind::Tengu => "天",
    };
    let stamp = format!(r#"<rect x="7" y="8" width="12" height="12" rx="1.6" fill="{}"/>"#, colour_of(kind));
    stamp + &Column { centre: 13.0, top: 10.0, size: 8.0, pitch: 1.0, colour: "#fff" }.set(character)
}
