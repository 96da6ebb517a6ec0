//! What the engine is asked. Each job is plain data: it holds all that it needs, and touches
//! nothing else, so it can run on any machine. Its time starts when it runs, so waiting for a
//! thread costs no search time.
//!
//! Jobs and answers travel to workers as JSON. A change to their fields or their `NAME`s that an
//! older process would get wrong must raise `WIRE` in `cluster/broker/version.rs`.

use std::time::Duration;

use catchme_engine::{self as engine, Level, Limits, Progress, Size};
use catchme_protocol::{Analysis, HouseSize, Report, Review, WallId};
use catchme_rules::{House, IllegalLine, Position};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::house_wire::{named, nameless};
use crate::base::pools::cores;

/// What one search may take for its table.
const MEMORY_BYTES: usize = 64 << 20;
/// For an analysis or a first review. It leaves the rest of a second for storage and the network.
const QUICK_SEARCH_TIME: Duration = Duration::from_millis(900);
/// For an analysis that somebody has asked to go deeper.
const DEEP_SEARCH_TIME: Duration = Duration::from_secs(15);
const REPORT_TIME: Duration = Duration::from_secs(3);
/// After this long, the search settles for the best head start so far.
const HEAD_START_TIME: Duration = Duration::from_secs(8);
/// The generator takes no limits, so this only bounds the wait for a worker. It is far more than
/// the generator needs.
const GENERATING_TIME: Duration = Duration::from_secs(30);
/// A guard, and several times what any house of [`Review::PROVED_WALLS`] walls has needed.
const PROOF_TIME: Duration = Duration::from_secs(900);
/// In a house of up to this many walls, as in every rated game, a proof takes a few seconds.
const SHORT_PROOF_WALLS: usize = 42;
/// The most threads that a longer proof uses.
const LONG_PROOF_THREADS: usize = 2;

/// The limits of a search on a pool's thread. Its `time` starts now.
pub fn search_limits(time: Duration) -> Limits {
    Limits { memory_bytes: MEMORY_BYTES, ..Limits::within(time) }
}

/// Cancels a search when it is dropped. So a search stops as soon as nobody waits for its answer.
#[derive(Default)]
pub struct CancelOnDrop(Progress);

impl CancelOnDrop {
    /// What to give the search, so that it can be cancelled.
    pub fn progress(&self) -> Progress {
        self.0.clone()
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// A job that a worker can do as well as the core.
pub trait Search: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The name by which a worker knows the job.
    const NAME: &str;
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    /// How long the job may search.
    fn time(&self) -> Duration;

    /// Blocks until the search ends. Once `progress` is cancelled, the search ends soon, with an
    /// answer that is of no use.
    fn run(&self, progress: &Progress) -> Result<Self::Answer, IllegalLine>;

    fn limits(&self, progress: &Progress) -> Limits {
        Limits { progress: progress.clone(), ..search_limits(self.time()) }
    }
}

/// The computer's move after `moves`, at that `level`.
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
        let position = Position::after(&self.house, &self.moves)?;
        let Some(level) = Level::new(self.level) else { return Ok(None) };
        Ok(engine::choose(&self.house, &position, level, self.seed, &self.limits(progress)))
    }
}

/// What a generated house must be like.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct HouseKind {
    pub size: HouseSize,
    pub head_start: bool,
}

/// Makes up a house of that kind.
#[derive(Serialize, Deserialize)]
pub struct GenerateHouse {
    pub kind: HouseKind,
    pub seed: u64,
}

/// The answer to [`GenerateHouse`].
#[derive(Serialize, Deserialize)]
pub struct GeneratedHouse {
    #[serde(with = "named")]
    pub plan: House,
    /// Its head start. Empty if none was asked for.
    pub opening: Vec<WallId>,
}

impl GenerateHouse {
    pub(super) fn size(&self) -> Size {
        match self.kind.size {
            HouseSize::Small => Size::Small,
            HouseSize::Medium => Size::Medium,
            HouseSize::Large => Size::Large,
        }
    }
}

impl Search for GenerateHouse {
    const NAME: &str = "house";
    type Answer = GeneratedHouse;

    fn time(&self) -> Duration {
        GENERATING_TIME
    }

