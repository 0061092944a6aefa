//! The cards as pictures. The page and every other front end show these, so a card looks the same everywhere.

mod lettering;
mod portrait;
mod sheets;

use resvg::{tiny_skia, usvg};

use crate::cards::{Card, CardNumber, Kind};
use portrait::{Framing, portrait};

pub const BACK: &str = include_str!("back.svg");

const CARD: Size = Size { width: 100, height: 140, scale: 3 };
const PORTRAIT: Size = Size { width: 200, height: 162, scale: 3 };
/// The size that chat services ask for.
const PREVIEW: Size = Size { width: 400, height: 210, scale: 3 };
const PAPER: &str = "#fbf5e6";

/// In the units of a drawing, each of which is `scale` pixels.
struct Size {
    width: u32,
    height: u32,
    scale: u32,
}

/// The reading card, with its poem.
pub fn face(card: &Card) -> String {
    let figure = portrait(card, Framing::Whole, [4.0, 60.5, 92.0, 74.5]);
    document(CARD, &(frame(card.kind, 4) + &figure + &lettering::of_face(card)))
}

/// A card too small for words or scenery.
pub fn thumbnail(card: &Card) -> String {
    document(CARD, &wordless(card))
}

/// The grabbing card, which the Tengu lacks.
pub fn torifuda(card: &Card) -> Option<String> {
    let border = r##"<rect width="100" height="140" rx="5" fill="#2f6b4f"/>"##;
    let paper = format!(r#"<rect x="4" y="4" width="92" height="132" rx="1.5" fill="{PAPER}"/>"#);
    Some(document(CARD, &format!("{border}{paper}{}", lettering::of_torifuda(card.torifuda.as_ref()?))))
}

/// The figure and its scenery. It has no text, so it needs no font.
pub fn portrait_png(card: &Card) -> Vec<u8> {
    let paper = format!(r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#);
    png(&document(PORTRAIT, &(paper + &portrait(card, Framing::Whole, [0.0, 0.0, 200.0, 162.0]))))
}

/// What a chat shows beside a link: a lady, a priest and an emperor, in a fan.
pub fn preview_png() -> Vec<u8> {
    let mut drawing = String::from(r##"<rect width="100%" height="100%" fill="#1b2a41"/>"##);
    for (number, angle) in [(9, -13), (1, 13), (21, 0)] {
        let card = wordless(CardNumber::new(number).expect("these are cards").card());
        drawing += &format!(r#"<g transform="rotate({angle} 200 540) translate(142.5 18) scale(1.15)">{card}</g>"#);
    }
    png(&document(PREVIEW, &drawing))
}

fn wordless(card: &Card) -> String {
    frame(card.kind, 6) + &portrait(card, Framing::Close, [6.0, 6.0, 88.0, 128.0])
}

fn frame(kind: Kind, border: u32) -> String {
    let (colour, width, height) = (colour_of(kind), CARD.width - 2 * border, CARD.height - 2 * border);
    format!(
        r##"<rect width="100" height="140" rx="5" fill="{colour}"/>
<rect x="{border}" y="{border}" width="{width}" height="{height}" rx="1.5" fill="{PAPER}" stroke="#e3c27a" paint-order="stroke"/>"##
    )
}

fn colour_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Gentleman => "#35604c",
        Kind::Lady => "#b93d5c",
        Kind::ImperialGentleman => "#553a82",
        Kind::ImperialLady => "#93650f",
        Kind::Priest => "#33302e",
        Kind::Semimaru => "#276a7d",
        Kind::Tengu => "#b8321f",
    }
}

fn document(Size { width, height, scale }: Size, drawing: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xml:lang="ja" width="{}" height="{}" viewBox="0 0 {width} {height}">
{drawing}
</svg>
"#,
        width * scale,
        height * scale,
    )
}

fn png(svg: &str) -> Vec<u8> {
    const SOUND: &str = "the drawings are tested";
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default()).expect(SOUND);
    let size = tree.size().to_int_size();
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height()).expect(SOUND);
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().expect(SOUND)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use usvg::roxmltree::Document;

    use super::*;

    fn words_of(svg: &str) -> String {
        let document = Document::parse(svg).unwrap();
        document.descendants().filter(|node| node.has_tag_name("tspan")).filter_map(|node| node.text()).collect()
    }

    #[test]
    fn every_card_has_its_own_words() {
        for card in CardNumber::all().map(CardNumber::card) {
            let poem: String = card.upper.iter().chain(&card.lower).map(|half| half.replace(' ', "")).collect();
            assert!(words_of(&face(card)).starts_with(&format!("{}{poem}", card.poet)), "card {}", card.number);
            assert_eq!(torifuda(card).as_deref().map(words_of), card.torifuda);
        }
    }

    #[test]
    fn every_picture_holds_all_that_it_refers_to() {
        for svg in CardNumber::all().flat_map(|number| [face(number.card()), thumbnail(number.card())]) {
            let document = Document::parse(&svg).unwrap();
            let ids: Vec<_> = document.descendants().filter_map(|node| node.attribute("id")).collect();
            let wanted: BTreeSet<_> = ["href=\"", "url("].iter().flat_map(|start| svg.split(start).skip(1)).collect();
            for rest in wanted {
                let target = rest.split(['"', ')']).next().unwrap();
                assert_eq!(ids.iter().filter(|id| format!("#{id}") == target).count(), 1, "{target}");
            }
            assert!(!svg.contains("var(") && !svg.contains("<script"));
        }
    }

    #[test]
    fn a_portrait_shows_its_figure_in_its_robe() {
        let tengu = tiny_skia::Pixmap::decode_png(&portrait_png(CardNumber::TENGU.card())).unwrap();
        let colour_at = |x, y| tengu.pixel(x, y).map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
        assert_eq!((tengu.width(), tengu.height()), (600, 486));
        assert_eq!(colour_at(0, 0), Some([0xfb, 0xf5, 0xe6, 0xff]), "the paper");
        assert_eq!(colour_at(210, 126), Some([0xc9, 0x38, 0x2b, 0xff]), "the nose");
        assert_eq!(colour_at(290, 360), Some([0xef, 0xe4, 0xcb, 0xff]), "the robe");
    }
}
