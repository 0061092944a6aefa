//! Searching the catalogue.

use serde_json::json;

use crate::support::{Server, each};

#[test]
fn a_search_combines_with_the_filters() {
    let server = Server::start(&[]);
    let numbers = |query: &str| each(&server.get(&format!("/v1/cards?{query}")).ok()["cards"], "number");
    assert_eq!(numbers("q=sakura"), json!([73, 61, 66]));
    assert_eq!(numbers("q=sakura&kind=priest"), json!([66]));
    assert_eq!(numbers("q=sakura&section=spring"), json!([73, 61]));
    assert_eq!(numbers("q=%E5%AE%9A%E5%AE%B6&colour=pink"), json!([97]));
    assert_eq!(numbers("q=Teika&colour=blue"), json!([]));
    assert_eq!(numbers("q=76"), json!([76]));
    assert_eq!(numbers("section=summer"), json!([2, 36, 81, 98]));
    assert_eq!(numbers("q="), numbers(""));
}

#[test]
fn a_bad_search_is_refused_by_name() {
    let server = Server::start(&[]);
    server.get("/v1/cards?colour=red").assert_problem(422, "invalid_request", "blue");
    server.get(&format!("/v1/cards?q={}", "a".repeat(201))).assert_problem(422, "invalid_request", "at most 200");
}

#[test]
fn a_caller_who_has_the_catalogue_is_not_sent_it_again() {
    let server = Server::start(&[]);
    let first = server.get("/v1/cards");
    let again = |path| server.call("GET", path, &[("if-none-match", first.header("etag"))], "").status;
    assert_eq!((again("/v1/cards"), again("/v1/cards?colour=blue")), (304, 200));
}
