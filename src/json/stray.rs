//! Names what people and their tools commonly leave in a file that should be JSON alone.

/// Why `text` stops being JSON at this line and column, which count bytes from 1; `None` if the cause is not a usual one.
pub fn cause(text: &str, line: usize, column: usize) -> Option<&'static str> {
    if text.lines().any(|line| ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence))) {
        return Some("it is in a Markdown code fence; keep only what is between the fence's lines");
    }
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let (before, rest) = text.split_at(text.floor_char_boundary(line_start + column.checked_sub(1)?));
    let is_whole_before = || serde_json::from_str::<serde::de::IgnoredAny>(before).is_ok();
    let begins = |words: &[&str]| words.iter().any(|word| rest.starts_with(word));
    Some(match rest.chars().next()? {
        _ if before.ends_with('\\') => return None,
        _ if begins(&["NaN", "Infinity", "undefined", "None", "True", "False"]) => {
            "this word is from another language; JSON has true, false, null and finite numbers"
        }
        _ if begins(&["//", "/*", "#"]) => "JSON has no comments; remove this one",
        '“' | '”' | '„' | '‘' | '’' | '\'' => "JSON takes only straight double quotes (\")",
        '！'..='～' | '\u{3000}' | '、' | '「' | '」' => "this character is full-width; type it in half-width",
        '\u{a0}' | '\u{2000}'..='\u{200d}' | '\u{202f}' | '\u{2060}' | '\u{feff}' => {
            "there is an invisible character or an unusual space here; remove it"
        }
        '{' if is_whole_before() => "a second value begins here; give each a file of its own",
        _ if before.is_empty() && rest.starts_with("HTTP/") => "it begins with HTTP's headers; save the body alone",
        '<' if before.trim().is_empty() => "it is HTML or XML, perhaps a web page that was saved in its place",
        _ => return None,
    })
}
