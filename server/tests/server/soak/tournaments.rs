//! What a client may do about tournaments.

use super::*;

impl Client<'_> {
    pub async fn in_a_tournament(&mut self, deed: &str) -> Option<Value> {
        let world = self.world;
        let (method, path, body) = match deed {
            "organise" => return self.organise().await,
            "enter" => {
                ("POST", world.tournaments.recent(&mut self.random)? + "/players", json!({}))
            }
            "withdraw" => {
                let path = world.tournaments.recent(&mut self.random)?;
                ("DELETE", format!("{path}/players/{}", self.person.id), json!({}))
            }
            "start a round" => ("POST", self.tournament.clone()? + "/rounds", json!({})),
            "end a tournament" => ("POST", self.tournament.take()? + "/end", json!({})),
            "call a duel off" => {
                let pairing = self.one_of("pairings").await?;
                (
                    "POST",
                    self.tournament.clone()? + "/rulings",
                    json!({"pairing": pairing["number"]}),
                )
            }
            "correct a result" => {
                let pairing = self.one_of("pairings").await?;
                let points = [[2, 0], [1, 1], [0, 2], [0, 0]].choose(&mut self.random)?;
                let forfeit = points[0] != 1 && self.random.random_bool(0.3);
                let body =
                    json!({"pairing": pairing["number"], "points": points, "forfeit": forfeit});
                ("POST", self.tournament.clone()? + "/corrections", body)
            }
            "replay a duel" => {
                let pairing = self.one_of("pairings").await?;
                let body = json!({"pairing": pairing["number"], "game_id": pairing["game_ids"][0]});
                ("POST", self.tournament.clone()? + "/replays", body)
            }
            "pause or resume" => {
                ("PATCH", self.tournament.clone()?, json!({"paused": self.random.random_bool(0.3)}))
            }
            "issue a pass" => {
                let seat = json!({"player_id": self.one_of("standings").await?["player"]["id"]});
                let pass = self.call("POST", &(self.tournament.clone()? + "/passes"), seat).await?;
                world.pass.set(Some(text(&pass["code"])));
                return Some(pass);
            }
            "take a seat" => ("POST", "/codes".to_owned(), json!({"code": world.pass.take()?})),
            _ => unreachable!("{deed}"),
        };
        self.call(method, &path, body).await
    }

    async fn organise(&mut self) -> Option<Value> {
        if self.tournament.is_some() {
            return None;
        }
        let mut terms = self.terms("tournament");
        terms["name"] = json!("Cup");
        terms["system"] = json!(["swiss", "round_robin", "arena"].choose(&mut self.random));
        let made = self.call("POST", "/tournaments", terms).await?;
        self.world
            .tournaments
            .add(self.tournament.insert(format!("/tournaments/{}", text(&made["id"]))));
        Some(made)
    }

    /// An item from that list of their own tournament.
    async fn one_of(&mut self, list: &str) -> Option<Value> {
        let tournament = self.call("GET", self.tournament.as_ref()?, json!({})).await?;
        tournament[list].as_array()?.choose(&mut self.random).cloned()
    }
}
