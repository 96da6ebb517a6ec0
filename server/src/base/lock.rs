//! A lock that outlives a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A mutex without poisoning, so that a panic in one match cannot spread through shared state.
#[derive(Debug, Default)]
pub struct Lock<T>(Mutex<T>);

impl<T> Lock<T> {
    pub fn new(value: T) -> Self {
        Lock(Mutex::new(value))
    }

    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
