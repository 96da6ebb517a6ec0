//! Giving one job to a worker, and waiting for its answer.

use std::time::Duration;

use bytes::Bytes;
use catchme_rules::text::one_line;
use tokio::time::{sleep, timeout};

use super::Workers;
use crate::cluster::broker::{Broker, Version};
use crate::cluster::job_wire::{Heard, Kind, Line, Reply, Request};
use crate::features::engine::Checked;

/// A thread that the core counts as free may still be ending a job that was given up. So a job that
/// nobody takes is offered this many times, with a pause between.
const OFFERS: u32 = 5;
const PAUSE: Duration = Duration::from_millis(20);

/// Why a job must be done elsewhere.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("no worker took it")]
    NotTaken,
    #[error("its worker left, fell silent or took too long")]
    Lost,
    #[error("a worker cannot do it: {0:.200}")]
    Unable(String),
    #[error("a worker's answer was wrong")]
    Wrong,
}

impl Workers {
    /// Any one worker's answer, once it has been checked. Dropping the future stops that worker.
    pub async fn ask<S: Checked>(
        &self,
        kind: Kind,
        job: &S,
        longest: Duration,
    ) -> Result<S::Answer, Failure> {
        let broker = self.broker.as_ref().ok_or(Failure::NotTaken)?;
        let answer = timeout(longest, self.offer(broker, kind, job)).await;
        let answer = answer.unwrap_or(Err(Failure::Lost));
        match &answer {
            Ok(_) => _ = self.metrics.worker_jobs.inc(),
            Err(why @ Failure::NotTaken) => tracing::debug!(job = S::NAME, %why, "keeping a job"),
            Err(why) => {
                tracing::warn!(job = S::NAME, %why, "doing a job again");
                self.metrics.worker_jobs_redone.inc();
                self.metrics.worker_bad_answers.inc_by(matches!(why, Failure::Wrong).into());
            }
        }
        answer
    }

    async fn offer<S: Checked>(
        &self,
        broker: &Broker,
        kind: Kind,
        job: &S,
    ) -> Result<S::Answer, Failure> {
        let (version, name) = (Version::own(), S::NAME.to_owned());
        let request = Request { version, timeout: self.timeout, name, job };
        let request = Bytes::from(serde_json::to_vec(&request).expect("plain data"));
        if !broker.is_connected() {
            return Err(Failure::NotTaken);
        }
        let mut line = Line::open(broker).await;
        for _ in 0..OFFERS {
            // It fails also if the job is larger than the broker allows.
            if !line.say_bytes(broker.subject(&kind.subject()), request.clone()).await {
                break;
            }
            match self.follow(broker, &mut line, job).await {
                Err(Failure::NotTaken) => sleep(PAUSE).await,
                settled => return settled,
            }
        }
        Err(Failure::NotTaken)
    }

    async fn follow<S: Checked>(
        &self,
        broker: &Broker,
        line: &mut Line,
        job: &S,
    ) -> Result<S::Answer, Failure> {
        loop {
            let heard = timeout(self.timeout, line.hear()).await.map_err(|_| Failure::Lost)?;
            let Heard::Message(message) = heard else { return Err(Failure::NotTaken) };
            match serde_json::from_slice(&message.payload).map_err(|_| Failure::Wrong)? {
                Reply::Done(answer) => return job.accept(answer).ok_or(Failure::Wrong),
                Reply::Leaving => return Err(Failure::Lost),
                Reply::Unable(why) => return Err(Failure::Unable(one_line(&why))),
                Reply::Working => {
                    if let Some(worker) = message.reply {
                        broker.send(worker, &()).await;
                    }
                }
            }
        }
    }
}
