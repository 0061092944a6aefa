//! Text as a Japanese keyboard types it, and as people paste it.

/// What separates the items of a typed list. `・` does not, because it stands inside names.
pub const COMMAS: [char; 4] = [',', '、', '，', '､'];

/// `text` with full-width letters, digits, signs and spaces as ASCII. NFKC would also make `3²` thirty-two.
pub fn narrow(text: &str) -> String {
    let narrowed = |character| match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '\u{3000}' => ' ',
        other => other,
    };
    text.chars().map(narrowed).collect()
}

/// An id without what copying or typing adds to it: capitals, width, line breaks, quotes and a sentence's punctuation.
pub fn as_pasted(text: &str) -> String {
    let mut id = narrow(text).to_lowercase();
    id.retain(|character| !character.is_whitespace());
    id.trim_matches(|character: char| !character.is_alphanumeric()).into()
}
