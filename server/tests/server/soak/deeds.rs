//! All that a client may take it into their head to do.

use rand::seq::IteratorRandom;

use super::*;

/// Each deed, and how often it is tried. A run goes on until each has succeeded.
pub const DEEDS: &[(&str, u32)] = &[
    ("move", 700),
    ("create_lobby", 40),
    ("join_lobby", 70),
    ("cancel_lobby", 12),
    ("challenge", 25),
    ("answer the inbox", 40),
    ("dismiss an ending", 60),
    ("follow", 4),
    ("quick_pair", 4),
    ("cancel_pairing", 4),
    ("play_computer", 6),
    ("resign", 25),
    ("abort", 8),
    ("claim", 4),
    ("rematch", 40),
    ("offer_takeback", 25),
    ("accept_takeback", 300),
    ("decline", 10),
    ("chat", 25),
    ("watch", 20),
    ("unwatch", 25),
    ("watch_paths", 30),
    ("share a game", 5),
    ("mute", 3),
    ("block", 3),
    ("forgive", 4),
    ("rename", 6),
    ("register", 12),
    ("upload house", 5),
    ("publish house", 5),
    ("delete house", 3),
    ("delete oneself", 2),
    ("reconnect", 8),
    ("organise", 6),
    ("enter", 40),
    ("withdraw", 8),
    ("start a round", 40),
    ("call a duel off", 15),
    ("correct a result", 15),
    ("replay a duel", 15),
    ("pause or resume", 15),
    ("issue a pass", 40),
    ("take a seat", 20),
    ("end a tournament", 5),
    ("bring oneself to an account", 4),
    ("start anew at the tablet", 8),
    ("come back at the tablet", 8),
    ("sign out at the tablet", 5),
    ("sign in at the tablet", 4),
    ("bring the tablet's guest", 8),
    ("report", 6),
    ("close a report", 4),
    ("hide a message", 4),
    ("rename somebody", 4),
    ("silence somebody", 2),
    ("ban somebody", 2),
    ("undo an act", 8),
    ("try a puzzle", 12),
    ("give a puzzle up", 3),
    ("answer at a stop", 12),
    ("play at a stop", 6),
    ("set homework", 6),
    ("do homework", 15),
    ("delete homework", 3),
    ("save a study", 8),
    ("change a study", 20),
    ("copy a study", 5),
    ("delete a study", 4),
    ("report a study", 3),
    ("hide a study", 3),
    ("make a class", 4),
    ("add a pupil", 3),
    ("rename a pupil", 3),
    ("remove a pupil", 3),
    ("give a pupil an account", 3),
    ("sign a class out", 3),
    ("delete a class", 3),
    ("come to a lesson", 5),
    ("hold a class's round", 4),
];

