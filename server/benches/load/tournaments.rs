//! The rounds of a Swiss with 500 players, and the moves of an arena with 1,000.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{Session, Tournament};
use futures_util::{StreamExt, stream};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use crate::entrant::{Entrant, Hall};
use crate::quantile_ms;
use crate::server::Server;
use crate::socket::Gone;

const SWISS_PLAYERS: usize = 500;
const SWISS_ROUNDS: usize = 9;
const ARENA_PLAYERS: usize = 1000;
const MEASURED: Duration = Duration::from_secs(120);

struct Event {
    /// Before the server, so that they are dropped first.
    entrants: JoinSet<Result<(), Gone>>,
    server: Server,
    path: String,
    organiser: String,
    seated: UnboundedReceiver<Instant>,
    waits: UnboundedReceiver<Duration>,
}

async fn post<T: DeserializeOwned>(
    server: &Server,
    token: Option<&str>,
    path: &str,
    body: Value,
) -> T {
    let request = server.http.post(format!("http://{}/api/v1{path}", server.address)).json(&body);
    let request = token.iter().fold(request, reqwest::RequestBuilder::bearer_auth);
    request.send().await.unwrap().error_for_status().unwrap().json().await.unwrap()
}

impl Event {
    /// A public one in fresh houses, whose players have all entered and connected.
    async fn open(system: &str, players: usize, thinking: Duration) -> Event {
        let server = Server::new().await;
        let guest = async || post::<Session>(&server, None, "/guests", json!({})).await;
        let terms = json!({
            "name": "Benchmark", "system": system, "rounds": SWISS_ROUNDS, "fresh_house": "medium",
            "clock": {"initial_s": 180, "increment_s": 2},
        });
        let organiser = guest().await.token;
        let made: Tournament = post(&server, Some(&organiser), "/tournaments", terms).await;
        let (path, tournament_id) = (format!("/tournaments/{}", made.summary.id), made.summary.id);
        let ((tell_seated, seated), (tell_wait, waits)) =
            (unbounded_channel(), unbounded_channel());
        let sent = Default::default();
        let hall =
            Arc::new(Hall { tournament_id, thinking, sent, seated: tell_seated, waits: tell_wait });
        let enter = async |number: usize| {
            let (session, entry) = (guest().await, json!({"name": format!("Player {number}")}));
            post::<Value>(&server, Some(&session.token), &format!("{path}/players"), entry).await;
            Entrant::connect(&server.address, session, hall.clone()).await
        };
        let mut entrants = JoinSet::new();
        let entering = stream::iter(0..players).map(enter).buffered(16);
        entering.map(|entrant| drop(entrants.spawn(entrant.play()))).count().await;
        server.stocked().await;
        Event { entrants, server, path, organiser, seated, waits }
    }

    /// From the organiser's press to the last of the players having their board.
    async fn start_round(&mut self, players: usize) -> Duration {
        let (began, path) = (Instant::now(), format!("{}/rounds", self.path));
        post::<Value>(&self.server, Some(&self.organiser), &path, json!({})).await;
        let mut last = began;
        for _ in 0..players {
            last = timeout(MEASURED, self.seated.recv()).await.expect("all are seated").unwrap();
        }
        last - began
    }

    async fn look(&mut self) -> Tournament {
        assert!(self.entrants.try_join_next().is_none(), "a player met a wrong event");
        serde_json::from_str(&self.server.get(&format!("/api/v1{}", self.path)).await).unwrap()
    }
}

pub async fn run() {
    let mut swiss = Event::open("swiss", SWISS_PLAYERS, Duration::from_millis(100)).await;
    let mut times = Vec::new();
    for _ in 0..SWISS_ROUNDS {
        times.push(swiss.start_round(SWISS_PLAYERS).await);
        while swiss.look().await.playing > 0 {
            sleep(Duration::from_secs(1)).await;
        }
    }
    drop(swiss);
    let [p50, worst] = [0.5, 1.0].map(|share| quantile_ms(&mut times, share));
    println!("A Swiss of {SWISS_PLAYERS}, in {SWISS_ROUNDS} rounds");
    println!("  from the press to the last board: median {p50:.0} ms, worst {worst:.0} ms");

    let mut arena = Event::open("arena", ARENA_PLAYERS, Duration::from_secs(1)).await;
    let (began, cpu_before) = (Instant::now(), arena.server.process.cpu_seconds());
    let seating = arena.start_round(ARENA_PLAYERS).await;
    sleep(MEASURED).await;
    let (seconds, cpu) =
        (began.elapsed().as_secs_f64(), arena.server.process.cpu_seconds() - cpu_before);
    let mut times: Vec<_> = std::iter::from_fn(|| arena.waits.try_recv().ok()).collect();
    let [p50, p99, worst] = [0.5, 0.99, 1.0].map(|share| quantile_ms(&mut times, share));
    let (moves, duels) = (times.len() as f64 / seconds, arena.look().await.played);
    println!(
        "An arena of {ARENA_PLAYERS}: seated in {seating:.2?}, {moves:.0} moves/s, {duels} duels"
    );
    println!(
        "  from a move to the opponent: p50 {p50:.1} ms, p99 {p99:.1} ms, worst {worst:.0} ms"
    );
    println!(
        "  server: {:.2} cores, {:.0} MiB",
        cpu / seconds,
        arena.server.process.resident_mib()
    );
}
