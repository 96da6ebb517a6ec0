//! A worker: a process that lends its threads to the core, and keeps nothing between jobs.

mod answers;
mod thread;

use std::collections::BTreeMap;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use self::thread::Thread;
use crate::cluster::broker::{BEAT, Broker, Version, beats};
use crate::cluster::job_wire::{HELLO, Heard, Hello, Introduction, Kind, Line};

/// How long the first hellos wait for a core that may be there.
const GREETING: Duration = Duration::from_secs(2);
/// Stopping has two steps, and must take less than five seconds.
const STEP_OF_SHUTDOWN: Duration = Duration::from_secs(2);

/// Takes jobs until `shutdown` completes, or refuses in a sentence a core that it cannot work with.
/// `ready` is called once the broker would give it jobs, whether or not a core is there yet.
///
/// Like the core, it has `threads` for each kind of job, so that no kind waits for another. Proofs
/// run for minutes, and get a quarter as many.
pub async fn work(
    broker: Broker,
    threads: u16,
    ready: impl FnOnce(),
    shutdown: impl Future<Output = ()>,
) -> Result<(), String> {
    let (stopping, mut running) = (CancellationToken::new(), JoinSet::new());
    let mut hello = Hello { version: Version::own(), id: rand::random(), threads: BTreeMap::new() };
    let working = async {
        while !broker.is_connected() {
            sleep(BEAT).await;
        }
        greet(&broker, &hello).await?;
        for kind in Kind::ALL {
            let count = if matches!(kind, Kind::Proofs) { threads.div_ceil(4) } else { threads };
            for _ in 0..count {
                running.spawn(Thread::offer(broker.clone(), kind).await.work(stopping.clone()));
            }
            hello.threads.insert(kind.name().to_owned(), count);
        }
        greet(&broker, &hello).await?;
        ready();
        keep_greeting(&broker, &hello).await
    };
    let ended = tokio::select! {
        refused = working => refused,
        () = shutdown => Ok(()),
    };
    if !std::mem::take(&mut hello.threads).is_empty() && ended.is_ok() {
        broker.send(broker.subject(HELLO), &hello).await;
    }
    stopping.cancel();
    let _ = timeout(STEP_OF_SHUTDOWN, running.join_all()).await;
    let _ = timeout(STEP_OF_SHUTDOWN, broker.client.flush()).await;
    ended
}

/// Says hello once, and waits for the answer.
async fn greet(broker: &Broker, hello: &Hello) -> Result<(), String> {
    let mut line = Line::open(broker).await;
    line.say(broker.subject(HELLO), hello).await;
    timeout(GREETING, line.hear()).await.map_or(Ok(()), check_core)
}

/// Ends only when a core of another version answers.
async fn keep_greeting(broker: &Broker, hello: &Hello) -> Result<(), String> {
    let (mut line, mut beats) = (Line::open(broker).await, beats());
    loop {
        tokio::select! {
            _ = beats.tick() => {
                line.say(broker.subject(HELLO), hello).await;
            }
            heard = line.hear() => check_core(heard)?,
        }
    }
}

fn check_core(heard: Heard) -> Result<(), String> {
    match heard {
        Heard::Message(answer) => check_version(&answer.payload),
        Heard::Nobody => Ok(()),
    }
}

/// Refuses a message that says it is from a core of another version.
fn check_version(json: &[u8]) -> Result<(), String> {
    let core = serde_json::from_slice(json);
    core.map_or(Ok(()), |Introduction { version }| Version::own().check("worker", &version))
}
