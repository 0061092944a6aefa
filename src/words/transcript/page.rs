//! Lines of text, laid out for a terminal.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

const WIDTH: usize = 80;
const LABEL_WIDTH: usize = 12;

#[derive(Default)]
pub struct Page(pub String);

impl Page {
    pub fn line(&mut self, text: impl AsRef<str>) {
        self.0.extend([text.as_ref(), "\n"]);
    }

    pub fn section(&mut self, title: impl AsRef<str>) {
        self.line("");
        self.line(title);
    }

    /// Wraps at spaces, or between the characters of Japanese.
    pub fn prose(&mut self, first_indent: &str, text: &str) {
        let indent = " ".repeat(first_indent.width());
        let options = textwrap::Options::new(WIDTH).initial_indent(first_indent).subsequent_indent(&indent);
        let options = options.wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
        textwrap::wrap(text, options).into_iter().for_each(|line| self.line(line));
    }

    pub fn field_of_prose(&mut self, label: &str, text: &str) {
        self.prose(&padded(label, LABEL_WIDTH), text);
    }

    pub fn field(&mut self, label: &str, value: impl Display) {
        self.line(format!("{}{value}", padded(label, LABEL_WIDTH)).trim_end());
    }
}

/// Pads by the columns that a terminal gives the text, which for Japanese is not its length.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
