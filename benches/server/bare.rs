//! The ceilings: servers with no game, signature or store.

use actix_web::{App, HttpServer, web};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

/// actix-web with JSON in and out.
pub async fn serve() {
    let reply =
        async |body: web::Json<Value>| web::Json(json!({"game": {"id": "bare"}, "token": "none", "echo": *body}));
    let server =
        HttpServer::new(move || App::new().default_service(web::to(reply))).bind("127.0.0.1:0").expect("a port");
    println!("listening on http://{}", server.addrs()[0]);
    server.run().await.expect("a server");
}

/// A loop that writes an event to every watcher for each request of its first client.
pub async fn stream() {
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("a port");
    println!("listening on http://{}", listener.local_addr().expect("an address"));
    let (mut host, _) = listener.accept().await.expect("a host");
    let (made, event) = (r#"{"game":{"id":"bare"},"token":"none"}"#, format!("id: 3\ndata: {:240}\n\n", ""));
    let reply = format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{made}", made.len());
    let (mut watchers, mut request) = (Vec::new(), [0; 1024]);
    loop {
        tokio::select! {
            Ok((mut watcher, _)) = listener.accept() => {
                watcher.set_nodelay(true).expect("no delay");
                watcher.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await.expect("a head");
                watchers.push(watcher);
            }
            Ok(1..) = host.read(&mut request) => {
                host.write_all(reply.as_bytes()).await.expect("a reply");
                for watcher in &mut watchers {
                    watcher.write_all(event.as_bytes()).await.expect("an event");
                }
            }
        }
    }
}
