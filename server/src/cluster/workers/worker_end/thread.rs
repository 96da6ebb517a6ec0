//! One of a worker's threads, which does one job at a time.
//!
//! While the thread is free, it is a member of the queue group, for one message only. So the broker
//! gives a job only to a free thread, and a frozen worker swallows one job for each thread at most.

use std::pin::pin;
use std::time::Duration;

use async_nats::{Message, Subject, Subscriber};
use futures_util::StreamExt;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::check_core_version;
use crate::base::pools::run_at_low_priority;
use crate::cluster::broker::{Broker, beats, to_json_bytes};
use crate::cluster::workers::mailbox::{Answer, Mailbox};
use crate::cluster::workers::wire::{JobReply, JobRequest, QUEUE_GROUP, jobs_subject};
use crate::features::engine::{CancelOnDrop, EncodedJob, JobKind};

/// How long a worker that is stopping goes on with a job. Moves and first reviews take less.
const TIME_FOR_LAST_JOB: Duration = Duration::from_secs(1);

pub struct WorkerThread {
    broker: Broker,
    kind: JobKind,
    next_job: Subscriber,
}

impl WorkerThread {
    /// Joins the queue group. The broker may give the thread a job from then on.
    pub async fn offer(broker: Broker, kind: JobKind) -> WorkerThread {
        let next_job = subscribe_for_one_job(&broker, kind).await;
        WorkerThread { broker, kind, next_job }
    }

    /// Does one job after another, until the worker is `stopping`.
    pub async fn work(mut self, stopping: CancellationToken) {
        while let Some(message) = stopping.run_until_cancelled(self.next_job.next()).await {
            let finished = match message {
                Some(Message { reply: Some(core), payload, .. }) => {
                    let reply = self.do_job(&core, &payload, &stopping).await;
                    reply.map(|reply| (core, reply))
                }
                _ => None,
            };
            // The reply frees the core's turn, and the next job may follow at once. So the thread
            // must be back in the queue group before it replies.
            if !stopping.is_cancelled() {
                self.next_job = subscribe_for_one_job(&self.broker, self.kind).await;
            }
            if let Some((core, reply)) = finished {
                self.send_reply(core, &reply).await;
            }
        }
    }

    /// Returns the job's last reply, or `None` if the core no longer wants one.
    async fn do_job(
        &self,
        core: &Subject,
        request: &[u8],
        stopping: &CancellationToken,
    ) -> Option<JobReply> {
        let request = match read_request(request) {
            Ok(request) => request,
            Err(why) => return Some(JobReply::Unable(why)),
        };
        tracing::debug!(job = request.name, "starting a job");
        let job = EncodedJob { name: request.name, json: request.job };
        let canceller = CancelOnDrop::default();
        let progress = canceller.progress();
        let mut search = pin!(run_at_low_priority(move || job.run(&progress)));
        let leaving = async {
            stopping.cancelled().await;
            sleep(TIME_FOR_LAST_JOB).await;
        };
        tokio::select! {
            outcome = &mut search => return Some(match outcome {
                Ok(Ok(answer)) => JobReply::Done(answer),
                Ok(Err(why)) => JobReply::Unable(why),
                Err(_) => JobReply::Unable("the search failed".into()),
            }),
            () = leaving => return Some(JobReply::Leaving),
            () = self.report_while_wanted(core, request.timeout) => drop(canceller),
        }
        // The thread is not free until the search has noticed that it is cancelled.
        let _ = search.await;
        tracing::debug!("dropped a job that is no longer wanted");
        None
    }

    /// Says `working` at every beat. Returns once the core has stopped listening, or has not
    /// answered for `timeout`.
    async fn report_while_wanted(&self, core: &Subject, timeout: Duration) {
        let mut mailbox = Mailbox::open(&self.broker).await;
        let mut beats = beats();
        let mut heard_at = Instant::now();
        loop {
            tokio::select! {
                _ = beats.tick() => {
                    mailbox.send(core.clone(), &JobReply::Working).await;
                }
                answer = mailbox.next_answer() => match answer {
                    Answer::Message(_) => heard_at = Instant::now(),
                    Answer::NobodyThere => return,
                },
                () = sleep_until(heard_at + timeout) => return,
            }
        }
    }

    async fn send_reply(&self, core: Subject, reply: &JobReply) {
        let json = to_json_bytes(reply);
        if json.len() <= self.broker.client.max_payload() {
            self.broker.send_bytes(core, json).await;
        } else {
            self.broker.send(core, &JobReply::Unable("the answer is too large".into())).await;
        }
    }
}

fn read_request(json: &[u8]) -> Result<JobRequest, String> {
    // A core that has just been upgraded may send a job before it has answered a hello.
    check_core_version(json)?;
    serde_json::from_slice(json).map_err(|error| error.to_string())
}

async fn subscribe_for_one_job(broker: &Broker, kind: JobKind) -> Subscriber {
    let subject = broker.subject(&jobs_subject(kind));
    let joined = broker.client.queue_subscribe(subject, QUEUE_GROUP.to_owned()).await;
    let mut next_job = joined.expect("a plain subject, on a connection that is never given up");
    next_job.unsubscribe_after(1).await.expect("a connection that is never given up");
    next_job
}
