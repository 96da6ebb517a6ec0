//! Keeping order: reports, moderators and their acts, members, and children's chat.

mod access;
mod acts;
mod children;
mod holding;
mod members;
mod reports;

use crate::support::*;

/// An account that the operator has made, and named a moderator.
pub async fn moderator(server: &Server, name: &str) -> Person {
    let printed = server.operate(&["add-moderator", name, "--create"]).await.unwrap();
    sign_in(server, name, printed.rsplit(' ').next().unwrap()).await
}

async fn sign_in(server: &Server, name: &str, password: &str) -> Person {
    server.stranger().sign("/sessions", json!({"name": name, "password": password})).await
}

impl Person {
    async fn try_act(&self, kind: &str, target_id: &str, mut more: Value) -> Answer {
        (more["kind"], more["target_id"]) = (json!(kind), json!(target_id));
        self.post("/moderation/acts", more).await
    }

    async fn act(&self, kind: &str, target_id: &str, more: Value) -> Value {
        self.try_act(kind, target_id, more).await.ok()["act"].take()
    }

    async fn undo(&self, act: &Value) -> Answer {
        self.post(&format!("/moderation/acts/{}/undo", text(&act["id"])), json!({})).await
    }

    async fn report(&self, subject: &str, id: &str, note: &str) -> Answer {
        self.post("/reports", json!({"subject": subject, "id": id, "note": note})).await
    }

    /// The items of one of the moderators' lists.
    async fn list(&self, path: &str) -> Vec<Value> {
        self.get(&format!("/moderation/{path}")).await.ok()["items"].as_array().unwrap().clone()
    }

    /// The log, oldest first, each entry like `Owl undo ban`.
    async fn log(&self) -> Vec<String> {
        let line = |act: &Value| {
            let who = act["moderator"]["name"].as_str().unwrap_or("operator");
            let undo = if act["is_undoing"] == true { "undo " } else { "" };
            format!("{who} {undo}{}", text(&act["kind"]))
        };
        self.list("acts").await.iter().rev().map(line).collect()
    }
}

fn chat(game: &Game, words: &str) -> Value {
    json!({"type": "chat", "game_id": game.id, "text": words})
}

/// Every route of the API, as its method and its path with `id` for each parameter.
async fn routes(reader: &Person, id: &str) -> Vec<(String, String)> {
    let mut routes = Vec::new();
    for (path, methods) in reader.get("/openapi.json").await.ok()["paths"].as_object().unwrap() {
        let parts = path.split('/').map(|part| if part.starts_with('{') { id } else { part });
        let path = parts.collect::<Vec<_>>().join("/");
        routes.extend(
            methods.as_object().unwrap().keys().map(|it| (it.to_uppercase(), path.clone())),
        );
    }
    routes
}
