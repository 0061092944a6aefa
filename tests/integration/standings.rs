//! Standings, from the API and from records.

use serde_json::{Value, json};

use crate::support::{Player, Server, each, run};

/// A finished game. With these seats and this seed, the scores are 86, 8 and 7.
fn played(server: &Server, players: impl serde::Serialize, rules: Value) -> Player {
    let decks = server.get("/v1/replays?seed=new-year&players=3").ok()["script"]["draws"].take();
    server.create(json!({"players": players, "seed": "new-year", "rules": rules, "draws": decks}))
}

fn short_game(server: &Server, players: Value) -> Player {
    server.create(json!({"players": players, "rules": {"length": 10}}))
}

fn record(server: &Server, game: &Player) -> String {
    server.get(&game.path("/record")).text
}

/// The API's rows, once the command has given the same for the records in the opposite order, and what it warned of.
fn standings(server: &Server, games: &[&Player]) -> (Value, String) {
    let ids: Vec<_> = games.iter().map(|game| &game.id).collect();
    let all = server.post("/v1/standings", json!({"games": ids})).ok();
    let records: String = games.iter().rev().map(|game| record(server, game)).collect();
    let ran = run(&["standings", "--json", &saved(server, "all.jsonl", &records)], "");
    assert_eq!(serde_json::from_str::<Value>(&ran.out).expect(&ran.err), all);
    assert_eq!(all["skipped"], json!([]));
    (all["standings"].clone(), ran.err)
}

/// One member of each row, by name.
fn column(rows: &Value, member: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| (row["name"].as_str().unwrap(), row[member].clone())).collect()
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
    let row = |name, games, wins, cards, rank| json!({"name": name, "games": games, "wins": wins, "cards": cards, "rank": rank, "doll": false, "ambiguous": false});
    let expected = json!([
        row("Chie", 2, 1, 93, 1),
        row("Aki", 1, 1, 86, 2),
        row("Ben", 1, 0, 8, 3),
        row("Dai (2nd seat)", 1, 0, 8, 3),
        row("Dai (3rd seat)", 1, 0, 7, 5),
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
        "name   games  wins  cards  rank\n=1+1       1     1     86     1\n\
         光子       1     0      8     2\na,\"b\"      1     0      7     3\n"
    );
    assert_eq!(
        run(&["standings", "--csv", "--bom", "-"], &record).out,
        "\u{feff}name,games,wins,cards,rank,note\r\n\"'=1+1\",1,1,86,1,\r\n\"光子\",1,0,8,2,\r\n\"a,\"\"b\"\"\",1,0,7,3,\r\n"
    );

    let (values, texts) = (["007", "１－２", "May 2", "1e5", "True", "3月4日", "＠a"], ["May", "Yui 2", "1組 山田"]);
    let game = short_game(&server, json!([&values[..], &texts].concat()));
    server.play_out(&[&game]);
    let csv = run(&["standings", "--csv", "-"], server.get(&game.path("/record")).text).out;
    assert!(values.iter().all(|name| csv.contains(&format!("\"'{name}\""))), "{csv}");
    assert!(texts.iter().all(|name| csv.contains(&format!("\"{name}\""))), "{csv}");
}

#[test]
fn case_width_and_spaces_make_no_new_person() {
    let server = Server::start(&[]);
    let one = played(&server, ["Aki", "山田 太郎", "ガク"], Value::Null);
    let two = played(&server, ["ａｋｉ", "山田太郎", "ｶﾞｸ"], Value::Null);
    let three = played(&server, ["AKI\u{200b}", "山田\u{3000}太郎", "カク"], Value::Null);
    let (rows, _) = standings(&server, &[&one, &two, &three]);
    assert_eq!(column(&rows, "games"), json!({"Aki": 3, "山田 太郎": 3, "ガク": 2, "カク": 1}));
}

#[test]
fn whoever_keeps_their_seat_keeps_their_row_when_a_namesake_joins() {
    let server = Server::start(&[]);
    let host = short_game(&server, json!(["Aki", {"role": "open"}, {"role": "open"}]));
    let ben = server.join(&host, json!({"name": "Ben", "seat": 2}));
    server.act(&host, "/start", json!({})).ok();
    server.play_out(&[&host, &ben]);
    let next = Player::of(&server.act(&host, "/rematch", json!({})));
    let ben = Player::of(&server.act(&Player { id: next.id.clone(), ..ben }, "/join", json!({})));
    let namesake = server.join(&next, json!({"name": "Ben"}));
    server.play_out(&[&next, &ben, &namesake]);

    let (rows, warnings) = standings(&server, &[&host, &next]);
    assert_eq!(column(&rows, "games"), json!({"Aki": 2, "Ben (3rd seat)": 2, "Ben (2nd seat)": 1, "Player 2": 1}));
    assert_eq!(each(&rows, "ambiguous"), json!([false, false, false, false]));
    assert_eq!(column(&rows, "doll")["Player 2"], true);
    assert!(!warnings.contains("ambiguous"));
}

