//! Other people's text, made safe for a terminal or a log.

const QUOTE_LIMIT: usize = 80;

/// Control characters, and those that break a line or reorder the text around them.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with every unprintable character spelled out, as in `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            safe.extend(character.escape_unicode());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// [`printable`], and cut to a length that suits a message.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(QUOTE_LIMIT) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_overrides_are_spelled_out_and_other_text_is_kept() {
        assert_eq!(printable("\x1b[2J\u{9b}\u{202e}桜👩‍👧"), "\\u{1b}[2J\\u{9b}\\u{202e}桜👩‍👧");
    }
}
