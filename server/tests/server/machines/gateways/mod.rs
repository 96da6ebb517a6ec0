//! What only gateways do. All that they share with the core is tested by running the rest of this
//! suite through them.

mod breaks;
mod meddler;
mod restarts;

use std::time::Duration;

use self::meddler::Meddler;
use super::*;

/// For tests that wait for a timeout. It is still far more than a message takes on a busy machine.
const SHORT: Duration = Duration::from_secs(3);

/// A core and two gateways. The meddler is on the first one's line.
struct Site {
    broker: Broker,
    core: Server,
    meddler: Meddler,
    gateways: [Machine; 2],
}

impl Site {
    async fn start(timeout: Duration) -> Site {
        let broker = Broker::start().await;
        let core = core_with(&broker, |nats| nats.timeout = timeout).await;
        let meddler = Meddler::before(&broker).await;
        let gateways = [gateway(&meddler.url, &[]).await, gateway(&broker.url(), &[]).await];
        Site { broker, core, meddler, gateways }
    }

    async fn guest(&self, gateway: usize) -> Person {
        self.core.guest().await.at(&self.gateways[gateway])
    }

    /// A timed game in which both have moved. The Gangster is on the first gateway, and is to move.
    async fn game(&self) -> Game {
        let terms = json!({"clock": minutes(5)});
        let mut game = Game::between(&self.guest(0).await, &self.guest(1).await, terms).await;
        game.play(&CLASSIC[..2]).await;
        game
    }

    async fn spectator(&self, gateway: usize, game: &Game) -> Connection {
        let mut socket = self.guest(gateway).await.connect().await;
        socket.watch(&game.id).await;
        socket
    }

    async fn stored(&self, game: &Game) -> Value {
        self.core.get(&format!("/games/{}", game.id)).await
    }
}

/// The Gangster's second move, with the `ref` 7.
fn third_move(game: &Game) -> Value {
    json!({"type": "move", "game_id": game.id, "version": 2, "wall": CLASSIC[2], "ref": 7})
}

/// For each gateway that was sent a frame of that type, how many it was sent.
fn crossings(letters: &[tap::Letter], kind: &str) -> Vec<usize> {
    let mut counts = std::collections::BTreeMap::new();
    for letter in letters {
        let frames = letter.body["batch"]["parcel"]["frames"].as_array().into_iter().flatten();
        for _ in frames.filter(|frame| frame["type"] == kind) {
            *counts.entry(&letter.subject).or_default() += 1;
        }
    }
    counts.into_values().collect()
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn an_event_crosses_the_broker_once_for_each_gateway_that_follows_it() {
    let site = Site::start(PATIENCE).await;
    let third = gateway(&site.broker.url(), &[]).await;
    let (mut game, _idle) = (site.game().await, site.core.guest().await.at(&third).connect().await);
    let mut spectators = Vec::new();
    for number in 0..6 {
        spectators.push(site.spectator(number % 2, &game).await);
    }
    let tap = Tap::new(&site.broker).await;
    let mut everything = tap.listen(">").await;

    game.gangster.send(third_move(&game)).await;
    assert_eq!(game.both("moved").await["ref"], 7);
    for spectator in &mut spectators {
        assert_eq!(spectator.next("moved").await.get("ref"), None);
    }
    assert_eq!(crossings(&tap.so_far(&mut everything).await, "moved"), [1, 1]);
    assert_eq!(site.core.metric("gateways").await, 3);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn what_is_for_the_players_reaches_no_spectator_and_no_other_gateway() {
    let site = Site::start(PATIENCE).await;
    let mut game = Game::between(&site.guest(0).await, &site.guest(0).await, json!({})).await;
    game.play(&CLASSIC[..2]).await;
    let mut spectators = [site.spectator(0, &game).await, site.spectator(1, &game).await];
    let tap = Tap::new(&site.broker).await;
    let mut everything = tap.listen(">").await;

    game.sheriff.send(game.message("offer_takeback")).await;
    game.both("offers").await;
    spectators[0].say(&game.id, "Take wall 8").await;
    assert_eq!(spectators[1].next("chat").await["line"]["text"], "Take wall 8");
    for spectator in &mut spectators {
        assert!(spectator.all("offers").await.is_empty());
        assert!(spectator.all("actions").await.is_empty());
    }
    assert!(game.gangster.all("chat").await.is_empty());
    assert_eq!(crossings(&tap.so_far(&mut everything).await, "offers"), [1]);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn no_token_reaches_the_broker_or_a_gateways_log() {
    let site = Site::start(PATIENCE).await;
    let (tap, guest) = (Tap::new(&site.broker).await, site.guest(0).await);
    let (mut everything, token) = (tap.listen(">").await, guest.token.clone().unwrap());
    let browser = site.core.stranger().at(&site.gateways[0]);
    let cookies = format!("theirs={token}; catchme_token={token}");
    let origin = format!("http://{}", site.core.address());
    let by_cookie = browser.try_connect(&[("cookie", &cookies), ("origin", &origin)]).await;
    for mut socket in [guest.connect().await, by_cookie.unwrap()] {
        socket.next("your_games").await;
        site.meddler.lose("pong");
        socket.ask(json!({"type": "ping"}), "resumed").await;
    }

    let letters = tap.so_far(&mut everything).await;
    let said: String = letters.iter().map(|letter| letter.body.to_string()).collect();
    assert!(said.contains("\"open\"") && said.contains("\"resume\""));
    assert!(!said.contains(&token) && !site.gateways[0].log().contains(&token));
    // What does cross is of no use as a token.
    let hash = said.split("Bearer ").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(guest.with_token(hash).try_connect(&[]).await.err(), Some(401));
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_full_gateway_refuses_and_serves_nothing_but_sockets() {
    let broker = Broker::start().await;
    let (core, full) = (core(&broker).await, gateway(&broker.url(), &["--max-sockets=1"]).await);
    let visitor = core.stranger().at(&full);
    let only = visitor.connect().await;
    assert_eq!(visitor.try_connect(&[]).await.err(), Some(503));
    drop(only);
    eventually(async || visitor.try_connect(&[]).await.is_ok()).await;
    Person::of(&full.address()).get("/lobbies").await.refused(404, "not_found");
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_gateway_refuses_a_newer_core_in_a_sentence() {
    let broker = Broker::start().await;
    let tap = Tap::new(&broker).await;
    let mut hellos = tap.listen("core.hello").await;
    let mut gateway = Machine::gateway(&broker.url(), &[]).await;
    let name = text(&hellos.next().await.body["gateway"]);
    tap.tell(&format!("gateway.{name}"), json!({"incompatible": future()})).await;
    assert_eq!(gateway.exit().await.code(), Some(1));
    assert!(gateway.log().contains("with a core of version 99.0.0: upgrade the gateway."));
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn the_core_takes_a_gateway_of_any_release_that_speaks_as_it_does() {
    let broker = Broker::start().await;
    let (_core, tap) = (core(&broker).await, Tap::new(&broker).await);
    let (own, mut answers) = (tap.own_version().await, tap.listen("gateway.new").await);
    eventually(async || tap.is_heard("core.present").await).await;
    let hello = |version| json!({"version": version, "gateway": "new", "session": 1, "sent_us": 0, "more": 1});
    tap.tell("core.hello", hello(future())).await;
    assert_eq!(answers.next().await.body, json!({"incompatible": own}));
    tap.tell("core.hello", hello(json!({"wire": own["wire"], "release": "99.0.0"}))).await;
    assert!(answers.next().await.body["batch"]["parcel"]["deliveries"][0]["welcome"].is_object());
}
