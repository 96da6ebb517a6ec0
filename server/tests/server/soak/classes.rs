//! What the crowd does to classes, all as one teacher and so in each other's way. Pupils count as players,
//! so strangers try to challenge, follow and ban them.

use super::*;

impl Client<'_> {
    pub async fn at_school(&mut self, deed: &str) -> Option<Value> {
        let world = self.world;
        let head = world.head_teacher.get()?;
        if deed == "make a class" {
            let new = json!({"name": "Class", "pupils": ["Ann", "Bob", "Ann"]});
            let made = self.call_as(head, "POST", "/classes", new).await?;
            world.classes.add(&format!("/classes/{}", text(&made["id"])));
            return Some(made);
        }
        let path = world.classes.recent(&mut self.random)?;
        let class = self.call_as(head, "GET", &path, json!({})).await?;
        assert_eq!(class["table"].as_array()?.len(), class["pupils"].as_array()?.len(), "{class}");
        let pupil = text(&class["pupils"].as_array()?.choose(&mut self.random)?["player"]["id"]);
        world.players.add(&pupil);
        let own = format!("{path}/pupils/{pupil}");
        let (method, path, body) = match deed {
            "add a pupil" => ("POST", format!("{path}/pupils"), json!({"pupils": ["Bob"]})),
            "rename a pupil" => ("PATCH", own, json!({"name": "Ann"})),
            "remove a pupil" => ("DELETE", own, json!({})),
            "give a pupil an account" => (
                "POST",
                format!("{own}/account"),
                json!({"name": &pupil[4..], "password": PASSWORD}),
            ),
            "sign a class out" => ("DELETE", format!("{path}/sessions"), json!({})),
            "delete a class" => ("DELETE", path, json!({})),
            "come to a lesson" => return self.come_to_lesson(&path, &pupil).await,
            "hold a class's round" => return self.hold_round(&class).await,
            _ => unreachable!("{deed}"),
        };
        self.call_as(head, method, &path, body).await
    }

    async fn come_to_lesson(&self, path: &str, pupil: &str) -> Option<Value> {
        let head = self.world.head_teacher.get()?;
        let class = self.call_as(head, "PATCH", path, json!({"open": true})).await?;
        let tap = json!({"class_code": class["code"], "pupil_id": pupil});
        let session = self.call("POST", "/sessions", tap).await?;
        assert_eq!(session["player"]["id"], pupil);
        let seen = self.call("GET", &format!("/players/{pupil}"), json!({})).await;
        assert!(seen.is_none_or(|seen| seen["kind"] != "pupil"), "a stranger sees {pupil}");
        Some(session)
    }

    /// Nobody comes to the boards, so the games wait until the teacher gives a result or deletes the class.
    async fn hold_round(&self, class: &Value) -> Option<Value> {
        let head = self.world.head_teacher.get()?;
        let terms = json!({
            "name": "Lesson", "system": "swiss", "clock": null, "house_id": "five-rooms", "class_id": class["id"]
        });
        let made = self.call_as(head, "POST", "/tournaments", terms).await?;
        let path = format!("/tournaments/{}", text(&made["id"]));
        let everybody = json!({"player_ids": column(&class["pupils"], "/player/id")});
        self.call_as(head, "POST", &format!("{path}/entrants"), everybody).await?;
        self.call_as(head, "POST", &format!("{path}/rounds"), json!({})).await?;
        let result = json!({"pairing": 1, "points": [2, 0]});
        self.call_as(head, "POST", &format!("{path}/corrections"), result).await?;
        self.call_as(head, "POST", &format!("{path}/end"), json!({})).await
    }
}
