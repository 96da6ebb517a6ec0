//! The stored stock of fresh houses, and the stored head starts.

pub mod deals;
pub mod stock;
