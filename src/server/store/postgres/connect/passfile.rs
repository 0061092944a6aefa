//! libpq's password file: lines of `host:port:database:user:password`.

use std::path::Path;

use anyhow::{Context, ensure};

/// A file that is not there has no lines.
pub fn read(path: &Path) -> anyhow::Result<String> {
    let Ok(metadata) = path.metadata() else { return Ok(String::new()) };
    let unused = || format!("the password file {} is not used", path.display());
    ensure!(metadata.is_file(), "{}: it is not a plain file", unused());
    #[cfg(unix)]
    ensure!(std::os::unix::fs::MetadataExt::mode(&metadata) & 0o077 == 0, "{}: its mode must be 0600", unused());
    std::fs::read_to_string(path).with_context(unused)
}

/// The password on the first line whose other fields each equal `wanted`'s, or are `*`.
pub fn find(file: &str, wanted: [&str; 4]) -> Option<String> {
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    let mut fitting =
        lines.map(fields).filter(|line| line.iter().zip(wanted).all(|(field, wanted)| field == "*" || field == wanted));
    fitting.find_map(|line| line.into_iter().nth(wanted.len()))
}

fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut letters) = (Vec::new(), String::new(), line.chars());
    while let Some(letter) = letters.next() {
        match letter {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(letters.next().unwrap_or(letter)),
            _ => field.push(letter),
        }
    }
    fields.push(field);
    fields
}
