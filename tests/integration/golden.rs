//! The example scripts meet their expectations, and their transcripts are as committed.

use crate::support::{assert_golden, repository, run};

#[test]
fn every_example_script_has_its_transcripts() {
    let files = repository("scripts/games").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = files.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        for lang in ["en", "ja"] {
            let ran = run(&["replay", script.to_str().unwrap(), "--lang", lang], "");
            assert_eq!(ran.code, 0, "{}{}", script.display(), ran.err);
            let name = script.file_stem().unwrap().display();
            assert_golden(&repository(&format!("tests/golden/{name}.{lang}.txt")), &ran.out);
        }
    }
}
