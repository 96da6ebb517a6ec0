//! The stored stock of fresh houses, and the stored head starts.

pub mod head_starts;
pub mod stock;
