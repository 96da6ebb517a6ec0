//! What the engine is asked. Each job is plain data: it holds all that it needs, and touches
//! nothing else, so it can run on any machine. Its time starts when it runs, so waiting for a thread
//! costs no search time.

use std::time::Duration;

use catchme_engine::{self as engine, Level, Limits, Progress, Size};
use catchme_protocol::{Analysis, HouseSize, Report, Review, WallId};
use catchme_rules::{House, IllegalLine, Position};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cluster::job_wire::{named, nameless};
use crate::features::game_setup::HouseKind;

/// What one search may take for its table.
const MEMORY_BYTES: usize = 64 << 20;
/// Leaves the rest of a second for storage and the network.
const STUDY: Duration = Duration::from_millis(900);
const REPORT: Duration = Duration::from_secs(3);
/// After this long, a deal is the best so far.
const DEAL: Duration = Duration::from_secs(8);
/// The generator takes no limits. This is far more than it needs.
const GENERATING: Duration = Duration::from_secs(30);
/// A guard, and far more than any house of [`Review::PROVED_WALLS`] walls has needed.
const PROOF: Duration = Duration::from_secs(900);

/// The limits of a search on a pool's thread, which start now.
pub fn within(time: Duration) -> Limits {
    Limits { memory_bytes: MEMORY_BYTES, ..Limits::within(time) }
}

/// A job that a worker can do as well as the core.
pub trait Search: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What it is called on the broker.
    const NAME: &str;
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    /// How long it may search.
    fn time(&self) -> Duration;

    /// Once `progress` is cancelled it ends soon, with an answer that is of no use.
    fn run(&self, progress: &Progress) -> Result<Self::Answer, IllegalLine>;

    fn limits(&self, progress: &Progress) -> Limits {
        Limits { progress: progress.clone(), ..within(self.time()) }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ChooseMove {
    #[serde(with = "nameless")]
    pub house: House,
    pub moves: Vec<WallId>,
    pub level: u8,
    pub seed: u64,
    pub time: Duration,
}

impl Search for ChooseMove {
    const NAME: &str = "move";
    type Answer = Option<WallId>;

    fn time(&self) -> Duration {
        self.time
    }

    fn run(&self, progress: &Progress) -> Result<Option<WallId>, IllegalLine> {
        let (position, limits) =
            (Position::after(&self.house, &self.moves)?, self.limits(progress));
        let choose = |level| engine::choose(&self.house, &position, level, self.seed, &limits);
        Ok(Level::new(self.level).and_then(choose))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Generate {
    pub kind: HouseKind,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Generated {
    #[serde(with = "named")]
    pub plan: House,
    /// Its head start, if it is to have one.
    pub opening: Vec<WallId>,
}

impl Generate {
    pub fn size(&self) -> Size {
        match self.kind.size {
            HouseSize::Small => Size::Small,
            HouseSize::Medium => Size::Medium,
            HouseSize::Large => Size::Large,
        }
    }
}

impl Search for Generate {
    const NAME: &str = "house";
    type Answer = Generated;

    fn time(&self) -> Duration {
        GENERATING
    }

    fn run(&self, progress: &Progress) -> Result<Generated, IllegalLine> {
        let deal = Deal { house: engine::generate(self.size(), self.seed), seed: self.seed };
        let found = if self.kind.head_start { deal.run(progress)? } else { Some(Vec::new()) };
        if found.is_none() && !progress.is_cancelled() {
            return Generate { seed: self.seed.wrapping_add(1), ..*self }.run(progress);
        }
        Ok(Generated { plan: deal.house, opening: found.unwrap_or_default() })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Deal {
    #[serde(with = "nameless")]
    pub house: House,
    pub seed: u64,
}

impl Search for Deal {
    const NAME: &str = "deal";
    type Answer = Option<Vec<WallId>>;

    fn time(&self) -> Duration {
        DEAL
    }

    fn run(&self, progress: &Progress) -> Result<Self::Answer, IllegalLine> {
        Ok(engine::deal(&self.house, self.seed, &self.limits(progress)))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ReviewGame {
    #[serde(with = "nameless")]
    pub house: House,
    pub moves: Vec<WallId>,
    pub opening: usize,
}

impl ReviewGame {
    /// It is `proving` if [`ProveGame`] should go on from here.
    pub fn within(&self, limits: &Limits) -> Result<Review, IllegalLine> {
        let found = engine::lesson(&self.house, &self.moves, self.opening, limits)?;
        Ok(Review::from_engine(found, &self.house, self.opening))
    }
}

impl Search for ReviewGame {
    const NAME: &str = "review";
    type Answer = Review;

    fn time(&self) -> Duration {
        STUDY
    }

    fn run(&self, progress: &Progress) -> Result<Review, IllegalLine> {
        self.within(&self.limits(progress))
    }
}

#[derive(Serialize, Deserialize)]
pub struct ProveGame(pub ReviewGame);

impl Search for ProveGame {
    const NAME: &str = "proof";
    type Answer = Review;

    fn time(&self) -> Duration {
        PROOF
    }

    fn run(&self, progress: &Progress) -> Result<Review, IllegalLine> {
        self.0.within(&self.limits(progress))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Analyse {
    #[serde(with = "nameless")]
    pub house: House,
    pub moves: Vec<WallId>,
}

impl Search for Analyse {
    const NAME: &str = "analysis";
    type Answer = Analysis;

    fn time(&self) -> Duration {
        STUDY
    }

    fn run(&self, progress: &Progress) -> Result<Analysis, IllegalLine> {
        let position = Position::after(&self.house, &self.moves)?;
        Ok(engine::analyse(&self.house, &position, &self.limits(progress)).into())
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReportOn {
    #[serde(with = "nameless")]
    pub house: House,
}

impl Search for ReportOn {
    const NAME: &str = "report";
    type Answer = Report;

    fn time(&self) -> Duration {
        REPORT
    }

    fn run(&self, progress: &Progress) -> Result<Report, IllegalLine> {
        Ok(engine::report(&self.house, &self.limits(progress)).into())
    }
}