#[test]
fn namesakes_who_change_tables_are_ambiguous() {
    let server = Server::start(&[]);
    let tables = [["Yui", "Aki", "Ben"], ["Yui", "Chie", "Dai"], ["Yui", "yui", "Emi"]];
    let [one, two, three] = tables.map(|names| played(&server, names, Value::Null));
    let (rows, warnings) = standings(&server, &[&one, &two, &three]);
    let ambiguous = column(&rows, "ambiguous");
    assert_eq!(
        ["Yui", "Yui (1st seat)", "yui (2nd seat)", "Aki"].map(|name| &ambiguous[name]),
        [true, true, true, false]
    );
    assert!(warnings.contains("Yui is ambiguous"), "{warnings}");
}

#[test]
fn a_name_that_plays_at_two_tables_at_once_is_ambiguous() {
    let server = Server::start(&[]);
    let tables = [["Yui", "Aki", "Ben"], ["Yui", "Chie", "Dai"], ["Aki", "Ben", "Chie"]];
    let [one, two, later] = tables.map(|names| short_game(&server, json!(names)));
    server.act(&one, "/draws", json!({})).ok();
    for game in [&two, &one, &later] {
        server.play_out(&[game]);
    }
    let ambiguous = column(&standings(&server, &[&one, &two, &later]).0, "ambiguous");
    assert_eq!(ambiguous, json!({"Yui": true, "Aki": false, "Ben": false, "Chie": false, "Dai": false}));

    let scripted = ["a", "b"].map(|seed| run(&["replay", "--seed", seed, "--players", "3", "--record"], "").out);
    let ran = run(&["standings", &saved(&server, "a.json", &scripted[0]), "-"], &scripted[1]);
    assert!(ran.code == 0 && !ran.out.contains("ambiguous"), "{}", ran.out);
}

#[test]
fn a_doll_is_not_its_namesake_and_takes_nobodys_rank() {
    let server = Server::start(&[]);
    let game = played(&server, json!([{"name": "Hina", "role": "doll"}, "Hina", "Ben"]), Value::Null);
    let (rows, _) = standings(&server, &[&game]);
    assert_eq!((each(&rows, "doll"), each(&rows, "rank")), (json!([true, false, false]), json!([null, 1, 2])));
    assert!(run(&["standings", "--csv", "-"], record(&server, &game)).out.contains("\"Hina\",1,1,86,,doll\r\n"));

    let only_dolls = played(&server, vec![json!({"role": "doll"}); 3], Value::Null);
    assert_eq!(each(&standings(&server, &[&only_dolls]).0, "rank"), json!([1, 2, 3]));
}

#[test]
fn records_of_different_signers_are_refused_unless_a_key_says_whom_to_trust() {
    let (server, other) = (Server::start(&[]), Server::start(&[]));
    let signed = |by: &Server, name| saved(&server, name, &record(by, &played(by, 3, Value::Null)));
    let (one, two, foreign) =
        (signed(&server, "one.json"), signed(&server, "two.json"), signed(&other, "foreign.json"));
    let unsigned =
        saved(&server, "made-up.json", &run(&["replay", "--seed", "a", "--players", "3", "--record"], "").out);

    let mixed = run(&["standings", &foreign, &one, &two, &unsigned], "");
    mixed.assert_refused(2, "foreign.json is signed by another key");
    assert!(mixed.err.contains("made-up.json is unsigned") && !mixed.err.contains("one.json") && mixed.out.is_empty());
    run(&["standings", &unsigned, &one], "").assert_refused(2, "made-up.json is unsigned");
    assert_eq!(run(&["standings", &unsigned], "").code, 0);

    let keys = [&server, &other].map(|by| by.get("/v1/keys").ok()["keys"][0]["key"].as_str().unwrap().to_owned());
    assert!(run(&["standings", "--key", &keys[0], "--key", &keys[1], &one, &foreign], "").out.contains("172"));
}

