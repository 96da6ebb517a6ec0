//! What a client may do with studies, and the check that no save was lost.

use super::*;

impl Client<'_> {
    pub async fn use_studies(&mut self, deed: &str) -> Option<Value> {
        let world = self.world;
        match deed {
            "save a study" => {
                let house = world.houses.recent(&mut self.random);
                let house = house.filter(|_| self.random.random_bool(0.5));
                let house_id = house.as_deref().unwrap_or("five-rooms");
                let positions = json!([{"moves": [], "marks": [{"at": "outside"}]}]);
                let new = json!({"title": "Study", "house_id": house_id, "positions": positions});
                self.save_study("POST", "/studies", new).await
            }
            "copy a study" => {
                let path = format!("/studies/{}", world.studies.recent(&mut self.random)?);
                let original = self.call("GET", &path, json!({})).await?;
                self.save_study("POST", "/studies", original).await
            }
            "change a study" => {
                let path = format!("/studies/{}", self.own_study().await?);
                let study = self.call("GET", &path, json!({})).await?;
                // Two tabs each add a line to the same version.
                let changes = [(); 2].map(|()| {
                    let mut change = study.clone();
                    let comment =
                        format!("{}{:x}\n", comment_of(&study), self.random.random::<u32>());
                    change["positions"][0]["comment"] = json!(comment);
                    change
                });
                let saved = join_all(changes.map(|it| self.save_study("PUT", &path, it))).await;
                assert!(saved.contains(&None), "two changes to one version were taken: {saved:?}");
                saved.into_iter().flatten().next()
            }
            "delete a study" => {
                let id = self.own_study().await?;
                // A kill may cut the answer off, so the study is given up before it is deleted.
                world.given_up_studies.add(&id);
                self.call("DELETE", &format!("/studies/{id}"), json!({})).await
            }
            _ => self.in_a_tournament(deed).await,
        }
    }

    async fn own_study(&mut self) -> Option<String> {
        let own = self.call("GET", "/me/studies", json!({})).await?;
        ids(&own["items"]).choose(&mut self.random).cloned()
    }

    async fn save_study(&self, method: &str, path: &str, body: Value) -> Option<Value> {
        let study = self.call(method, path, body).await?;
        self.world.studies.add(&text(&study["id"]));
        self.world.saves.borrow_mut().push(study.clone());
        Some(study)
    }
}

fn comment_of(study: &Value) -> &str {
    study["positions"][0]["comment"].as_str().unwrap_or_default()
}

/// A change only adds to a comment, so each acknowledged save must be the start of what is stored.
pub async fn no_save_is_lost(server: &Server, world: &World) {
    let moderator = world.moderator.get().unwrap();
    for saved in world.saves.take() {
        let id = text(&saved["id"]);
        let Some(stored) = accepted(&moderator.get(&format!("/studies/{id}")).await) else {
            let author = text(&saved["author"]["id"]);
            let has_left = format!("SELECT kind = 'deleted' FROM players WHERE id = '{author}'");
            // The account that a guest has moved to may have been deleted since.
            let may_be_gone = world.given_up_studies.has(&id)
                || world.moved_guests.has(&author)
                || server.count(&has_left).await == 1;
            assert!(may_be_gone, "a study was lost: {saved}");
            continue;
        };
        assert!(
            stored["version"].as_u64() >= saved["version"].as_u64()
                && comment_of(&stored).starts_with(comment_of(&saved)),
            "{saved} is not in {stored}"
        );
    }
}
