//! A suite's results in the JUnit XML that CI servers show.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::ensure;

use super::suite::{Case, Grade};
use crate::server::cli::folders::is_json;
use crate::server::cli::typed;

/// `--junit *.json` would otherwise write over the first script.
pub fn path(text: &str) -> anyhow::Result<PathBuf> {
    ensure!(!is_json(Path::new(text)), "this names the report to write, such as report.xml, and not a script");
    typed::path(text.into())
}

pub fn write(path: &Path, cases: &[Case]) -> io::Result<()> {
    let count = |element| cases.iter().filter(|case| trouble(case.grade) == Some(element)).count();
    let (tests, failures, errors) = (cases.len(), count("failure"), count("error"));
    let seconds: f64 = cases.iter().map(|case| case.took.as_secs_f64()).sum();
    let totals =
        format!(r#"name="mekuri replay" tests="{tests}" failures="{failures}" errors="{errors}" time="{seconds:.3}""#);
    let cases: String = cases.iter().map(test_case).collect();
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(
        path,
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
        ),
    )
}

fn trouble(grade: Grade) -> Option<&'static str> {
    match grade {
        Grade::Met | Grade::Played => None,
        Grade::Missed | Grade::Invalid => Some("failure"),
        Grade::Unreadable => Some("error"),
    }
}

fn test_case(case: &Case) -> String {
    let (file, name) = (escaped(&case.file), escaped(&case.numbered(case.name.as_ref().unwrap_or(&case.file))));
    let inside = trouble(case.grade).zip(case.reasons.first()).map(|(element, first)| {
        format!(r#"<{element} message="{}">{}</{element}>"#, escaped(first), escaped(&case.reasons.join("\n")))
    });
    format!(
        "    <testcase name=\"{name}\" classname=\"{file}\" file=\"{file}\" time=\"{:.3}\">{}</testcase>\n",
        case.took.as_secs_f64(),
        inside.unwrap_or_default()
    )
}

/// A case has no control characters, which leaves two that XML cannot hold.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
