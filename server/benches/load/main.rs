//! The load benchmark: `cargo bench --bench load [-- PART]`. Linux only.
//!
//! Each part starts the real binary on a database of its own, with default durability.
//! `machines` needs `nats-server`, `ip` and the right to make namespaces. It is `spectators`,
//! `latency` and `outages` together, and `--scale=0.05` makes those smaller. `floods` is `messages`,
//! `downloads` and `deletions` together. `large` has [options of its own](large).

mod computers;
mod entrant;
mod fairness;
mod floods;
mod large;
mod machines;
mod memory;
mod network;
mod outages;
mod process;
mod server;
mod site;
mod socket;
mod sockets;
mod tournaments;
mod trio;

use std::time::Duration;

/// The value that `share` of `times` are no greater than, in milliseconds.
fn quantile_ms(times: &mut [Duration], share: f64) -> f64 {
    times.sort_unstable();
    times[((times.len() - 1) as f64 * share).round() as usize].as_secs_f64() * 1000.0
}

/// The value of `--NAME=VALUE` on the command line.
fn option(name: &str) -> Option<String> {
    std::env::args().find_map(|word| Some(word.strip_prefix(&format!("--{name}="))?.to_owned()))
}

/// One thread, so that the driver leaves the other cores to the server.
#[tokio::main(flavor = "current_thread")]
async fn main() {
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_asked = |part: &str| asked.is_empty() || asked.iter().any(|word| word == part);
    process::prepare();
    if is_asked("sockets") {
        sockets::run().await;
    }
    if is_asked("memory") {
        memory::run().await;
    }
    if is_asked("large") {
        large::run().await;
    }
    if is_asked("computers") {
        computers::run().await;
    }
    if is_asked("fairness") {
        fairness::run().await;
    }
    floods::run(is_asked).await;
    if is_asked("tournaments") {
        tournaments::run().await;
    }
    let mut parts = machines::PARTS.to_vec();
    parts.retain(|part| is_asked("machines") || is_asked(part));
    if !parts.is_empty() {
        let scale = option("scale").map_or(1.0, |scale| scale.parse().expect("a number"));
        machines::run(&parts, machines::Scale(scale)).await;
    }
}
