//! The engine at work in the server: always on a thread of its own, behind a deadline, and in fair turns.

mod checks;
mod computer;
mod jobs;
mod pool;

pub use self::checks::Checked;
pub use self::computer::{Computer, computer_id};
pub use self::jobs::{
    Analyse, ChooseMove, Deal, Generate, Generated, ProveGame, ReportOn, ReviewGame, Search, within,
};
pub use self::pool::{SearchPool, SearchTurn, Wanted};