    fn run(&self, progress: &Progress) -> Result<GeneratedHouse, IllegalLine> {
        let mut seed = self.seed;
        loop {
            let plan = engine::generate(self.size(), seed);
            if !self.kind.head_start {
                return Ok(GeneratedHouse { plan, opening: Vec::new() });
            }
            let search = FindHeadStart { house: plan, seed };
            let opening = search.run(progress)?;
            if opening.is_some() || progress.is_cancelled() {
                return Ok(GeneratedHouse {
                    plan: search.house,
                    opening: opening.unwrap_or_default(),
                });
            }
            // This house has no head start, so another is tried.
            seed = seed.wrapping_add(1);
        }
    }
}

/// Looks for a head start: an opening after which both sides have even chances.
#[derive(Serialize, Deserialize)]
pub struct FindHeadStart {
    #[serde(with = "nameless")]
    pub house: House,
    pub seed: u64,
}

impl Search for FindHeadStart {
    const NAME: &str = "deal";
    type Answer = Option<Vec<WallId>>;

    fn time(&self) -> Duration {
        HEAD_START_TIME
    }

    fn run(&self, progress: &Progress) -> Result<Self::Answer, IllegalLine> {
        Ok(engine::deal(&self.house, self.seed, &self.limits(progress)))
    }
}

/// A quick review of a finished game.
#[derive(Clone, Serialize, Deserialize)]
pub struct ReviewGame {
    #[serde(with = "nameless")]
    pub house: House,
    pub moves: Vec<WallId>,
    /// How many of the moves the game began after. Those are nobody's mistakes.
    pub opening: usize,
}

impl ReviewGame {
    /// The review is `proving` if [`ProveGame`] should go on from here.
    pub(super) fn review_within(&self, limits: &Limits) -> Result<Review, IllegalLine> {
        let found = engine::lesson(&self.house, &self.moves, self.opening, limits)?;
        Ok(Review::from_engine(found, &self.house, self.opening))
    }
}

impl Search for ReviewGame {
    const NAME: &str = "review";
    type Answer = Review;

    fn time(&self) -> Duration {
        QUICK_SEARCH_TIME
    }

    fn run(&self, progress: &Progress) -> Result<Review, IllegalLine> {
        self.review_within(&self.limits(progress))
    }
}

/// The same search as [`ReviewGame`], with the time to prove every verdict.
#[derive(Serialize, Deserialize)]
pub struct ProveGame(pub ReviewGame);

impl ProveGame {
    /// Whether the proof may take minutes.
    pub fn is_long(&self) -> bool {
        self.0.house.walls().len() > SHORT_PROOF_WALLS
    }
}

impl Search for ProveGame {
    const NAME: &str = "proof";
    type Answer = Review;

    fn time(&self) -> Duration {
        PROOF_TIME
    }

    fn run(&self, progress: &Progress) -> Result<Review, IllegalLine> {
        let mut limits = self.limits(progress);
        if self.is_long() {
            limits.threads = LONG_PROOF_THREADS.min(cores());
            // It may fill every core, so it gives way even to other searches, such as the
            // computer's moves. Each job has a thread of its own, and new threads inherit this.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(7);
        }
        self.0.review_within(&limits)
    }
}

/// Who wins after `moves`, and by which walls.
#[derive(Serialize, Deserialize)]
pub struct AnalysePosition {
    #[serde(with = "nameless")]
    pub house: House,
    pub moves: Vec<WallId>,
    pub is_deep: bool,
}

impl Search for AnalysePosition {
    const NAME: &str = "analysis";
    type Answer = Analysis;

    fn time(&self) -> Duration {
        if self.is_deep { DEEP_SEARCH_TIME } else { QUICK_SEARCH_TIME }
    }

    fn run(&self, progress: &Progress) -> Result<Analysis, IllegalLine> {
        let position = Position::after(&self.house, &self.moves)?;
        Ok(engine::analyse(&self.house, &position, &self.limits(progress)).into())
    }
}

/// How a house plays.
#[derive(Serialize, Deserialize)]
pub struct ReportOnHouse {
    #[serde(with = "nameless")]
    pub house: House,
}

impl Search for ReportOnHouse {
    const NAME: &str = "report";
    type Answer = Report;

    fn time(&self) -> Duration {
        REPORT_TIME
    }

    fn run(&self, progress: &Progress) -> Result<Report, IllegalLine> {
        Ok(engine::report(&self.house, &self.limits(progress)).into())
    }
}
