//! What a client may do about puzzles and homework.

use super::*;

impl Client<'_> {
    pub async fn study(&mut self, deed: &str) -> Option<Value> {
        let world = self.world;
        let puzzle = world.puzzles.get()?.choose(&mut self.random)?;
        let (method, path, body) = match deed {
            "try a puzzle" if self.random.random_bool(0.3) => return self.run_a_little().await,
            "try a puzzle" => {
                let offset = self.random.random_range(-12..=14) * 60;
                let path = format!("{}/moves?utc_offset={offset}", puzzle.path);
                ("POST", path, self.first_move(puzzle))
            }
            "give a puzzle up" if self.random.random_bool(0.6) => {
                return self.learn_from_mistakes().await;
            }
            "give a puzzle up" => ("POST", format!("{}/solution", puzzle.path), json!({})),
            "set homework" if self.random.random_bool(0.5) => return self.teach_a_class().await,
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
                assert!(is_author || set["class_id"].is_null(), "a class's set leaked: {set}");
                let first_move = self.first_move(&world.puzzles.get()?[0]);
                ("POST", format!("{path}/tasks/{}/moves", task["id"].as_u64()?), first_move)
            }
            "delete homework" => {
                let own = self.call("GET", "/homework", json!({})).await?;
                ("DELETE", format!("/homework/{}", own["items"][0]["id"].as_str()?), json!({}))
            }
            _ => return self.use_studies(deed).await,
        };
        self.call(method, &path, body).await
    }

    /// Reads the client's own figures, which sets their counting going, and gives a missed win up.
    async fn learn_from_mistakes(&mut self) -> Option<Value> {
        let insights = self.call("GET", "/me/insights", json!({})).await?;
        for role in ["gangster", "sheriff"] {
            let rate = &insights["roles"][role];
            let by_cause = insights["faults"].as_array()?.iter();
            let mistakes: u64 = by_cause.filter_map(|fault| fault["mistakes"][role].as_u64()).sum();
            assert_eq!(rate["mistakes"], mistakes, "a mistake has no cause: {insights}");
            assert!(mistakes <= rate["chances"].as_u64()?, "a mistake counts twice: {insights}");
        }
        let next = self.call("GET", "/me/missed-wins/next", json!({})).await?;
        let puzzle = &next["missed_win"]["puzzle"];
        let path = format!("/me/missed-wins/{}/solution", puzzle["id"].as_str()?);
        let shown = self.call("POST", &path, json!({})).await?;
        assert_eq!(shown["position"]["result"]["winner"], puzzle["role"], "no win: {shown}");
        assert_eq!(shown["missed_win"]["state"], "failed", "a try was lost: {shown}");
        Some(shown)
    }

    /// Starts a three-minute run or goes on with one, and sends one move twice.
    async fn run_a_little(&mut self) -> Option<Value> {
        let run = self.call("POST", "/puzzles/run", json!({})).await?;
        let wall = run["puzzle"]["position"]["legal"].as_array()?.choose(&mut self.random)?;
        let request = json!({"puzzle_id": run["puzzle"]["id"], "moves": [wall]});
        let first = self.call("POST", "/puzzles/run/moves", request.clone()).await?;
        let again = self.call("POST", "/puzzles/run/moves", request).await?;
        assert_eq!(first["run"]["score"], again["run"]["score"], "a repeated move has scored");
        if self.random.random_bool(0.3) {
            self.call("POST", "/puzzles/run/stop", json!({})).await?;
        }
        Some(again)
    }

    /// Sets homework for the client's class, and has one of its pupils do it on a new device.
    async fn teach_a_class(&mut self) -> Option<Value> {
        let puzzle = &self.world.puzzles.get()?[0];
        let own = self.call("GET", "/classes", json!({})).await?;
        let class = match own["items"].get(0) {
            Some(class) => class.clone(),
            None => {
                let new = json!({"name": "Class", "pupils": ["Ann", "Bob"]});
                self.call("POST", "/classes", new).await?
            }
        };
        let class_id = text(&class["id"]);
        let new = json!({"title": "Week", "class_id": class_id, "task": {"puzzle_id": puzzle.id}});
        let set = self.call("POST", "/homework", new).await?;
        let path = format!("/homework/{}", text(&set["id"]));
        self.world.homework.add(&path);

        let row = self.random.random_range(0..2);
        let whose = json!({"player_id": set["pupils"][row]["player"]["id"]});
        let class = self.call("POST", &format!("/classes/{class_id}/cards"), whose).await?;
        let card = json!({"card": class["pupils"][row]["card"]});
        let mut device = self.person.clone();
        device.token = None;
        let session = self.call_as(&device, "POST", "/sessions", card).await?;
        let pupil = device.with_token(&text(&session["token"]));
        let task = format!("{path}/tasks/{}", set["tasks"][0]["id"]);
        self.call_as(&pupil, "POST", &format!("{task}/solution"), json!({})).await?;

        let rows = self.call("GET", &path, json!({})).await?["pupils"].take();
        assert_eq!(rows[row]["work"][0]["state"], "shown", "work was lost: {rows}");
        assert_eq!(rows[1 - row]["work"], json!([]), "work went astray: {rows}");
        Some(set)
    }

    /// The right one or a wrong one.
    fn first_move(&mut self, puzzle: &Known) -> Value {
        let wall = if self.random.random_bool(0.5) { &puzzle.line[0] } else { &puzzle.wrong };
        json!({"moves": [wall]})
    }
}
