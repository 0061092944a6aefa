//! What a stranger, or a cache on the way, gets under the default settings.

use serde_json::json;

use crate::support::{Server, each};

#[test]
fn a_game_with_names_is_listed_only_if_asked_and_is_still_found_by_its_seed() {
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
        (&json!(3), None, true, true),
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
        assert_eq!((has(""), has(&format!("?seed={seed}"))), (is_listed, is_found), "case {seed}");
        assert_eq!(server.read(host, "")["listed"], is_listed);
    }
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
