//! One end of a conversation through the broker.

use async_nats::{Message, StatusCode, Subject, Subscriber};
use bytes::Bytes;
use futures_util::StreamExt;
use serde::Serialize;

use crate::cluster::broker::{Broker, to_json_bytes};

/// A subject of its own, on which the answers to its messages come. Once the mailbox is dropped,
/// the broker tells whoever writes to that subject that nobody is there.
pub struct Mailbox {
    broker: Broker,
    subject: Subject,
    answers: Subscriber,
}

pub enum Answer {
    Message(Box<Message>),
    /// Nobody listens to the subject that was written to.
    NobodyThere,
}

impl Mailbox {
    pub async fn open(broker: &Broker) -> Mailbox {
        let subject = Subject::from(broker.client.new_inbox());
        let answers = broker.client.subscribe(subject.clone()).await;
        let answers = answers.expect("a plain subject, on a connection that is never given up");
        Mailbox { broker: broker.clone(), subject, answers }
    }

    /// Sends `message` as JSON, and asks for answers here. Returns whether it was sent. Without a
    /// connection the message is dropped, so that it cannot come late.
    pub async fn send(&self, to: Subject, message: &impl Serialize) -> bool {
        self.send_bytes(to, to_json_bytes(message)).await
    }

    /// Like [`Mailbox::send`], for a message that is JSON already.
    pub async fn send_bytes(&self, to: Subject, json: Bytes) -> bool {
        if !self.broker.is_connected() {
            return false;
        }
        self.broker.client.publish_with_reply(to, self.subject.clone(), json).await.is_ok()
    }

    /// Waits for the next answer, for as long as that takes.
    pub async fn next_answer(&mut self) -> Answer {
        match self.answers.next().await {
            Some(message) if message.status == Some(StatusCode::NO_RESPONDERS) => {
                Answer::NobodyThere
            }
            Some(message) => Answer::Message(Box::new(message)),
            None => std::future::pending().await,
        }
    }
}
