//! Giving one job to a worker, and waiting for its answer.

use std::time::Duration;

use catchme_rules::text::one_line;
use serde_json::value::RawValue;
use tokio::time::{sleep, timeout};

use crate::cluster::broker::{Broker, Version, to_json_bytes};
use crate::cluster::workers::mailbox::{Answer, Mailbox};
use crate::cluster::workers::wire::{JobReply, JobRequest, jobs_subject};
use crate::features::engine::{EncodedJob, JobKind, WorkerFailure};

/// A thread that the core counts as free may still be ending a job that was given up. So a job that
/// nobody takes is offered this many times.
const OFFERS: u32 = 5;
const PAUSE_BETWEEN_OFFERS: Duration = Duration::from_millis(20);

/// Returns the answer of whichever worker takes the job. A worker that says nothing for
/// `longest_silence` has lost the job. Dropping the future stops that worker.
pub async fn ask(
    broker: &Broker,
    kind: JobKind,
    job: EncodedJob,
    longest_silence: Duration,
) -> Result<Box<RawValue>, WorkerFailure> {
    if !broker.is_connected() {
        return Err(WorkerFailure::NotTaken);
    }
    let request = to_json_bytes(&JobRequest {
        version: Version::own(),
        timeout: longest_silence,
        name: job.name,
        job: job.json,
    });
    let subject = broker.subject(&jobs_subject(kind));
    let mut mailbox = Mailbox::open(broker).await;
    for _ in 0..OFFERS {
        // Sending fails without a connection, or if the job is larger than the broker allows.
        if !mailbox.send_bytes(subject.clone(), request.clone()).await {
            break;
        }
        match wait_for_answer(broker, &mut mailbox, longest_silence).await {
            Err(WorkerFailure::NotTaken) => sleep(PAUSE_BETWEEN_OFFERS).await,
            outcome => return outcome,
        }
    }
    Err(WorkerFailure::NotTaken)
}

async fn wait_for_answer(
    broker: &Broker,
    mailbox: &mut Mailbox,
    longest_silence: Duration,
) -> Result<Box<RawValue>, WorkerFailure> {
    loop {
        let message = match timeout(longest_silence, mailbox.next_answer()).await {
            Ok(Answer::Message(message)) => message,
            Ok(Answer::NobodyThere) => return Err(WorkerFailure::NotTaken),
            Err(_) => return Err(WorkerFailure::Lost),
        };
        match serde_json::from_slice(&message.payload).map_err(|_| WorkerFailure::Wrong)? {
            JobReply::Done(answer) => return Ok(answer),
            JobReply::Leaving => return Err(WorkerFailure::Lost),
            JobReply::Unable(why) => return Err(WorkerFailure::Unable(one_line(&why))),
            JobReply::Working => {
                // This tells the worker that the answer is still wanted.
                if let Some(worker) = message.reply {
                    broker.send(worker, &()).await;
                }
            }
        }
    }
}
