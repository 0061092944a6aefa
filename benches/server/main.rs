//! Benchmarks of running servers, over loopback. `scripts/bench/run.sh` builds and starts what they need.

mod bare;
mod client;
mod process;
mod size;
mod speed;
mod streams;

fn main() {
    actix_web::rt::System::new().block_on(async {
        for part in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
            match &*part {
                "bare" => return bare::serve().await,
                "alternatives" => speed::alternatives().await,
                "sled" => speed::sled().await,
                "postgres" => speed::postgres().await,
                "size" => size::run().await,
                "streams" => streams::run().await,
                unknown => panic!("there is no part called {unknown}"),
            }
            println!();
        }
    });
}