#[test]
fn a_folder_and_a_file_of_many_records_are_read() {
    let server = Server::start(&[]);
    let [one, two, three] = [(); 3].map(|()| record(&server, &played(&server, 3, Value::Null)));
    let folder = server.folder.path().join("evening");
    std::fs::create_dir_all(folder.join("empty")).unwrap();
    saved(&server, "evening/one.json", &one);
    saved(&server, "evening/notes.txt", "Bring oranges.");
    saved(&server, "evening/rest.jsonl", &format!("\u{feff}{}\r\n\r\n{}", two.trim(), three.trim()));
    let (folder, key) = (folder.to_str().unwrap(), server.get("/v1/keys").ok()["keys"][0]["key"].take());

    let verified = run(&["verify", folder, "--key", key.as_str().unwrap()], "");
    assert!(verified.code == 0 && verified.out.contains("rest.jsonl:3") && verified.out.contains("3 of 3"));
    assert!(run(&["standings", folder], "").out.contains("258"));

    let cut = saved(&server, "cut.jsonl", &format!("{one}{}", &two[..500]));
    let (blank, long) = (saved(&server, "blank.jsonl", "\n"), saved(&server, "long.jsonl", &"x".repeat(5 << 20)));
    for command in ["verify", "standings"] {
        run(&[command, &format!("{folder}/empty")], "").assert_refused(2, "no .json file");
        run(&[command, &cut], "").assert_refused(2, "cut.jsonl:2");
        run(&[command, &blank], "").assert_refused(2, "it is empty");
        run(&[command, &long], "").assert_refused(2, "4 MiB");
    }
}

#[test]
fn counted_games_with_a_chosen_seed_are_named() {
    let server = Server::start(&[]);
    let chosen = played(&server, ["Aki", "Ben", "Chie"], Value::Null);
    let sealed = short_game(&server, json!(vec![json!({"role": "doll"}); 3]));
    let uncounted = server.create(json!({"players": 3, "seed": "a"}));
    let all = server.post("/v1/standings", json!({"games": [sealed.id, chosen.id, uncounted.id]})).ok();
    assert_eq!(all["chosen"], json!([chosen.id]));

    let file = saved(&server, "two.jsonl", &(record(&server, &sealed) + &record(&server, &chosen)));
    let warned = run(&["standings", &file], "").err;
    assert!(warned.contains(&format!("two.jsonl:2 ({}) counts, but had a chosen seed", chosen.id)), "{warned}");
    assert!(!warned.contains(&sealed.id));
}

#[test]
fn records_on_several_lines_are_read_under_any_name_and_from_standard_input() {
    let server = Server::start(&[]);
    let lines = [(); 2].map(|()| record(&server, &played(&server, 3, Value::Null))).concat();
    let folder = server.folder.path().join("night");
    std::fs::create_dir(&folder).unwrap();
    let folder = folder.to_str().unwrap();
    let evening = saved(&server, "night/mekuri-evening.json", "{\n  \"format\": \"mekuri-evening/2\"\n}\n");
    for command in ["verify", "standings"] {
        run(&[command, folder], "").assert_refused(2, "no records");
        run(&[command, &evening], "").assert_refused(2, "this is a saved evening");
    }

    let key = server.get("/v1/keys").ok()["keys"][0]["key"].take();
    let assert_read = |path: &str, input: &[u8]| {
        let verified = run(&["verify", path, "--key", key.as_str().unwrap()], input);
        assert!(verified.code == 0 && verified.out.contains("2 of 2"), "{path}: {}", verified.err);
        assert!(run(&["standings", path], input).out.contains("172"), "{path}");
    };
    let utf16: Vec<_> = format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_read("-", lines.as_bytes());
    assert_read("-", &utf16);
    for name in ["night/records.json", "night/records.txt", "night/records"] {
        let file = saved(&server, name, &lines);
        assert_read(&file, b"");
        assert_read(folder, b"");
        std::fs::remove_file(file).unwrap();
    }
}

#[test]
fn a_corrected_name_is_counted_as_one_and_uneven_games_are_told_of() {
    let server = Server::start(&[]);
    let games = ["Aik", "Aki"].map(|name| played(&server, [name, "Ben", "Chie"], Value::Null));
    let lines = games.map(|game| record(&server, &game)).concat();
    let split = run(&["standings", "-"], &lines);
    assert!(split.err.contains("different numbers of games, from 1 to 2"), "{}", split.err);

    let joined = run(&["standings", "-", "--json", "--rename", "aik", "Aki", "--rename", "Dia", "Dai"], &lines);
    let rows = &serde_json::from_str::<Value>(&joined.out).unwrap()["standings"];
    assert_eq!(column(rows, "cards"), json!({"Aki": 172, "Ben": 16, "Chie": 14}));
    assert!(joined.err.contains("nothing for Dia") && !joined.err.contains("aik"), "{}", joined.err);
    assert!(!joined.err.contains("different numbers"));
}
