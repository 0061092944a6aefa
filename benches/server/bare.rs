//! The ceiling: actix-web with JSON in and out, and no game, signature or store.

use actix_web::{App, HttpServer, web};
use serde_json::{Value, json};

pub async fn serve() {
    let reply =
        async |body: web::Json<Value>| web::Json(json!({"game": {"id": "bare"}, "token": "none", "echo": *body}));
    let server =
        HttpServer::new(move || App::new().default_service(web::to(reply))).bind("127.0.0.1:0").expect("a port");
    println!("listening on http://{}", server.addrs()[0]);
    server.run().await.expect("a server");
}
