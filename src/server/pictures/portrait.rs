//! Chooses the figure, the dress and the scenery of a card, the same every time.

use super::sheets::definitions_for;
use crate::cards::{Card, Kind};

/// Shown with a bow. The house rule in which archers reverse play names the same cards.
const ARCHERS: [u8; 5] = [11, 17, 39, 52, 75];
/// The three of bishop's rank, who wear the standing collar.
const ABBOTS: [u8; 3] = [12, 66, 95];
const BROCADES: u8 = 4;

/// The scenery is the first of these things that the poem names.
const SCENERY: [(&str, &[&str]); 6] = [
    ("maples", &["紅", "もみぢ", "くれなゐ"]),
    ("blossoms", &["桜", "花"]),
    ("moon", &["月", "有明"]),
    ("snow", &["雪", "霜"]),
    ("water", &["波", "浪", "海", "浦", "川", "滝", "舟", "潟", "江", "わたの原"]),
    ("hills", &["山", "峰", "嶺"]),
];

#[derive(Clone, Copy)]
pub enum Framing {
    Whole,
    /// For cards too small to show scenery.
    Close,
}

/// An `<svg>` that fills `place`, which is its `x`, `y`, `width` and `height`.
pub fn portrait(card: &Card, framing: Framing, place: [f32; 4]) -> String {
    let (view, backdrop) = match framing {
        Framing::Whole => ("0 0 200 162", [Some("mist"), scenery_of(card)]),
        Framing::Close => ("40 0 112 162", [None, None]),
    };
    let mut drawing: String = backdrop.iter().flatten().map(|id| format!(r##"<use href="#{id}"/>"##)).collect();
    drawing += &format!(r##"<use href="#{}" stroke="#2a211c" stroke-width="1.1"/>"##, figure_of(card));
    let [x, y, width, height] = place;
    format!(
        r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{view}" stroke-linecap="round" stroke-linejoin="round">
<defs>{}</defs>
{drawing}
</svg>"#,
        definitions_for(&drawing, |markup| dressed(markup, card)),
    )
}

fn figure_of(card: &Card) -> &'static str {
    match (card.kind, card.number.get()) {
        (Kind::ImperialGentleman, _) => "emperor",
        (Kind::ImperialLady, _) => "empress",
        (_, number) if ABBOTS.contains(&number) => "abbot",
        (_, number) if ARCHERS.contains(&number) => "archer",
        (Kind::Gentleman, number) if number % 3 == 0 => "gentleman-at-ease",
        (kind, _) => kind.word(),
    }
}

fn scenery_of(card: &Card) -> Option<&'static str> {
    let poem = format!("{}{}", card.upper.as_ref()?, card.lower.as_ref()?);
    let named = SCENERY.iter().find(|(_, words)| words.iter().any(|word| poem.contains(word)));
    Some(named.map_or("grasses", |(scenery, _)| scenery))
}

/// Few SVG readers outside browsers know `var()`, so the card's colours are written in.
fn dressed(markup: &str, card: &Card) -> String {
    let (number, outfits) = (card.number.get(), wardrobe(card.kind));
    let mut markup = markup.replace("var(--brocade)", &format!("url(#brocade-{})", number % BROCADES));
    for (part, colour) in ["robe", "lining", "layer"].iter().zip(outfits[usize::from(number) % outfits.len()]) {
        markup = markup.replace(&format!("var(--{part})"), colour);
    }
    markup
}

/// Each outfit is the colour of a robe, of its lining, and for ladies of a layer between them.
fn wardrobe(kind: Kind) -> &'static [&'static [&'static str]] {
    match kind {
        Kind::Gentleman => &[
            &["#2b2a30", "#c2352b"],
            &["#2f4a73", "#e5bd4c"],
            &["#3e6b57", "#e98a2e"],
            &["#4d7f9b", "#c2352b"],
            &["#6b4a35", "#9fc0a0"],
            &["#34304f", "#eb9d86"],
            &["#6f7a3c", "#8c2a1c"],
        ],
        Kind::Lady => &[
            &["#d9566b", "#f6c9cf", "#e5bd4c"],
            &["#e4813a", "#f7dc8f", "#b8322a"],
            &["#a8457e", "#eda3ae", "#9fc0a0"],
            &["#c93f36", "#f3b562", "#f6c9cf"],
            &["#e58fa0", "#b8322a", "#f7dc8f"],
        ],
        Kind::ImperialGentleman => &[&["#b0702a", "#c2352b"], &["#5c3a7d", "#e5bd4c"], &["#8a5a2b", "#c2352b"]],
        Kind::ImperialLady => &[&["#7a4596", "#eda3ae", "#e5bd4c"], &["#b8322a", "#e5bd4c", "#a99bd6"]],
        Kind::Priest => &[&["#35322f", "#d9a13f"], &["#55565a", "#c9793a"], &["#433a45", "#c4ad6a"]],
        Kind::Semimaru => &[&["#4f7477", "#b9793a"]],
        Kind::Tengu => &[&["#efe4cb", "#c2352b"]],
    }
}

#[cfg(test)]
#[test]
fn the_archers_are_those_of_the_house_rule() {
    let rules = crate::rules::Rules::named("archers-reverse").unwrap();
    assert_eq!(rules.cards.keys().map(|card| card.get()).collect::<Vec<_>>(), ARCHERS);
}
