//! The canonical JSON (RFC 8785) that is hashed.

use serde_json::Value;

/// The object of these members. Whole numbers up to 2^53 are the only ones in the format, and the only ones that
/// this writes as the RFC does.
pub fn canonical<'a>(members: impl IntoIterator<Item = (&'a String, &'a Value)>) -> String {
    let mut text = Vec::with_capacity(256);
    write_object(members, &mut text);
    String::from_utf8(text).expect("JSON is UTF-8")
}

fn write_object<'a>(members: impl IntoIterator<Item = (&'a String, &'a Value)>, text: &mut Vec<u8>) {
    let mut members: Vec<_> = members.into_iter().collect();
    members.sort_by(|(one, _), (other, _)| one.encode_utf16().cmp(other.encode_utf16()));
    write_between(b"{}", members, text, |(name, value), text| {
        serde_json::to_writer(&mut *text, name).expect("a vector takes any text");
        text.push(b':');
        write(value, text);
    });
}

fn write(value: &Value, text: &mut Vec<u8>) {
    match value {
        Value::Object(members) => write_object(members, text),
        Value::Array(items) => write_between(b"[]", items, text, write),
        plain => serde_json::to_writer(text, plain).expect("a vector takes any text"),
    }
}

fn write_between<T>(
    &[open, close]: &[u8; 2],
    items: impl IntoIterator<Item = T>,
    text: &mut Vec<u8>,
    write: impl Fn(T, &mut Vec<u8>),
) {
    text.push(open);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            text.push(b',');
        }
        write(item, text);
    }
    text.push(close);
}

#[cfg(test)]
#[test]
fn it_agrees_with_another_implementation() {
    let every_escape: String = ('\0'..='\u{ff}').chain(['\u{2028}', '🌸']).collect();
    let value = serde_json::json!({
        "b": [1, null, {"z": true, "a": every_escape}, [], {}],
        "a": super::MAX_SAFE_INTEGER,
        "c": {"\u{ff61}": 1, "🌸": 2, "10": 3, "9": 4},
    });
    assert_eq!(canonical(value.as_object().unwrap()), serde_json_canonicalizer::to_string(&value).unwrap());
}
