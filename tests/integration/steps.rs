//! What a front end is told of each draw, by whichever way it follows the game.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::support::{Player, Server, each};

fn with_dolls(server: &Server) -> Player {
    let players = json!(["光\u{2028}子", {"role": "doll"}, {"role": "doll"}]);
    server.create(json!({"players": players, "seed": "new-year", "rules": "semimaru-misses-turn"}))
}

fn list(value: &Value) -> Vec<Value> {
    value.as_array().unwrap().clone()
}

#[test]
fn the_stream_and_the_long_poll_tell_the_replays_steps_and_tables() {
    let server = Server::start(&[]);
    let host = with_dolls(&server);
    let live = server.open("GET", &host.path("/stream?steps=true&lang=ja"), &[], b"");
    let game = server.play_out(&[&host]);

    let lines = BufReader::new(live.into_body().into_reader()).lines().map(Result::unwrap);
    let lines = lines.inspect(|line| assert!(!line.contains('\u{2028}')));
    let mut streamed: Vec<Value> =
        lines.filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok()).collect();
    assert_eq!(streamed.last().unwrap()["game"], game);
    for event in &mut streamed[1..] {
        event.as_object_mut().unwrap().remove("game");
    }
    for (after, limit) in [(0, 200), (0, 1), (1, 2), (50, 7), (103, 1), (104, 1)] {
        let page = server.read(&host, &format!("/events?steps=true&lang=ja&after={after}&limit={limit}"));
        assert_eq!(list(&page["events"]), streamed[after..streamed.len().min(after + limit)]);
        assert_eq!(page["game"], game);
    }

    let steps: Vec<_> = streamed.iter().filter_map(|event| event.get("step")).cloned().collect();
    assert_eq!(steps, list(&server.read(&host, "/replay?lang=ja")["steps"]));
    assert_eq!(streamed[0].get("table"), None);
    for draws in [0, 1, 40, 101] {
        assert_eq!(streamed[draws + 1]["table"], server.read(&host, &format!("/replay?until={draws}"))["table"]);
    }
    let mut bare = streamed;
    bare.iter_mut()
        .for_each(|event| event.as_object_mut().unwrap().retain(|name, _| name != "step" && name != "table"));
    assert_eq!(bare, list(&server.read(&host, "/events")["events"]));
}

#[test]
fn a_draws_reply_has_a_step_for_each_card_and_so_has_its_retry() {
    let server = Server::start(&[]);
    for host in [with_dolls(&server), server.create(json!({"players": 3}))] {
        let (mut steps, mut drawn) = (Vec::new(), Value::Null);
        while drawn["game"]["status"] != "finished" {
            let draw = || server.act_with_key(&host, "/draws?lang=ja", &steps.len().to_string(), json!({})).ok();
            drawn = draw();
            assert_eq!(each(&drawn["steps"], "card"), each(&drawn["cards"], "number"));
            assert!(steps.len() > 20 || draw() == drawn);
            steps.extend(list(&drawn["steps"]));
        }
        assert!(steps.len() > 90 && list(&server.read(&host, "/replay?lang=ja")["steps"]).ends_with(&steps));
    }
}
