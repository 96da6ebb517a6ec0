//! One end of a conversation through the broker.

use async_nats::{Message, StatusCode, Subject, Subscriber};
use bytes::Bytes;
use futures_util::StreamExt;
use serde::Serialize;

use crate::cluster::broker::Broker;

/// A subject of its own, on which answers come. Once it is dropped, the broker tells whoever
/// writes to it that nobody is there.
pub struct Line {
    broker: Broker,
    inbox: Subject,
    answers: Subscriber,
}

pub enum Heard {
    Message(Box<Message>),
    /// Nobody listens to the subject that was written to.
    Nobody,
}

impl Line {
    pub async fn open(broker: &Broker) -> Line {
        let inbox = Subject::from(broker.client.new_inbox());
        let answers = broker.client.subscribe(inbox.clone()).await;
        let answers = answers.expect("a plain subject, on a connection that is never given up");
        Line { broker: broker.clone(), inbox, answers }
    }

    /// False if it was not sent. Without a connection it is dropped, so that it cannot come late.
    pub async fn say(&self, subject: Subject, message: &impl Serialize) -> bool {
        self.say_bytes(subject, serde_json::to_vec(message).expect("plain data").into()).await
    }

    /// Like [`Line::say`], for what is JSON already.
    pub async fn say_bytes(&self, subject: Subject, json: Bytes) -> bool {
        self.broker.is_connected()
            && self
                .broker
                .client
                .publish_with_reply(subject, self.inbox.clone(), json)
                .await
                .is_ok()
    }

    pub async fn hear(&mut self) -> Heard {
        match self.answers.next().await {
            Some(message) if message.status == Some(StatusCode::NO_RESPONDERS) => Heard::Nobody,
            Some(message) => Heard::Message(Box::new(message)),
            None => std::future::pending().await,
        }
    }
}
