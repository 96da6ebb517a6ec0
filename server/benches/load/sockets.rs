//! 15,000 sockets in 5,000 timed games at a move a second each, then a restart and a shutdown.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, sleep};

use crate::quantile_ms;
use crate::server::Server;
use crate::trio::Trio;

const GAMES: usize = 5000;
const PACE: Duration = Duration::from_secs(1);
const WARM_UP: Duration = Duration::from_secs(20);
const MEASURED: Duration = Duration::from_secs(60);

#[derive(Clone)]
struct Reports {
    waits: mpsc::UnboundedSender<Duration>,
    resumed: mpsc::UnboundedSender<Instant>,
}

/// A move a second, out of step with other games.
pub fn pace() -> Interval {
    let mut pace = interval_at(Instant::now() + PACE.mul_f64(rand::random()), PACE);
    pace.set_missed_tick_behavior(MissedTickBehavior::Skip);
    pace
}

async fn play(
    mut trio: Trio,
    address: String,
    mut restarts: watch::Receiver<()>,
    reports: Reports,
) {
    let mut pace = pace();
    pace.tick().await;
    while let Ok(waited) = trio.advance().await {
        let _ = reports.waits.send(waited);
        pace.tick().await;
    }
    let mut trio = trio.reconnect(&address, restarts.changed()).await.unwrap();
    trio.advance().await.unwrap();
    let _ = reports.resumed.send(Instant::now());
    // A trio that has resumed plays on, so that the others resume under load.
    while trio.advance().await.is_ok() {
        pace.tick().await;
    }
}

pub async fn run() {
    let mut server = Server::new().await;
    let ((waits, mut waited), (resumed, mut resumptions)) =
        (mpsc::unbounded_channel(), mpsc::unbounded_channel());
    let (reports, (restarted, restarts)) = (Reports { waits, resumed }, watch::channel(()));
    let guests: Vec<_> =
        stream::iter(0..GAMES).map(|_| Trio::guests(&server)).buffered(16).collect().await;
    let seating = stream::iter(guests)
        .map(|tokens| Trio::seat(&server.address, tokens, "cottage"))
        .buffered(32);
    let starting = seating.map(|trio| {
        tokio::spawn(play(trio.unwrap(), server.address.clone(), restarts.clone(), reports.clone()))
    });
    let trios: Vec<_> = starting.collect().await;

    sleep(WARM_UP).await;
    while waited.try_recv().is_ok() {}
    let (began, cpu_before) = (Instant::now(), server.process.cpu_seconds());
    sleep(MEASURED).await;
    let (seconds, cpu) = (began.elapsed().as_secs_f64(), server.process.cpu_seconds() - cpu_before);
    let mut times: Vec<_> = std::iter::from_fn(|| waited.try_recv().ok()).collect();
    assert!(trios.iter().all(|trio| !trio.is_finished()), "a trio met a wrong event");
    assert!(
        server.get("/metrics").await.contains(&format!("catchme_sockets {}\n", 3 * GAMES)),
        "a socket was closed"
    );
    let [p50, p99, worst] = [0.5, 0.99, 1.0].map(|share| quantile_ms(&mut times, share));
    println!(
        "{} sockets in {GAMES} games: {:.0} moves/s, every event in order",
        3 * GAMES,
        times.len() as f64 / seconds
    );
    println!(
        "  from a move to the opponent: p50 {p50:.1} ms, p99 {p99:.1} ms, worst {worst:.0} ms"
    );
    println!("  server: {:.2} cores, {:.0} MiB", cpu / seconds, server.process.resident_mib());

    server.process.kill().await;
    // Every trio finds its sockets dead, and closes them.
    sleep(2 * PACE).await;
    let began = Instant::now();
    server.start().await;
    let listening = began.elapsed();
    restarted.send_replace(());
    let mut last = began;
    for _ in 0..GAMES {
        last = tokio::time::timeout(MEASURED, resumptions.recv())
            .await
            .expect("every game resumes")
            .unwrap();
    }
    println!(
        "  after kill -9: listening in {listening:.2?}, and a move made in every game in {:.2?}",
        last - began
    );

    let began = Instant::now();
    server.process.terminate().await;
    println!("  after SIGTERM: gone in {:.2?}", began.elapsed());
}
