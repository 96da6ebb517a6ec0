//! Watching answers of the API, and checking that no change to them was missed.

use super::*;

/// Fields whose changes alone send no update.
const UNWATCHED: [&str; 8] =
    ["can_enter", "clock", "presence", "watchers", "offers", "chat", "rating", "next"];

impl Client<'_> {
    /// Watches what the home page does. The paths stay the same until the socket closes.
    pub async fn watch_paths(&mut self) -> Option<Value> {
        if !self.copies.0.is_empty() {
            return None;
        }
        let paths = [
            "/me/following".to_owned(),
            "/me/lobbies".to_owned(),
            "/tournaments?status=current".to_owned(),
            format!("/tournaments?status=current&player={}", self.person.id),
            format!("/games?player={}&status=live", self.person.id),
        ];
        self.ask(json!({"type": "watch_paths", "paths": paths})).await
    }

    /// Loads a game's embed, and writes the game as a record with a comment, which must open again.
    pub async fn share_game(&mut self) -> Option<Value> {
        let id = self.world.games.recent(&mut self.random)?;
        let get = reqwest::Method::GET;
        let embed = self.send(self.person.request(get, &format!("/embed/games/{id}"), &[])).await?;
        assert!([200, 404].contains(&embed.status), "{}", embed.text);

        let body = json!({"game_id": id, "positions": [{"moves": [], "comment": "Look"}]});
        let post = |path| self.person.request(reqwest::Method::POST, path, &[]);
        let record = self.send(post("/api/v1/records/write").json(&body)).await?;
        if record.status != 200 {
            return accepted(&record);
        }
        let written = text(&record.text.parse::<Value>().unwrap()["record"]).to_owned();
        let opened = self.send(post("/api/v1/records").body(written)).await?;
        assert_ne!(opened.status, 422, "{}", opened.text);
        accepted(&opened)
    }

    /// Once the crowd has stopped, each copy must come to equal the API's answer.
    pub async fn check_copies(&mut self) {
        let deadline = tokio::time::Instant::now() + PATIENCE;
        for path in Vec::from_iter(self.copies.0.keys().cloned()) {
            while self.ask(json!({"type": "ping"})).await.is_some() {
                let Some(answer) = self.call("GET", &path, json!({})).await else { break };
                let (copy, answer) = (watched_items(&self.copies.0[&path]), watched_items(&answer));
                if copy == answer {
                    break;
                }
                assert!(
                    tokio::time::Instant::now() < deadline,
                    "{path}: {copy:?} is not {answer:?}"
                );
                tokio::time::sleep(ms(100)).await;
            }
        }
    }
}

/// A list's items in a fixed order, without the [`UNWATCHED`] fields.
fn watched_items(page: &Value) -> Vec<String> {
    let mut page = page.clone();
    strip(&mut page);
    let mut items: Vec<_> =
        page["items"].as_array().unwrap().iter().map(Value::to_string).collect();
    items.sort();
    items
}

fn strip(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, _| !UNWATCHED.contains(&name.as_str()));
            fields.values_mut().for_each(strip);
        }
        Value::Array(items) => items.iter_mut().for_each(strip),
        _ => {}
    }
}
