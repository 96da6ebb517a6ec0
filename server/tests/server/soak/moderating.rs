//! What a client may do about abuse: report it, or act on it with the moderator's token.

use super::*;

impl Client<'_> {
    pub async fn moderate(&mut self, deed: &str) -> Option<Value> {
        let (world, random) = (self.world, &mut self.random);
        let (kind, target) = match deed {
            "report" => {
                let report = json!({"subject": "player", "id": world.players.recent(random)?});
                return self.call("POST", "/reports", report).await;
            }
            "report a study" => {
                let report = json!({"subject": "study", "id": world.studies.recent(random)?});
                return self.call("POST", "/reports", report).await;
            }
            "undo an act" => {
                let path = format!("/moderation/acts/{}/undo", world.acts.recent(random)?);
                return self.call_as(world.moderator.get()?, "POST", &path, json!({})).await;
            }
            "close a report" => {
                let open = self
                    .call_as(world.moderator.get()?, "GET", "/moderation/reports", json!({}))
                    .await?;
                ("close_report", text(&open["items"].as_array()?.first()?["id"]))
            }
            "hide a message" => ("hide_message", world.lines_said.recent(random)?),
            "hide a study" => ("hide_study", world.studies.recent(random)?),
            "rename somebody" => ("rename", world.players.recent(random)?),
            "silence somebody" => ("silence", world.players.recent(random)?),
            "ban somebody" => ("ban", world.players.recent(random)?),
            _ => return self.study(deed).await,
        };
        let request = json!({"kind": kind, "target_id": target, "minutes": 5});
        let done =
            self.call_as(world.moderator.get()?, "POST", "/moderation/acts", request).await?;
        world.acts.add(done["act"]["id"].as_str()?);
        Some(done)
    }
}
