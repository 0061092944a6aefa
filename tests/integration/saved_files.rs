//! The file that the page saves, a record with receipts, in the hands of every reader of records.

use obousan_mekuri::{Lang, Receipt, ReceiptFinding, Record, Replay, Verdict, audit};
use serde_json::{Value, json};

use crate::support::{Server, repository, run};

/// Two families' files of one game. The server was restored from a copy, and the second saw both histories.
const FIRST: &str = "tests/fixtures/receipts-1/first-history.json";
const BOTH: &str = "tests/fixtures/receipts-1/both-histories.json";

fn read(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(repository(path)).unwrap()).unwrap()
}

fn key() -> String {
    read(FIRST)["signature"]["key"].as_str().unwrap().into()
}

fn bare(path: &str) -> Value {
    let mut record = read(path);
    record.as_object_mut().unwrap().remove("receipt");
    record
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_reader_takes_a_saved_file_and_holds_it_to_its_receipts() {
    let (server, key) = (Server::start(&[]), key());
    for (file, finding, code) in [(FIRST, ReceiptFinding::Agrees, 0), (BOTH, ReceiptFinding::TwoHistories, 1)] {
        for command in [&["verify", file][..], &["replay", file], &["replay", file, "--summary"]] {
            let ran = run(&[command, &["--key", &key]].concat(), "");
            assert!(ran.code == code && ran.out.to_lowercase().contains("receipt"), "{command:?}: {}", ran.out);
        }
        assert_eq!(run(&["diff", file, "-"], bare(file).to_string()).code, code);
        let standings: Value = serde_json::from_str(&run(&["standings", file, "--json"], "").out).unwrap();
        assert_eq!(standings["skipped"].as_array().unwrap().len(), code as usize);

        assert_eq!(server.post("/v1/audits", read(file)).ok()["receipt"]["finding"], json!(finding));
        assert_eq!(server.post("/v1/replays", read(file)).ok()["audit"]["receipt"]["finding"], json!(finding));
        assert!(server.post("/v1/transcripts", read(file)).text.contains("\nReceipt "));

        let text = read(file).to_string();
        assert_eq!(audit(&Record::parse(&text).unwrap(), &[], None).receipt.unwrap().finding, finding);
        assert_eq!(Replay::parse(&text).unwrap().audit().unwrap().receipt.as_ref().unwrap().finding, finding);
    }
}

#[test]
fn standings_do_not_pick_one_of_two_histories() {
    let ran = run(&["standings", FIRST, "-"], bare(BOTH).to_string());
    assert!(ran.code == 2 && ran.err.contains("two histories") && ran.err.contains(FIRST), "{}", ran.err);
}

#[test]
fn a_folder_or_an_evenings_download_may_hold_saved_files() {
    let folder = tempfile::tempdir().unwrap();
    let (lines, key) = (folder.path().join("evening.jsonl"), key());
    std::fs::write(&lines, format!("{}\n{}\n", read(BOTH), read(FIRST))).unwrap();
    std::fs::copy(repository(FIRST), folder.path().join("family.json")).unwrap();
    let folder = folder.path().to_str().unwrap();

    let ran = run(&["verify", folder, "--key", &key], "");
    let verdicts: Vec<_> = ran.out.lines().take(3).filter_map(|line| line.split(' ').next()).collect();
    assert_eq!((ran.code, verdicts), (1, vec!["invalid", "verified", "verified"]), "{}", ran.out);

    let standings = |path| -> Value { serde_json::from_str(&run(&["standings", path, "--json"], "").out).unwrap() };
    let all = standings(folder);
    assert_eq!(all["standings"], standings(FIRST)["standings"]);
    assert_eq!([&all["skipped"][0]["reason"], &all["skipped"][1]["reason"]], ["invalid", "repeated"]);
}

#[test]
fn one_familys_file_is_a_receipt_for_anothers() {
    let verify = |receipt| run(&["verify", "-", "--key", &key(), "--receipt", receipt], bare(FIRST).to_string());
    assert_eq!(verify(FIRST).code, 0);
    let ran = verify(BOTH);
    assert!(ran.code == 1 && words(&ran.out).contains("the server signed two histories"), "{}", ran.out);

    let unsigned = json!({"events": read(FIRST)["events"]}).to_string();
    run(&["verify", FIRST, "--receipt", "-"], unsigned).assert_refused(2, "not signed");
}

#[test]
fn two_histories_are_not_blamed_on_a_server_until_its_key_is_trusted() {
    let said = words(&run(&["verify", BOTH], "").out);
    assert!(said.contains("one key signed two histories") && said.contains(&format!("--key {}", key())), "{said}");
    assert!(!said.contains("the server signed"));
}

#[test]
fn a_later_receipt_never_hides_what_an_earlier_one_showed() {
    let record = Record::parse(read(BOTH).to_string()).unwrap();
    let agreeing = Receipt::parse(bare(BOTH).to_string()).unwrap();
    let audit = audit(&record, &[], None).with_receipt(&record, Some(&agreeing), &[]);
    assert_eq!((audit.verdict, audit.receipt.unwrap().finding), (Verdict::Invalid, ReceiptFinding::TwoHistories));
}

/// The text of the fault that the API finds.
fn fault_of(server: &Server, file: Value) -> String {
    server.post("/v1/audits", file).ok()["fault"]["text"].as_str().unwrap().into()
}

#[test]
fn two_histories_part_at_a_named_draw_or_within_a_true_range() {
    let (server, mut file) = (Server::start(&[]), read(BOTH));
    let unknown = "These files have no sound copy of the other one's draws.";
    assert!(fault_of(&server, file.clone()).ends_with(&format!("part somewhere from draw 1 to draw 4. {unknown}")));

    file["receipt"]["record"] = bare(FIRST);
    let compared = fault_of(&server, file.clone());
    assert!(compared.contains("part at draw 2. The other one's result: "), "{compared}");
    assert!(run(&["verify", BOTH, "--receipt", FIRST], "").out.contains(&compared));

    file["receipt"]["record"]["events"][3]["deck"] = json!(4);
    assert!(fault_of(&server, file).ends_with(unknown));
}

#[test]
fn an_altered_record_is_not_taken_for_a_receipt_in_silence() {
    let mut altered = read(FIRST);
    assert_eq!(run(&["verify", FIRST, "--receipt", "-"], altered.to_string()).err, "");
    altered["events"][0]["seats"][0]["name"] = json!("Eve");
    assert!(run(&["verify", FIRST, "--receipt", "-"], altered.to_string()).err.contains("has been altered"));
}

#[test]
fn receipts_that_cannot_be_read_are_refused_by_name() {
    let (server, reply) = (Server::start(&[]), read(FIRST)["receipt"]["game"].take());
    for (pointer, value, cause) in [
        ("/receipt/format", json!("mekuri-receipts/2"), "/receipt/format: expected mekuri-receipts/1"),
        ("/receipt/earlier", json!(vec![reply; 17]), "/receipt/earlier: expected a list of at most 16"),
        ("/receipt/earlier/0/head", json!(1), "/receipt/earlier/0/head"),
    ] {
        let mut file = read(FIRST);
        *file.pointer_mut(pointer).unwrap() = value;
        run(&["verify", "-"], file.to_string()).assert_refused(2, cause);
        server.post("/v1/audits", file).assert_problem(422, "invalid_request", cause);
    }
}

#[test]
fn a_server_says_that_its_check_is_its_own() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3, "seed": "a", "draws": "012"}));
    let record = server.read(&host, "/record");
    let stored = |lang| server.get(&host.path(&format!("/transcript?summary=true&lang={lang}"))).text;
    for text in [stored("en"), server.post("/v1/transcripts", record.clone()).text] {
        let text = words(&text);
        assert!(text.contains("signed by this server") && text.contains("the server's own check"), "{text}");
        assert!(!text.contains("you trust"));
    }
    assert!(stored("ja").contains("サーバー自身による検査") && !stored("ja").contains("信頼する鍵"));
    assert!(!run(&["replay", "-"], record.to_string()).out.contains("own check"));
}

#[test]
fn a_page_anywhere_may_read_a_record() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    // A page that is opened from disk has the origin `null`.
    for origin in ["https://club.example", "null"] {
        let reply = server.call("GET", &host.path("/record"), &[("origin", origin)], "");
        assert_eq!(reply.header("access-control-allow-origin"), "*");
    }
}

#[test]
fn an_explanation_places_the_fault_and_has_no_index() {
    let mut forged = read("tests/vectors/record.json");
    forged["events"][7]["card"] = json!(11);
    let record = Record::parse(forged.to_string()).unwrap();
    let audit = audit(&record, &[], None);
    let explanation = audit.explain(&record, Lang::En);
    let fault = "At draw 2, the log was changed after it was hashed. \
                 The record shows card 11, but the top card of the 2nd deck should have been No. 10, Semimaru.";
    assert_eq!((explanation.fault.as_deref(), explanation.draws_to_fault), (Some(fault), Some(2)));
    assert_eq!(explanation.account.unwrap().draws[0].choice, "Aki draws from the 3rd deck (by the host)");
    assert_eq!(audit.fault.unwrap().recorded_draws, 101);
}
