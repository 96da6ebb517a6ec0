//! The test's own connection to the broker, with which it listens in, or plays a worker or a core.

use async_nats::{Client, Subject, Subscriber};
use futures_util::StreamExt;
use tokio_util::task::AbortOnDropHandle;

use super::*;

#[derive(Clone)]
pub struct Tap(Client);

pub struct Listener(Subscriber);

pub struct Letter {
    pub subject: String,
    pub body: Value,
    reply: Option<Subject>,
}

impl Tap {
    pub async fn new(broker: &Broker) -> Tap {
        Tap(async_nats::connect(broker.url()).await.unwrap())
    }

    /// Returns once the broker knows of it.
    pub async fn listen(&self, name: &str) -> Listener {
        let subscriber = self.0.subscribe(subject(name)).await.unwrap();
        self.0.request(subject("nobody"), "".into()).await.unwrap_err();
        Listener(subscriber)
    }

    pub async fn ask(&self, name: &str, body: Value) -> Value {
        let answer = self.0.request(subject(name), body.to_string().into()).await.unwrap();
        serde_json::from_slice(&answer.payload).unwrap()
    }

    pub async fn answer(&self, letter: &Letter, body: Value) {
        self.0.publish(letter.reply.clone().unwrap(), body.to_string().into()).await.unwrap();
    }

    pub async fn tell(&self, name: &str, body: Value) {
        self.0.publish(subject(name), body.to_string().into()).await.unwrap();
    }

    /// All that has crossed the broker since `everything` began to listen to `>`.
    pub async fn so_far(&self, everything: &mut Listener) -> Vec<Letter> {
        self.tell("mark", json!(null)).await;
        let mut letters = Vec::new();
        loop {
            match everything.next().await {
                letter if letter.subject.ends_with(".mark") => return letters,
                letter => letters.push(letter),
            }
        }
    }

    /// Poses as a worker with a thread for each kind of job, until the handle is dropped.
    pub async fn pose(&self, server: &Server) -> (Listener, AbortOnDropHandle<()>) {
        let jobs = self.listen("workers.jobs.*").await;
        let (client, hello) = (self.0.clone(), hello(self.own_version().await).to_string());
        let greeting = tokio::spawn(async move {
            loop {
                client.publish(subject("workers.hello"), hello.clone().into()).await.unwrap();
                tokio::time::sleep(ms(50)).await;
            }
        });
        reaches(server, "workers", 1).await;
        (jobs, AbortOnDropHandle::new(greeting))
    }

    pub async fn is_heard(&self, name: &str) -> bool {
        self.0.request(subject(name), "".into()).await.is_ok()
    }

    /// As the core gives it, once that is listening.
    pub async fn own_version(&self) -> Value {
        eventually(async || self.is_heard("workers.hello").await).await;
        self.ask("workers.hello", json!({})).await["version"].take()
    }
}

impl Listener {
    pub async fn next(&mut self) -> Letter {
        let message = tokio::time::timeout(PATIENCE, self.0.next()).await.unwrap().unwrap();
        Letter {
            subject: message.subject.to_string(),
            body: serde_json::from_slice(&message.payload).unwrap_or_default(),
            reply: message.reply,
        }
    }
}

pub fn hello(version: Value) -> Value {
    let threads = json!({"moves": 1, "studies": 1, "proofs": 1, "houses": 1});
    json!({"version": version, "id": 1, "threads": threads})
}

fn subject(name: &str) -> String {
    format!("catchme.main.{name}")
}
