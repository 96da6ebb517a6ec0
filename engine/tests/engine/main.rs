//! The engine, through its public interface.

mod answers;
mod classic;
mod deals;
mod houses;
mod lessons;
mod levels;
mod limits;
mod naive;
mod puzzles;
mod reviews;
mod solver;
mod support;
