//! The memory of 5,000 open streams, and the time from sending a draw to each watcher's having it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::client::{Client, percentile};
use crate::process::{Server, scratch};

const STREAMS: usize = 5000;

pub async fn run() {
    let files = rustix::process::getrlimit(rustix::process::Resource::Nofile);
    let most = rustix::process::Rlimit { current: files.maximum, ..files };
    rustix::process::setrlimit(rustix::process::Resource::Nofile, most).expect("file descriptors");
    println!("| 5,000 streams | draws/s | more resident | median | p99 |\n|---|---|---|---|---|");
    let (folders, slowly) = ([scratch(), scratch()], Duration::from_millis(200));
    measure("5 at each of 1,000 tables", Server::mekuri(folders[0].path(), &[]), 1000, 10, Duration::from_millis(1))
        .await;
    measure("all at one table", Server::mekuri(folders[1].path(), &[]), 1, 50, slowly).await;
    measure("a bare loop over the sockets", Server::bare("bare-streams"), 1, 50, slowly).await;
}

async fn measure(name: &str, server: Server, tables: usize, rounds: usize, pace: Duration) {
    let mut host = Client::connect(server.address).await;
    let mut games = Vec::new();
    for _ in 0..tables {
        games.push((host.create("{\"players\":5}").await, Rc::new(Cell::new(Instant::now()))));
    }
    let before = server.megabytes("VmRSS");
    let times = Rc::new(RefCell::new(Vec::new()));
    let mut watchers = Vec::new();
    for (game, sent_at) in games.iter().cycle().take(STREAMS) {
        let mut watcher = Client::connect(server.address).await;
        watcher.send("GET", &format!("{}/stream?after=2", game.path), "", None, "").await;
        assert!(watcher.receive().await.starts_with(b"HTTP/1.1 200"));
        watchers.push(tokio::task::spawn_local(watch(watcher, rounds, sent_at.clone(), times.clone())));
    }
    let (began, mut ticks) = (Instant::now(), tokio::time::interval(pace));
    for _ in 0..rounds {
        for (game, sent_at) in &mut games {
            ticks.tick().await;
            sent_at.set(Instant::now());
            host.draw(game).await;
        }
    }
    let rate = (rounds * tables) as f64 / began.elapsed().as_secs_f64();
    let _still_open = futures_util::future::try_join_all(watchers).await.expect("every draw at every watcher");
    let (more, times) = (server.megabytes("VmRSS") - before, &mut times.take());
    println!(
        "| {name} | {rate:.0} | {more:.0} MB | {:.1} ms | {:.1} ms |",
        percentile(times, 0.5),
        percentile(times, 0.99)
    );
}

async fn watch(
    mut stream: Client,
    draws: usize,
    sent_at: Rc<Cell<Instant>>,
    times: Rc<RefCell<Vec<Duration>>>,
) -> Client {
    let mut seen = 0;
    while seen < draws {
        let events = String::from_utf8_lossy(stream.receive().await).matches("\ndata: ").count();
        assert!(events <= 1, "a watcher fell a whole draw behind");
        times.borrow_mut().extend((events == 1).then(|| sent_at.get().elapsed()));
        seen += events;
    }
    stream
}
