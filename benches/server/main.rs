//! Benchmarks of running servers, over loopback. `scripts/bench/run.sh` builds and starts what they need.

mod backup;
mod bare;
mod client;
#[path = "../../tests/integration/workers/costliest.rs"]
mod costliest;
mod draws;
mod hostile;
mod neighbours;
mod process;
mod size;
mod speed;
mod streams;

fn main() {
    actix_web::rt::System::new().block_on(async {
        for part in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
            match &*part {
                "bare" => return bare::serve().await,
                "bare-streams" => return bare::stream().await,
                "draws" => draws::run().await,
                "others" => speed::others().await,
                "size" => size::run().await,
                "neighbours" => neighbours::run().await,
                "hostile" => hostile::run().await,
                "backup" => backup::run().await,
                "streams" => streams::run().await,
                unknown => panic!("there is no part called {unknown}"),
            }
            println!();
        }
    });
}