impl Client<'_> {
    pub async fn act(&mut self) {
        if let Some(id) = self.awaiting.pop() {
            self.ask(json!({"type": "watch", "game_id": id})).await;
            return;
        }
        let (deed, _) = *DEEDS.choose_weighted(&mut self.random, |(_, weight)| *weight).unwrap();
        if self.attempt(deed).await.is_some() {
            self.world.note(deed);
            self.world.deeds.set(self.world.deeds.get() + 1);
        } else {
            self.catch_up().await;
        }
    }

    async fn catch_up(&mut self) -> Option<Value> {
        self.ask(json!({"type": "ping"})).await
    }

    /// Nothing, if there was no occasion for the deed or it was refused.
    async fn attempt(&mut self, deed: &str) -> Option<Value> {
        let (world, random) = (self.world, &mut self.random);
        match deed {
            "create_lobby" => {
                let terms = self.terms(deed);
                let id = text(&self.ask(terms.clone()).await?["lobby_id"]);
                world.lobbies.add(&id);
                if terms["fresh_house"].is_string() {
                    world.fresh_lobbies.add(&id);
                }
                self.lobbies.push(id);
                Some(terms)
            }
            "join_lobby" => {
                let id = world.lobbies.recent(random)?;
                self.ask(json!({"type": deed, "lobby_id": id})).await
            }
            "challenge" => {
                let opponent = world.players.recent(random)?;
                let mut terms = self.terms("create_lobby");
                terms["opponent_id"] = json!(opponent);
                let created = self.ask(terms).await?;
                self.lobbies.push(text(&created["lobby_id"]));
                Some(created)
            }
            "answer the inbox" => {
                let inbox = self.ask(json!({"type": "watch_inbox"})).await?;
                let items =
                    inbox["items"].as_array()?.iter().filter(|it| it["kind"] == "challenge");
                let id = &items.choose(&mut self.random)?["lobby_id"];
                let answer =
                    if self.random.random_bool(0.7) { "join_lobby" } else { "cancel_lobby" };
                self.ask(json!({"type": answer, "lobby_id": id})).await
            }
            "cancel_lobby" => {
                let id = self.lobbies.pop()?;
                self.ask(json!({"type": deed, "lobby_id": id})).await
            }
            "quick_pair" => {
                let rated = self.is_account && random.random_bool(0.5);
                let clock = random.random_bool(0.2).then(|| minutes(60));
                let (flexible, resume) = (random.random_bool(0.5), random.random_bool(0.2));
                self.tell(json!({
                    "type": deed, "clock": clock, "rated": rated, "flexible": flexible,
                    "resume": resume, "ref": "pair",
                }))
                .await;
                self.catch_up().await
            }
            "cancel_pairing" => self.ask(json!({"type": deed})).await,
            "play_computer" => {
                let mut terms = self.terms(deed);
                (terms["level"], terms["rated"]) = (json!(1), json!(false));
                self.ask(terms).await
            }
            "watch" => {
                let id = world.games.recent(random)?;
                self.ask(json!({"type": deed, "game_id": id})).await
            }
            "unwatch" => {
                // Only a player who has walked away from a slow game finds its ending in their inbox.
                let may_walk_away = random.random_bool(0.5);
                let id = self.pick(|game, role| {
                    let is_playing = role.is_some() && game["result"].is_null();
                    !is_playing || (may_walk_away && game["clock"].is_null())
                })?;
                self.followed.remove(&id);
                self.tell(json!({"type": deed, "game_id": id})).await;
                self.catch_up().await
            }
            "chat" => {
                let id = self.pick(|_, _| true)?;
                let said =
                    self.ask(json!({"type": deed, "game_id": id, "text": "Catch me"})).await?;
                world.lines_said.add(&text(&said["line"]["id"]));
                Some(said)
            }
            "reconnect" => {
                self.hang_up();
                Some(Value::Null)
            }
            "move" | "resign" | "abort" | "claim" | "rematch" | "offer_takeback"
            | "accept_takeback" | "decline" => self.at_the_table(deed).await,
            "answer at a stop" | "play at a stop" => self.travel(deed).await,
            _ if ["class", "pupil", "lesson"].iter().any(|word| deed.contains(word)) => {
                self.at_school(deed).await
            }
            _ => self.over_http(deed).await,
        }
    }

    async fn at_the_table(&mut self, deed: &str) -> Option<Value> {
        // Rated duels are long and rare, so they are the first to be resigned.
        let rated = self.pick(|game, role| {
            deed == "resign"
                && role.is_some()
                && game["duel"]["rated"] == true
                && game["result"].is_null()
        });
        let any = self.pick(|game, role| {
            let Some(role) = role else { return false };
            let is_asked = |offer| game["offers"][offer].as_str().is_some_and(|by| by != role);
            match deed {
                "move" => game["turn"] == role,
                "rematch" => game["result"].is_object() && game["offers"]["rematch"] != role,
                "accept_takeback" => is_asked("takeback"),
                "decline" => is_asked("takeback") || is_asked("rematch"),
                _ => game["result"].is_null(),
            }
        });
        let id = rated.or(any)?;
        let game = &self.games[&id];
        let mut message = json!({"type": deed, "game_id": id});
        match deed {
            "move" | "offer_takeback" | "accept_takeback" => {
                message["version"] = game["version"].clone()
            }
            // Nobody is away for long enough here, so a refusal is all that a claim can hope for.
            "claim" => return self.ask(message).await.or(Some(Value::Null)),
            _ => {}
        }
        if deed == "move" {
            message["wall"] = game["legal"].as_array()?.choose(&mut self.random)?.clone();
        } else if deed == "rematch" || deed == "offer_takeback" {
            self.offered.insert(id);
        }
        self.ask(message).await
    }

    async fn over_http(&mut self, deed: &str) -> Option<Value> {
        let (world, random) = (self.world, &mut self.random);
        let name = format!("Fox {}", random.random::<u32>());
        match deed {
            "mute" | "block" | "forgive" => {
                let path = format!("/me/ignored/{}", world.players.recent(random)?);
                if path.ends_with(&self.person.id) {
                    return None;
                }
                let distance = if deed == "mute" { "muted" } else { "blocked" };
                let method = if deed == "forgive" { "DELETE" } else { "PUT" };
                self.call(method, &path, json!({"distance": distance})).await
            }
            "dismiss an ending" => {
                let inbox = self.call("GET", "/me/inbox", json!({})).await?;
                let ended =
                    inbox["items"].as_array()?.iter().find(|item| item["kind"] == "ended")?;
                self.call("DELETE", &format!("/me/inbox/{}", text(&ended["game_id"])), json!({}))
                    .await
            }
            "share a game" => self.share_game().await,
            "watch_paths" => self.watch_paths().await,
            "follow" => {
                let other = world.players.recent(random).filter(|id| *id != self.person.id)?;
                self.call("PUT", &format!("/me/following/{other}"), json!({})).await
            }
            "rename" => self.call("PATCH", "/me", json!({"name": name})).await,
            "register" | "bring oneself to an account" if self.is_account => None,
            "bring oneself to an account" => {
                let credentials = json!({"name": world.accounts.recent(random)?, "password": PASSWORD, "bring_guest": true});
                world.moved_guests.add(&self.person.id);
                let session = self.sign("/sessions", credentials).await?;
                self.is_account = true;
                self.awaiting.clear();
                self.hang_up();
                Some(session)
            }
            "register" => {
                self.is_account = true;
                world.accounts.add(&name);
                self.sign("/accounts", json!({"name": name, "password": PASSWORD})).await
            }
            "upload house" => {
                let room =
                    |id, x| json!({"id": id, "outline": [[x, 0], [x + 1, 0], [x + 1, 1], [x, 1]]});
                let file = json!({"name": "Den", "rooms": [room("A", 0), room("B", 1)]});
                let house = self.call("POST", "/houses", file).await?;
                world.houses.add(&text(&house["id"]));
                self.houses.push(text(&house["id"]));
                Some(house)
            }
            "publish house" => {
                let path = format!("/houses/{}", self.houses.choose(random)?);
                let body = json!({"published": random.random_bool(0.8)});
                self.call("PATCH", &path, body).await
            }
            "delete house" => {
                let id = self.houses.pop().or_else(|| world.houses.recent(random))?;
                self.call("DELETE", &format!("/houses/{id}"), json!({})).await
            }
            "delete oneself" => {
                // These race with the deletion.
                let last_wishes = [
                    json!({"type": "join_lobby", "lobby_id": world.lobbies.recent(random)?}),
                    json!({"type": "chat", "game_id": world.games.recent(random)?, "text": "Bye"}),
                    self.terms("create_lobby"),
                ];
                for wish in last_wishes {
                    self.tell(wish).await;
                }
                self.call("DELETE", "/me", json!({"password": PASSWORD})).await
            }
            _ if deed.contains("tablet") => self.at_the_tablet(deed).await,
            _ => self.moderate(deed).await,
        }
    }

    /// A followed game that passes `test`, which is also given their role in it.
    fn pick(&mut self, test: impl Fn(&Value, Option<&str>) -> bool) -> Option<String> {
        let fitting = self.followed.iter().filter(|id| {
            let game = &self.games[*id];
            let is_theirs = |role: &&str| game["players"][role]["id"] == self.person.id;
            test(game, ["gangster", "sheriff"].into_iter().find(is_theirs))
        });
        fitting.choose(&mut self.random).cloned()
    }

    pub fn terms(&mut self, kind: &str) -> Value {
        let random = &mut self.random;
        let mut terms = json!({
            "type": kind,
            "role": *["gangster", "sheriff", "random"].choose(random).unwrap(),
            "clock": random.random_bool(0.4).then(|| minutes(60)),
            "private": random.random_bool(0.3),
            "duel": random.random_bool(0.3),
        });
        // Fresh houses are rare, because they are slow to make.
        match (random.random_range(0..100), self.world.houses.recent(random)) {
            (0..12, _) if self.is_account && kind == "create_lobby" => terms["rated"] = json!(true),
            (12..16, _) => terms["fresh_house"] = json!("small"),
            (16..46, Some(id)) => terms["house_id"] = json!(id),
            _ => terms["house_id"] = json!("five-rooms"),
        }
        terms
    }
}
