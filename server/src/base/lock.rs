//! The lock for state that tasks and threads share.

/// This mutex is not poisoned by a panic, so a panic in one match cannot spread to the others through
/// shared state. Never hold it across an `await`: where that is needed, use tokio's `Mutex`.
pub type Lock<T> = parking_lot::Mutex<T>;
