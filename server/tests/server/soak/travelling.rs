//! What a client may do on the journey.

use super::*;
use crate::journey::game_request;

impl Client<'_> {
    pub async fn travel(&mut self, deed: &str) -> Option<Value> {
        match deed {
            "answer at a stop" => {
                let walls = [(0, 3), (1, 7), (1, 7), (1, 12), (1, 15)];
                let (step, wall) = *walls.choose(&mut self.random)?;
                let before = self.call("GET", "/journey/stops/two-ways", json!({})).await?;
                let answer = json!({"step": step, "moves": [wall]});
                let judged = self.call("POST", "/journey/stops/two-ways/answers", answer).await?;
                assert_eq!(judged["solved"], wall < 12, "{judged}");
                let stars = |visit: &Value| visit["stop"]["stars"].as_u64();
                let best = stars(&before).max(judged["visit"]["latest_try"]["stars"].as_u64());
                assert!(stars(&judged["visit"]) >= best, "stars were lost: {before} {judged}");
                Some(judged)
            }
            // The game is then played like any other, and its player cannot lose it on the board.
            "play at a stop" => {
                let path = "/journey/stops/first-lesson-sheriff";
                let visit = self.call("GET", path, json!({})).await?;
                let Some(id) = visit["game_id"].as_str() else {
                    return self.ask(game_request(&visit["stop"])).await;
                };
                self.call("GET", &format!("/me/journey/games/{id}"), json!({})).await
            }
            _ => unreachable!("{deed}"),
        }
    }
}
