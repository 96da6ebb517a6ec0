//! What the engine is asked. Each job is plain data: it holds all that it needs, and touches
//! nothing else. Its time starts when it runs, so waiting for a worker costs no search time.

use std::time::Duration;

use catchme_engine::{self as engine, Level, Limits, Progress, Size};
use catchme_protocol::{Analysis, HouseSize, Lesson, Report, WallId};
use catchme_rules::{House, IllegalLine, Position};

use super::HouseKind;
use crate::base::workers::Job;

/// What one search may take for its table.
const MEMORY_BYTES: usize = 64 << 20;
/// Leaves the rest of a second for storage and the network.
const STUDY: Duration = Duration::from_millis(900);
const REPORT: Duration = Duration::from_secs(3);
/// After this long, a deal is the best so far.
const DEAL: Duration = Duration::from_secs(8);
/// A guard, and far more than any house of [`Lesson::PROVED_WALLS`] walls has needed.
const PROOF: Duration = Duration::from_secs(900);

/// The limits of a search on a worker, which start now.
pub fn within(time: Duration) -> Limits {
    Limits { memory_bytes: MEMORY_BYTES, ..Limits::within(time) }
}

pub struct ChooseMove {
    pub house: House,
    pub position: Position,
    pub level: Level,
    pub seed: u64,
    pub time: Duration,
}

impl Job for ChooseMove {
    type Answer = Option<WallId>;

    fn run(self) -> Option<WallId> {
        engine::choose(&self.house, &self.position, self.level, self.seed, &within(self.time))
    }
}

pub struct Generate {
    pub kind: HouseKind,
    pub seed: u64,
}

impl Job for Generate {
    /// The house, and its head start if it is to have one.
    type Answer = (House, Vec<WallId>);

    fn run(self) -> Self::Answer {
        let size = match self.kind.size {
            HouseSize::Small => Size::Small,
            HouseSize::Medium => Size::Medium,
            HouseSize::Large => Size::Large,
        };
        let house = engine::generate(size, self.seed);
        if !self.kind.head_start {
            return (house, Vec::new());
        }
        match (Deal { house: house.clone(), seed: self.seed }).run() {
            Some(opening) => (house, opening),
            None => Generate { seed: self.seed.wrapping_add(1), ..self }.run(),
        }
    }
}

pub struct Deal {
    pub house: House,
    pub seed: u64,
}

impl Job for Deal {
    type Answer = Option<Vec<WallId>>;

    fn run(self) -> Self::Answer {
        engine::deal(&self.house, self.seed, &within(DEAL))
    }
}

#[derive(Clone)]
pub struct ReviewGame {
    pub house: House,
    pub moves: Vec<WallId>,
    pub opening: usize,
}

impl ReviewGame {
    /// It is `proving` if [`ProveGame`] should go on from here.
    fn within(self, limits: &Limits) -> Result<Lesson, IllegalLine> {
        let found = engine::lesson(&self.house, &self.moves, self.opening, limits)?;
        Ok(Lesson::from_engine(found, &self.house, self.opening))
    }
}

impl Job for ReviewGame {
    type Answer = Result<Lesson, IllegalLine>;

    fn run(self) -> Self::Answer {
        self.within(&within(STUDY))
    }
}

pub struct ProveGame {
    pub game: ReviewGame,
    /// By which a server that is stopping ends the search.
    pub progress: Progress,
}

impl Job for ProveGame {
    type Answer = Result<Lesson, IllegalLine>;

    fn run(self) -> Self::Answer {
        self.game.within(&Limits { progress: self.progress, ..within(PROOF) })
    }
}

pub struct Analyse {
    pub house: House,
    pub position: Position,
}

impl Job for Analyse {
    type Answer = Analysis;

    fn run(self) -> Analysis {
        engine::analyse(&self.house, &self.position, &within(STUDY)).into()
    }
}

pub struct ReportOn(pub House);

impl Job for ReportOn {
    type Answer = Report;

    fn run(self) -> Report {
        engine::report(&self.0, &within(REPORT)).into()
    }
}
