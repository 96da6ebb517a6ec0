//! One of a worker's threads, which does one job at a time.
//!
//! While it is free, it is a member of the queue group, for one message only. So the broker gives a
//! job only to a thread that is free, and a frozen worker swallows one job for each thread at most.

use std::pin::pin;
use std::time::Duration;

use async_nats::{Subject, Subscriber};
use bytes::Bytes;
use futures_util::StreamExt;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::answers;
use super::answers::Answer;
use crate::base::pools::run_at_low_priority;
use crate::cluster::broker::{Broker, beats};
use crate::cluster::job_wire::{Heard, Kind, Line, QUEUE_GROUP, Reply};
use crate::features::engine::Wanted;

/// How long a worker that is stopping goes on with a job. Moves and first reviews take less.
const LAST_JOB: Duration = Duration::from_secs(1);

pub struct Thread {
    broker: Broker,
    kind: Kind,
    next_job: Subscriber,
}

impl Thread {
    /// Joins the queue group.
    pub async fn offer(broker: Broker, kind: Kind) -> Thread {
        Thread { next_job: join(&broker, kind).await, broker, kind }
    }

    pub async fn work(mut self, stopping: CancellationToken) {
        while let Some(message) = stopping.run_until_cancelled(self.next_job.next()).await {
            let mut answer = None;
            if let Some((core, request)) = message.and_then(|it| Some((it.reply?, it.payload))) {
                answer = self.answer(&core, &request, &stopping).await.map(|reply| (core, reply));
            }
            // The answer frees the core's turn, so the next job may follow at once.
            if !stopping.is_cancelled() {
                self.next_job = join(&self.broker, self.kind).await;
            }
            if let Some((core, reply)) = answer {
                self.send(core, &reply).await;
            }
        }
    }

    /// `None` if the core no longer wants one.
    async fn answer(
        &self,
        core: &Subject,
        request: &[u8],
        stopping: &CancellationToken,
    ) -> Option<Answer> {
        let request = match answers::read(request) {
            Ok(request) => request,
            Err(why) => return Some(Reply::Unable(why)),
        };
        let (wanted, timeout) = (Wanted::default(), request.timeout);
        let progress = wanted.0.clone();
        tracing::debug!(job = request.name, "starting a job");
        let mut search = pin!(run_at_low_priority(move || answers::find(&request, &progress)));
        let leaving = async {
            stopping.cancelled().await;
            sleep(LAST_JOB).await;
        };
        tokio::select! {
            found = &mut search => {
                return Some(found.unwrap_or_else(|_| Reply::Unable("the search failed".into())));
            }
            () = leaving => return Some(Reply::Leaving),
            () = self.while_wanted(core, timeout) => drop(wanted),
        }
        // The thread is not free until the search has noticed.
        let _ = search.await;
        tracing::debug!("dropped a job that is no longer wanted");
        None
    }

    /// Gives signs of life, until the core stops listening or answering.
    async fn while_wanted(&self, core: &Subject, timeout: Duration) {
        let (mut line, mut beats) = (Line::open(&self.broker).await, beats());
        let mut heard_at = Instant::now();
        loop {
            tokio::select! {
                _ = beats.tick() => {
                    line.say(core.clone(), &Answer::Working).await;
                }
                heard = line.hear() => match heard {
                    Heard::Message(_) => heard_at = Instant::now(),
                    Heard::Nobody => return,
                },
                () = sleep_until(heard_at + timeout) => return,
            }
        }
    }

    async fn send(&self, core: Subject, reply: &Answer) {
        let json = Bytes::from(serde_json::to_vec(reply).expect("plain data"));
        if json.len() <= self.broker.client.max_payload() {
            self.broker.send_bytes(core, json).await;
        } else {
            self.broker.send(core, &Answer::Unable("the answer is too large".into())).await;
        }
    }
}

async fn join(broker: &Broker, kind: Kind) -> Subscriber {
    let subject = broker.subject(&kind.subject());
    let joined = broker.client.queue_subscribe(subject, QUEUE_GROUP.to_owned()).await;
    let mut next_job = joined.expect("a plain subject, on a connection that is never given up");
    next_job.unsubscribe_after(1).await.expect("a connection that is never given up");
    next_job
}
