//! A class, with its teacher and its pupils signed in.

use super::*;

pub struct Classroom {
    pub id: String,
    pub teacher: Person,
    pub pupils: Vec<Person>,
    pub cards: Vec<String>,
}

impl Classroom {
    /// The class "4B" of a new account called "Teacher".
    pub async fn with(server: &Server, names: &[&str]) -> Classroom {
        Classroom::of(server, server.account("Teacher").await, names).await
    }

    pub async fn of(server: &Server, teacher: Person, names: &[&str]) -> Classroom {
        let made = teacher.post("/classes", json!({"name": "4B", "pupils": names})).await.ok();
        let cards: Vec<String> =
            made["pupils"].as_array().unwrap().iter().map(|pupil| text(&pupil["card"])).collect();
        let mut pupils = Vec::new();
        for card in &cards {
            pupils.push(server.stranger().sign("/sessions", json!({"card": card})).await);
        }
        Classroom { id: text(&made["id"]), teacher, pupils, cards }
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/classes/{}{rest}", self.id)
    }

    /// A request of the teacher's.
    pub async fn call(&self, method: &str, rest: &str, body: Value) -> Answer {
        self.teacher.call(method, &self.path(rest), body).await
    }

    pub async fn look(&self) -> Value {
        self.teacher.get(&self.path("")).await.ok()
    }

    /// Opens the class for a lesson, and returns its code.
    pub async fn open(&self) -> String {
        text(&self.call("PATCH", "", json!({"open": true})).await.ok()["code"])
    }

    pub async fn share_with(&self, colleague: &Person) {
        let invitation = self.call("POST", "/invitations", json!({})).await.ok();
        colleague.post("/class-invitations", invitation).await.ok();
    }
}
