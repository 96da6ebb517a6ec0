//! Tournaments, and an [`Event`] with which to hold one.

mod absences;
mod arenas;
mod bell;
mod classes;
mod codes;
mod corrections;
mod crashes;
mod entry;
mod organising;
mod outages;
mod paper;
mod pauses;
mod privacy;
mod results;
mod rounds;
mod tables;
mod watching;

use crate::support::*;

/// A tournament, its organiser, and its players in the order of their entry.
struct Event {
    id: String,
    code: String,
    organiser: Person,
    players: Vec<Person>,
}

/// A public untimed Swiss in `five-rooms`, with `changes` over that.
fn terms(changes: Value) -> Value {
    let mut terms =
        json!({"name": "Circle", "system": "swiss", "clock": null, "house_id": "five-rooms"});
    terms.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    terms
}

/// The `why` of a refusal with status 422.
fn why(answer: Answer, code: &str) -> Value {
    answer.refused(422, code)["details"]["why"].take()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

/// A start time that no test waits for. A tournament that has one runs by itself, so its games do not
/// wait for absent players.
fn in_a_minute() -> Value {
    json!(jiff::Timestamp::now() + std::time::Duration::from_mins(1))
}

impl Event {
    /// With that many guests, called `A`, `B` and so on.
    async fn with(server: &Server, players: u8, changes: Value) -> Event {
        let organiser = server.guest().await;
        let made = organiser.post("/tournaments", terms(changes)).await.ok();
        let (id, code) = (text(&made["id"]), text(&made["code"]));
        let mut event = Event { id, code, organiser, players: Vec::new() };
        for letter in (b'A'..).take(players.into()) {
            event.add(server.guest().await, &char::from(letter).to_string()).await;
        }
        event
    }

    fn path(&self, rest: &str) -> String {
        format!("/tournaments/{}{rest}", self.id)
    }

    fn seat(&self, player: &Person) -> String {
        self.path(&format!("/players/{}", player.id))
    }

    async fn enter(&self, player: &Person, name: &str) -> Answer {
        player.post(&self.path("/players"), json!({"name": name})).await
    }

    /// Returns the name that they got.
    async fn add(&mut self, player: Person, name: &str) -> String {
        let entrant = self.enter(&player, name).await.ok();
        self.players.push(player);
        text(&entrant["standing"]["player"]["name"])
    }

    /// A request of the organiser's.
    async fn order(&self, rest: &str, body: Value) -> Answer {
        self.organiser.post(&self.path(rest), body).await
    }

    async fn set_state(&self, asker: &Person, player: &Person, state: &str) -> Answer {
        asker.call("PATCH", &self.seat(player), json!({"state": state})).await
    }

    /// Sets a pairing's result, and returns the tournament.
    async fn correct(&self, pairing: &Value, points: [u32; 2]) -> Value {
        let correction = json!({"pairing": pairing["number"], "points": points});
        self.order("/corrections", correction).await.ok()
    }

    async fn forfeit(&self, pairing: &Value, points: [u32; 2]) -> Value {
        let correction = json!({"pairing": pairing["number"], "points": points, "forfeit": true});
        self.order("/corrections", correction).await.ok()
    }

    async fn change(&self, change: Value) -> Answer {
        self.organiser.call("PATCH", &self.path(""), change).await
    }

    async fn look(&self) -> Value {
        self.organiser.get(&self.path("")).await.ok()
    }

    /// The tournament, once it passes `test`.
    async fn once(&self, test: impl Fn(&Value) -> bool) -> Value {
        eventually(async || test(&self.look().await)).await;
        self.look().await
    }

    async fn entrant(&self, player: &Person) -> Value {
        player.get(&self.seat(player)).await.ok()
    }

    /// Starts the next round, and returns its pairings.
    async fn next_round(&self) -> Vec<Value> {
        let after = self.order("/rounds", json!({})).await.ok();
        list(&after["pairings"])
            .iter()
            .filter(|it| it["round"] == after["round"])
            .cloned()
            .collect()
    }

    /// A player's place in the order of entry.
    fn number(&self, id: &Value) -> usize {
        self.players.iter().position(|player| *id == player.id).unwrap()
    }

    fn sides(&self, pairing: &Value) -> [&Person; 2] {
        [0, 1].map(|side| &self.players[self.number(&pairing["player_ids"][side])])
    }

    /// Brings both players to the duel's first game.
    async fn sit(&self, pairing: &Value) -> Game {
        let [gangster, sheriff] = self.sides(pairing);
        let (gangster, sheriff) = (gangster.open_page().await, sheriff.open_page().await);
        let id = text(&pairing["game_ids"][0]);
        let mut game = Game { id, version: 0, plies: 0, gangster, sheriff };
        game.gangster.watch(&game.id).await;
        game.sheriff.watch(&game.id).await;
        game
    }

    /// Plays a duel in `five-rooms`, in which the pairing's first player wins that many games.
    async fn play(&self, pairing: &Value, points: usize) {
        let mut game = self.sit(pairing).await;
        game.play(if points > 0 { &CLASSIC } else { &SURRENDER }).await;
        game.swap().await;
        game.play(if points > 1 { &SURRENDER } else { &CLASSIC }).await;
        game.both("ended").await;
    }

    /// Plays a round in which whoever entered first wins both games.
    async fn play_round(&self) -> Vec<Value> {
        let pairings = self.next_round().await;
        for pairing in pairings.iter().filter(|it| it["points"].is_null()) {
            let [one, other] = [0, 1].map(|side| self.number(&pairing["player_ids"][side]));
            self.play(pairing, if one < other { 2 } else { 0 }).await;
        }
        pairings
    }

    /// Each row like `1 A 4`: the rank, the name and the points.
    async fn table(&self) -> Vec<String> {
        let row =
            |it: &Value| format!("{} {} {}", it["rank"], text(&it["player"]["name"]), it["points"]);
        list(&self.look().await["standings"]).iter().map(row).collect()
    }
}
