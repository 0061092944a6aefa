//! What a stranger, or a cache on the way, gets under the default settings.

use serde_json::json;

use crate::support::{Server, each};

#[test]
fn a_game_with_names_is_listed_only_if_asked_and_is_still_found_by_its_seed_and_a_name() {
    let mut server = Server::start(&[]);
    let (names, dolls) =
        (json!(["Hanako", "Ben", "Chie"]), json!([{"role": "doll", "name": "Hanako"}, "Player 2", "Player 3"]));
    let open = json!([{"role": "open"}, "Player 2", "Player 3"]);
    let cases = [
        (&names, None, false, true),
        (&dolls, None, false, true),
        (&names, Some(true), true, true),
        (&names, Some(false), false, false),
        (&open, None, false, false),
        (&json!(3), None, true, false),
    ];
    let mut seeds = 0..;
    let hosts = cases.map(|(players, listed, ..)| {
        server.create(json!({"players": players, "listed": listed, "seed": seeds.next()}))
    });
    server.restart();
    for (seed, (host, (.., is_listed, is_found))) in hosts.iter().zip(cases).enumerate() {
        server.act(host, "/abandon", json!({})).ok();
        let has = |query: &str| {
            each(&server.get(&format!("/v1/games{query}")).ok()["games"], "id").to_string().contains(&host.id)
        };
        assert_eq!([has(""), has(&format!("?seed={seed}"))], [is_listed; 2], "case {seed}");
        assert_eq!(has(&format!("?seed={seed}&player=Hanako")), is_found, "case {seed}");
        assert_eq!(server.read(host, "")["listed"], is_listed);
    }
}

#[test]
fn a_guessed_seed_shows_no_name_and_no_id() {
    let server = Server::start(&["--admin-token", "admin"]);
    let create = |players| server.create(json!({"players": players, "seed": "new-year"})).id;
    let ours = [(); 2]
        .map(|()| create(json!(["山田 花子", "Ａki", "Player 3", "4番さん", {"role": "doll", "name": "Tanuki"}])));
    let others: Vec<_> = (0..510).map(|_| create(json!(["Dan", "Emi", "Fumi"]))).collect();
    let find = |query: &str| {
        let (mut found, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = server.get(&format!("/v1/games?seed=new-year&limit=1{query}{cursor}"));
            assert!(!others.iter().any(|id| page.text.contains(id)), "{}", page.text);
            found.extend(each(&page.ok()["games"], "id").as_array().unwrap().clone());
            let Some(next) = page.json["next"].as_str() else { return json!(found) };
            cursor = format!("&cursor={next}");
        }
    };
    for guess in ["", "&player=Ben", "&player=Player+3", "&player=4%E7%95%AA%E3%81%95%E3%82%93", "&player=Tanuki"] {
        assert_eq!(find(guess), json!([]), "{guess}");
    }
    for name in ["aki", "%E5%B1%B1%E7%94%B0%E8%8A%B1%E5%AD%90"] {
        assert_eq!(find(&format!("&player={name}")), json!([ours[1], ours[0]]));
    }
    let for_admin = server.call("GET", "/v1/games?seed=new-year&limit=1", &[("authorization", "Bearer admin")], "");
    assert_eq!(for_admin.ok()["games"][0]["id"], others[509]);
    server.get("/v1/games?player=Aki").assert_problem(422, "invalid_request", "add the seed");

    let sealed = server.create(json!({"players": ["Aki", "Ben", "Chie"]}));
    let seed = server.act(&sealed, "/abandon", json!({})).ok()["game"]["seed"].take();
    assert_eq!(server.get(&format!("/v1/games?seed={}", seed.as_str().unwrap())).ok()["games"][0]["id"], sealed.id);
}

#[test]
fn no_cache_may_serve_a_reply_that_can_change() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": 3}));
    let of_game =
        ["", "/events", "/rematch", "/replay", "/transcript", "/record", "/audit"].map(|route| host.path(route));
    let others = ["/v1/games", "/v1/keys", "/health", "/ready", "/metrics", "/v1/games/00000000000000000000"];
    for path in of_game.iter().map(String::as_str).chain(others) {
        assert!(["no-store", "no-cache"].contains(&server.get(path).header("cache-control")), "{path}");
    }
    assert!(server.get("/nothing").header("vary").ends_with(", accept"));
}

#[test]
fn freeing_the_only_guests_seat_does_not_play_the_game_out() {
    let server = Server::start(&[]);
    let host = server.create(json!({"players": [{"role": "open"}, {"role": "doll"}, {"role": "doll"}]}));
    let guest = server.join(&host, json!({"name": "Aki"}));
    let left = server.act(&guest, "/leave", json!({})).ok();
    assert_eq!((each(&left["events"], "type"), &left["game"]["status"]), (json!(["left"]), &json!("playing")));
}
