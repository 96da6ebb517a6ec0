//! A worker process: it greets the core, offers its threads, and says goodbye when it stops.

mod thread;

use std::collections::BTreeMap;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use self::thread::WorkerThread;
use super::mailbox::{Answer, Mailbox};
use super::wire::{HELLO_SUBJECT, Hello, Introduction, kind_name};
use crate::cluster::broker::{BEAT, Broker, Version, beats};
use crate::features::engine::JobKind;

/// How long each of the first hellos waits for an answer.
const WAIT_FOR_CORE: Duration = Duration::from_secs(2);
/// Stopping has two steps, and must take less than five seconds.
const STEP_OF_SHUTDOWN: Duration = Duration::from_secs(2);

/// Takes jobs until `shutdown` completes. It fails with a sentence if it meets a core whose version
/// it cannot work with. `ready` is called once the broker would give this worker jobs, whether or
/// not a core is there yet.
///
/// Like the core, a worker has `threads` for each kind of job, so that no kind waits for another.
/// Proofs run for minutes, and get a quarter as many.
pub async fn run_worker(
    broker: Broker,
    threads: u16,
    ready: impl FnOnce(),
    shutdown: impl Future<Output = ()>,
) -> Result<(), String> {
    let stopping = CancellationToken::new();
    let mut running = JoinSet::new();
    let mut hello = Hello { version: Version::own(), id: rand::random(), threads: BTreeMap::new() };
    let working = async {
        while !broker.is_connected() {
            sleep(BEAT).await;
        }
        // The first hello offers no threads, so that no job comes from a core of another version.
        greet_once(&broker, &hello).await?;
        for kind in JobKind::ALL {
            let count = if kind == JobKind::Proofs { threads.div_ceil(4) } else { threads };
            for _ in 0..count {
                let thread = WorkerThread::offer(broker.clone(), kind).await;
                running.spawn(thread.work(stopping.clone()));
            }
            hello.threads.insert(kind_name(kind).to_owned(), count);
        }
        greet_once(&broker, &hello).await?;
        ready();
        keep_greeting(&broker, &hello).await
    };
    let outcome = tokio::select! {
        refusal = working => refusal,
        () = shutdown => Ok(()),
    };
    if outcome.is_ok() && !hello.threads.is_empty() {
        // A hello without threads is a goodbye.
        hello.threads.clear();
        broker.send(broker.subject(HELLO_SUBJECT), &hello).await;
    }
    stopping.cancel();
    let _ = timeout(STEP_OF_SHUTDOWN, running.join_all()).await;
    let _ = timeout(STEP_OF_SHUTDOWN, broker.client.flush()).await;
    outcome
}

/// Says hello, and waits for the answer. Only a core of another version is an error.
async fn greet_once(broker: &Broker, hello: &Hello) -> Result<(), String> {
    let mut mailbox = Mailbox::open(broker).await;
    mailbox.send(broker.subject(HELLO_SUBJECT), hello).await;
    match timeout(WAIT_FOR_CORE, mailbox.next_answer()).await {
        Ok(Answer::Message(answer)) => check_core_version(&answer.payload),
        Ok(Answer::NobodyThere) | Err(_) => Ok(()),
    }
}

/// Says hello at every beat. It ends only when a core of another version answers.
async fn keep_greeting(broker: &Broker, hello: &Hello) -> Result<(), String> {
    let mut mailbox = Mailbox::open(broker).await;
    let mut beats = beats();
    loop {
        tokio::select! {
            _ = beats.tick() => {
                mailbox.send(broker.subject(HELLO_SUBJECT), hello).await;
            }
            answer = mailbox.next_answer() => {
                if let Answer::Message(answer) = answer {
                    check_core_version(&answer.payload)?;
                }
            }
        }
    }
}

/// Refuses a message that says that it is from a core of another version.
fn check_core_version(json: &[u8]) -> Result<(), String> {
    match serde_json::from_slice(json) {
        Ok(Introduction { version }) => Version::own().check("worker", &version),
        Err(_) => Ok(()),
    }
}
