//! What `replay`, `verify` and `simulate` say, and their exit codes.

use serde_json::json;

use crate::support::{Server, repository, run};

#[test]
fn verify_says_whose_signature_it_saw_and_how_to_trust_it() {
    let untrusted = run(&["verify", "tests/vectors/record.json"], "");
    let key = untrusted.out.split("--key ").nth(1).unwrap().trim();
    assert!(untrusted.code == 3 && untrusted.out.starts_with("untrusted"));
    let trusted =
        run(&["verify", "tests/vectors/record.json", "--key", &"0".repeat(64), "--key", &key.to_uppercase()], "");
    assert!(trusted.code == 0 && trusted.out.starts_with("verified"));
    let diverged = run(&["verify", "tests/vectors/record.json", "--key", key, "--head", &"0".repeat(64)], "");
    assert!(diverged.code == 1 && diverged.out.contains("diverged, at event 110"));
}

#[test]
fn a_foreign_record_cannot_put_control_characters_on_the_terminal() {
    let record = std::fs::read_to_string(repository("tests/vectors/record.json")).unwrap();
    for (old, new) in [
        ("Aki", r"\u001b[2J"),
        ("Aki", r"\u202eAki"),
        ("example", r"\u009b2J\r"),
        ("\"seat\"", r#""\u001b]0;x\u0007""#),
    ] {
        for command in [&["verify", "-"][..], &["verify", "-", "--json"], &["replay", "-"]] {
            let ran = run(command, record.replacen(old, new, 1));
            let said = ran.out + &ran.err;
            assert!(
                !said.is_empty() && !said.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'),
                "{said:?}"
            );
        }
    }
}

#[test]
fn many_files_get_a_line_each_and_a_miss_gets_its_difference() {
    let missed = json!({"seed": "new-year", "players": 3, "expect": {"winners": [1]}}).to_string();
    let ran = run(&["replay", "scripts/games/new-year.json", "-"], &missed);
    let lines: Vec<_> = ran.out.lines().map(str::trim).collect();
    assert_eq!((ran.code, lines[0]), (1, "ok     scripts/games/new-year.json: scores [86, 8, 7], won by Aki"));
    assert!(lines[1].starts_with("MISSED standard input") && lines[2] == "winners: expected [1], found [0]");
    assert_eq!(run(&["replay", "-"], &missed).code, 1);

    let with_a_gap = run(&["replay", "no-such-file", "scripts/games/new-year.json"], "");
    assert!(with_a_gap.code == 2 && with_a_gap.out.starts_with("ok") && with_a_gap.err.contains("no-such-file"));
}

#[test]
fn a_wrong_option_is_named() {
    let replay = |more: &[&str]| run(&[&["replay", "--seed", "1", "--players", "3"], more].concat(), r#"{"decks": 0}"#);
    replay(&["--draws", "07"]).assert_refused(2, "--draws: draw 2 cannot happen");
    replay(&["--rules", "modern"]).assert_refused(2, "obousan, classic, semimaru-all-discard");
    replay(&["--rules", "-"]).assert_refused(2, "/decks: expected a whole number from 1 to 10");
    run(&["simulate", "--players", "2"], "").assert_refused(2, "--players: expected 3 to 50");
}

#[cfg(unix)]
#[test]
fn the_command_that_ends_a_transcript_gives_that_transcript() {
    let scripts = [
        json!({"seed": "{1}", "players": ["{Aki}", "B", "C"], "draws": "0"}),
        json!({"seed": "-it's $HOME `x` \"桜\"", "players": ["-A, Jr.", "[B]", "3"], "first": 1, "draws": "0413"}),
        json!({"seed": "a\u{202e}'\\b", "players": ["1", "2"], "rules": {"base": "classic", "cards": {"10": [{"do": "reverse"}]}}, "draws": ""}),
    ];
    for script in scripts {
        let transcript = run(&["replay", "-", "--lang", "ja"], script.to_string()).out;
        let command = transcript.lines().last().unwrap().replacen("mekuri", "\"$0\"", 1);
        let again =
            std::process::Command::new("bash").args(["-c", &command, env!("CARGO_BIN_EXE_mekuri")]).output().unwrap();
        assert_eq!(String::from_utf8(again.stdout).unwrap(), transcript, "{}", String::from_utf8_lossy(&again.stderr));
    }
}

#[test]
fn simulate_prints_what_the_api_would_and_draws_bars() {
    let options =
        ["simulate", "--players", "4", "--games", "3000", "--seed", "s", "--rules", "scripts/rules/fewest-wins.json"];
    let request = json!({"players": 4, "games": 3000, "seed": "s", "rules": {"winner": "fewest"}});
    assert_eq!(
        run(&[&options[..], &["--json"]].concat(), "").out,
        Server::start(&[]).post("/v1/simulations", request).text
    );
    assert!(run(&options, "").out.contains("Player 4  ███"));
}
