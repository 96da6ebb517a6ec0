//! What every other folder needs: ids, limits, settings, refusals, pools of threads and metrics.

pub mod allowance;
pub mod changes;
pub mod client;
pub mod config;
pub mod disk;
pub mod error;
pub mod gaps;
pub mod guesses;
pub mod ids;
pub mod json;
pub mod limits;
pub mod listeners;
pub mod lock;
pub mod metrics;
pub mod names;
pub mod phrases;
pub mod pools;
pub mod rates;
pub mod time;
