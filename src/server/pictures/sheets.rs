//! The sheets of drawings, from which a picture takes only what it uses.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use resvg::usvg::roxmltree::Document;

/// The source of each drawing, by its id.
static DRAWINGS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let mut drawings = HashMap::new();
    for sheet in [include_str!("figures.svg"), include_str!("scenery.svg")] {
        for node in Document::parse(sheet).expect("the drawings are tested").descendants() {
            drawings.extend(node.attribute("id").map(|id| (id.into(), &sheet[node.range()])));
        }
    }
    drawings
});

/// The drawings that `markup` refers to, and those that they refer to. `fill_in` changes each as it is taken.
pub fn definitions_for(markup: &str, fill_in: impl Fn(&str) -> String) -> String {
    let (mut unread, mut used, mut definitions) = (vec![markup.to_owned()], HashSet::new(), String::new());
    while let Some(markup) = unread.pop() {
        let references = ["href=\"#", "url(#"].into_iter().flat_map(|start| markup.split(start).skip(1));
        for id in references.filter_map(|rest| rest.split(['"', ')']).next()) {
            if used.insert(id.to_owned()) {
                let drawing = fill_in(DRAWINGS[id]);
                definitions.extend(drawing.lines().map(str::trim));
                unread.push(drawing);
            }
        }
    }
    definitions
}
