//! Scripts and records, through the API and the command line alike.

use serde_json::{Value, json};

use crate::support::{Server, each, repository, run};

const KEY: &str = "fec1428673f6afe89264b3807344ae8b269d125a503855202687db5a7128579f";

fn example_record() -> String {
    std::fs::read_to_string(repository("tests/vectors/record.json")).unwrap()
}

/// The ways in which people really save a file.
fn savings(value: &Value) -> Vec<Vec<u8>> {
    let pretty = format!("{value:#}\n").replace('\n', "\r\n");
    let escape = |unit: u16| if unit < 128 { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") };
    vec![
        value.to_string().into(),
        format!("\u{feff}{pretty}").into(),
        format!("\u{feff}{pretty}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        pretty.encode_utf16().map(escape).collect::<String>().into(),
        pretty.replace("\"seq\": 7,", "\"seq\": 7.0,").into(),
    ]
}

#[test]
fn a_file_gives_the_same_answer_however_it_was_saved() {
    let server = Server::start(&[]);
    let audit = server.call("POST", "/v1/audits", &[], example_record());
    assert_eq!(audit.ok()["verdict"], "untrusted");
    for file in savings(&serde_json::from_str(&example_record()).unwrap()) {
        assert_eq!(server.call("POST", "/v1/audits", &[], &file).text, audit.text);
        assert_eq!(run(&["verify", "-", "--json"], &file).out, audit.text);
        assert_eq!(run(&["verify", "-", "--key", KEY], &file).code, 0);
    }
    let script = json!({"seed": "百人一首🌸", "players": ["あき", "Renée", "Chie"], "draws": "0413"});
    let replay = server.post("/v1/replays", script.clone());
    for file in savings(&script) {
        assert_eq!(server.call("POST", "/v1/replays", &[("content-type", "text/plain")], &file).text, replay.text);
        assert_eq!(run(&["replay", "-", "--json"], &file).out, replay.text);
    }
}

#[test]
fn an_unreadable_record_gets_its_cause_and_place_and_no_verdict() {
    let (server, record) = (Server::start(&[]), example_record());
    let cases = [
        (record[..2000].to_owned(), 400, "malformed_json", "stops short at line 7 column 152"),
        (
            record.replacen("\"seq\":2,", "\"seq\":2,\"seq\":2,", 1),
            422,
            "unreadable_record",
            "\"seq\" is given twice at line 3",
        ),
        (record.replace("mekuri/1", "mekuri/9"), 422, "unreadable_record", "/events/0/format"),
        ("{\"events\": []}".into(), 422, "unreadable_record", "at least one event"),
        ("{\"seed\": 1, \"players\": 3}".into(), 422, "unreadable_record", "/events: this is required"),
    ];
    for (file, status, code, cause) in cases {
        server.call("POST", "/v1/audits", &[], &file).assert_problem(status, code, cause);
        run(&["verify", "-"], &file).assert_refused(2, cause);
    }
    run(&["verify", "no-such-file"], "").assert_refused(2, "no-such-file");
}

#[test]
fn a_script_stops_where_it_is_told() {
    let server = Server::start(&[]);
    let played = |query: &str| {
        let replay = server.get(&format!("/v1/replays?seed=42&players=Aki,Ben,Chie{query}")).ok();
        (
            replay["steps"].as_array().unwrap().len(),
            replay["default_draws"].as_u64().unwrap(),
            replay["result"].is_object(),
        )
    };
    assert_eq!(played(""), (101, 101, true));
    assert_eq!(played("&draws="), (0, 0, false));
    assert_eq!(played("&draws=04,13"), (4, 0, false));
    assert_eq!(played("&draws=0413&finish=true"), (101, 97, true));
    assert_eq!(played("&draws=0413&finish=true&until=6"), (6, 2, false));
    server.get("/v1/replays?seed=42&players=3&draws=04&until=3").assert_problem(422, "invalid_request", "0 to 2");
    server.post("/v1/replays", json!({"players": 3})).assert_problem(422, "invalid_request", "needs a seed");
}

#[test]
fn a_record_is_read_as_its_script() {
    let server = Server::start(&[]);
    let record: Value = serde_json::from_str(&example_record()).unwrap();
    let replay = server.post("/v1/replays", record.clone()).ok();
    assert_eq!(replay["script"]["players"], json!(["Aki", "Renée", "くま", "Ben"]));
    assert_eq!(replay["result"]["scores"], record["events"][109]["scores"]);
    assert_eq!(each(&server.post("/v1/replays?until=2", record.clone()).ok()["steps"], "card"), json!([32, 10]));
    // Only the audit above it is worded differently, since a server says that the check is its own.
    let game = |text: String| text.split_once("\nゲーム").unwrap().1.to_owned();
    assert_eq!(
        game(server.post("/v1/transcripts?lang=ja", record).text),
        game(run(&["replay", "-", "--lang", "ja"], example_record()).out)
    );
}

#[test]
fn an_audit_knows_a_head_that_was_seen() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    let seen = server.act(&host, "/draws", json!({})).ok()["game"]["head"].as_str().unwrap().to_owned();
    server.act(&host, "/draws", json!({})).ok();
    assert_eq!(server.read(&host, &format!("/audit?head={seen}"))["verdict"], "unfinished");
    let other = server.post(&format!("/v1/audits?head={}", "0".repeat(64)), server.read(&host, "/record")).ok();
    assert_eq!(other["fault"]["code"], "diverged");
}

#[test]
fn a_url_that_curl_left_unencoded_is_understood() {
    use std::io::{Read, Write};
    let server = Server::start(&[]);
    let mut connection = std::net::TcpStream::connect(&server.address).unwrap();
    let request = "GET /v1/replays?seed=桜&players=[\"あ\",\"b\",\"c\"]&until=1 HTTP/1.1\r\nhost: test\r\nconnection: close\r\n\r\n";
    connection.write_all(request.as_bytes()).unwrap();
    let mut reply = String::new();
    connection.read_to_string(&mut reply).unwrap();
    assert!(
        reply.ends_with(
            &server.post("/v1/replays", json!({"seed": "桜", "players": ["あ", "b", "c"], "until": 1})).text
        ),
        "{reply}"
    );
}
