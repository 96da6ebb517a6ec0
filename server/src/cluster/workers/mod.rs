//! The workers as the core sees them: who is there, and how one is asked.

mod asking;
mod roll;

use std::sync::Arc;
use std::time::Duration;

pub use self::asking::Failure;
use self::roll::Roll;
use crate::base::config::Config;
use crate::base::lock::Lock;
use crate::base::metrics::Metrics;
use crate::base::pools::Pool;
use crate::cluster::broker::Broker;
use crate::cluster::job_wire::Kind;

pub struct Workers {
    /// Without one, there are never any workers.
    broker: Option<Broker>,
    /// For how long a worker may be silent.
    timeout: Duration,
    metrics: Arc<Metrics>,
    roll: Lock<Roll>,
}

impl Workers {
    pub fn new(broker: Option<Broker>, config: &Config, metrics: Arc<Metrics>) -> Workers {
        let timeout = config.nats.as_ref().map(|nats| nats.timeout).unwrap_or_default();
        Workers { broker, timeout, metrics, roll: Lock::default() }
    }

    pub fn len(&self) -> usize {
        self.roll.lock().len()
    }

    /// How many of the computer's moves they can search at once.
    pub fn threads(&self) -> usize {
        self.roll.lock().threads(Kind::Moves)
    }

    /// From now on, `pool` borrows the threads that workers have for that kind of job.
    pub fn lend_to(&self, kind: Kind, pool: Pool) {
        self.roll.lock().pools.push((kind, pool));
    }
}
