//! What a client may do about puzzles and homework.

use super::*;

impl Client<'_> {
    pub async fn study(&mut self, deed: &str) -> Option<Value> {
        let world = self.world;
        let puzzle = world.puzzles.get()?.choose(&mut self.random)?;
        let (method, path, body) = match deed {
            "try a puzzle" => ("POST", format!("{}/moves", puzzle.path), self.first_move(puzzle)),
            "give a puzzle up" => ("POST", format!("{}/solution", puzzle.path), json!({})),
            "set homework" => {
                let first = &world.puzzles.get()?[0];
                let set = json!({"title": "Week", "task": {"puzzle_id": first.id}});
                let made = self.call("POST", "/homework", set).await?;
                world.homework.add(&format!("/homework/{}", text(&made["id"])));
                return Some(made);
            }
            "do homework" => {
                let path = world.homework.recent(&mut self.random)?;
                self.call("POST", &format!("{path}/pupils"), json!({"name": "Pupil"})).await?;
                let set = self.call("GET", &path, json!({})).await?;
                let task = &set["tasks"][0];
                let is_author = set["author"]["id"] == self.person.id;
                assert!(
                    is_author || task["exercise"]["answer"].is_null(),
                    "an answer leaked: {set}"
                );
                let first_move = self.first_move(&world.puzzles.get()?[0]);
                ("POST", format!("{path}/tasks/{}/moves", task["id"].as_u64()?), first_move)
            }
            "delete homework" => {
                let own = self.call("GET", "/homework", json!({})).await?;
                ("DELETE", format!("/homework/{}", own["items"][0]["id"].as_str()?), json!({}))
            }
            _ => return self.in_a_tournament(deed).await,
        };
        self.call(method, &path, body).await
    }

    /// The right one or a wrong one.
    fn first_move(&mut self, puzzle: &Known) -> Value {
        let wall = if self.random.random_bool(0.5) { &puzzle.line[0] } else { &puzzle.wrong };
        json!({"moves": [wall]})
    }
}
