//! Standings, from the API and from records.

use serde_json::{Value, json};

use crate::support::{Player, Server, each, run};

/// A game that dolls play at once. With these seats and this seed, the scores are 86, 8 and 7.
fn played(server: &Server, names: [&str; 3], rules: Value) -> Player {
    let players = names.map(|name| json!({"name": name, "role": "doll"}));
    server.create(json!({"players": players, "seed": "new-year", "rules": rules}))
}

fn saved(server: &Server, name: &str, record: &str) -> String {
    let path = server.folder.path().join(name);
    std::fs::write(&path, record).unwrap();
    path.to_str().unwrap().into()
}

#[test]
fn finished_games_are_added_up_by_name_and_the_others_are_explained() {
    let server = Server::start(&[]);
    let one = played(&server, ["Aki", "Ben", "Chie"], Value::Null);
    let two = played(&server, ["Chie", "Dai", "Dai"], Value::Null);
    let (playing, abandoned) = (server.create(json!({"players": 3})), server.create(json!({"players": 3})));
    server.act(&abandoned, "/abandon", json!({})).ok();

    let link = format!("https://table.example/games/{}/", two.id);
    let all =
        server.post("/v1/standings", json!({"games": [one.id, playing.id, link, abandoned.id, two.id, "x"]})).ok();
    let expected = json!([
        {"name": "Chie", "games": 2, "wins": 1, "cards": 93},
        {"name": "Aki", "games": 1, "wins": 1, "cards": 86},
        {"name": "Ben", "games": 1, "wins": 0, "cards": 8},
        {"name": "Dai (2nd seat)", "games": 1, "wins": 0, "cards": 8},
        {"name": "Dai (3rd seat)", "games": 1, "wins": 0, "cards": 7},
    ]);
    assert_eq!(all["standings"], expected);
    assert_eq!(each(&all["skipped"], "game"), json!([playing.id, abandoned.id, two.id, "x"]));
    assert_eq!(each(&all["skipped"], "reason"), json!(["unfinished", "abandoned", "repeated", "not_found"]));

    let records = [&one, &playing, &two, &abandoned, &two].map(|game| server.get(&game.path("/record")).text);
    let forged = records[0].replace("Aki", "Eve");
    let files = records.iter().chain([&forged]).enumerate().map(|(at, text)| saved(&server, &at.to_string(), text));
    let files: Vec<_> = files.collect();
    let arguments: Vec<_> = ["standings", "--json"].into_iter().chain(files.iter().map(String::as_str)).collect();
    let offline: Value = serde_json::from_str(&run(&arguments, "").out).unwrap();
    assert_eq!(offline["standings"], expected);
    assert_eq!(each(&offline["skipped"], "reason"), json!(["unfinished", "abandoned", "repeated", "invalid"]));

    let own_key = server.get("/v1/keys").ok()["keys"][0]["key"].take();
    let (own_key, other) = (own_key.as_str().unwrap(), Server::start(&[]));
    assert!(run(&arguments, "").err.contains(own_key));
    let foreign = other.get(&played(&other, ["Eve", "Ben", "Chie"], Value::Null).path("/record")).text;
    let trusting = run(&["standings", "--key", own_key, &files[0], "-"], foreign);
    assert!(trusting.err.contains("standard input does not count") && trusting.out.contains("Aki"));
    assert!(!trusting.out.contains("Eve"));

    server.post("/v1/standings", json!({"games": vec!["x"; 1001]})).assert_problem(422, "invalid_request", "1000");
    run(&["standings", "-"], r#"{"players": 3}"#).assert_refused(2, "not a readable record");
}

#[test]
fn where_the_fewest_cards_win_fewer_rank_higher() {
    let server = Server::start(&[]);
    let game = played(&server, ["Aki", "Ben", "Chie"], json!({"winner": "fewest"}));
    let all = server.post("/v1/standings", json!({"games": [game.id]})).ok();
    assert_eq!(each(&all["standings"], "name"), json!(["Chie", "Ben", "Aki"]));
}

#[test]
fn names_stay_text_in_a_table_and_in_a_spreadsheet() {
    let server = Server::start(&[]);
    let record = server.get(&played(&server, ["=1+1", "光子", "a,\"b\""], Value::Null).path("/record")).text;
    assert_eq!(
        run(&["standings", "-"], &record).out,
        "name   games  wins  cards\n=1+1       1     1     86\n光子       1     0      8\na,\"b\"      1     0      7\n"
    );
    assert_eq!(
        run(&["standings", "--csv", "--bom", "-"], &record).out,
        "\u{feff}name,games,wins,cards\r\n\"'=1+1\",1,1,86\r\n\"光子\",1,0,8\r\n\"a,\"\"b\"\"\",1,0,7\r\n"
    );
}
