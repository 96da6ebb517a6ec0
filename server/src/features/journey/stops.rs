//! The stops, which are listed in `stops.json`. `tests/server/journey/stops.rs` proves that each can be won.
//!
//! Players' stars are stored under a stop's id, and their tries by the places of its steps. So a
//! released stop keeps its id, and the number and order of its steps.

use std::sync::LazyLock;

use catchme_protocol::{HouseId, StopGame, StopKind, StopStep, WallId};
use serde::Deserialize;

use crate::base::error::{Code, Result};

static STOPS: LazyLock<Vec<StopPlan>> = LazyLock::new(|| {
    let mut stops: Vec<StopPlan> =
        serde_json::from_str(include_str!("stops.json")).expect("the stops are valid");
    for (index, stop) in stops.iter_mut().enumerate() {
        stop.index = index;
    }
    stops
});

/// A stop as it is for everybody.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StopPlan {
    pub id: String,
    /// Its place on the journey, from 0.
    #[serde(skip)]
    pub index: usize,
    pub kind: StopKind,
    /// The house of its game, or of its first step.
    pub house: HouseId,
    pub game: Option<StopGame>,
    #[serde(default)]
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub name: Option<String>,
    pub house: HouseId,
    pub moves: Vec<WallId>,
    #[serde(default)]
    pub task: Task,
    pub cue: Option<WallId>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Play to the end against the best defence, and win.
    #[default]
    Win,
    /// Cross any one of these walls.
    Cross(Vec<WallId>),
    /// Choose a number.
    Count { choices: Vec<u16>, right: u16 },
}

pub fn all() -> &'static [StopPlan] {
    &STOPS
}

pub fn find(id: &str) -> Result<&'static StopPlan> {
    let found = all().iter().find(|stop| stop.id == id);
    found.ok_or_else(|| Code::NotFound.because("the journey has no such stop"))
}

impl Step {
    /// The step without its answer.
    pub fn to_wire(&self) -> StopStep {
        StopStep {
            name: self.name.clone(),
            house_id: self.house.clone(),
            moves: self.moves.clone(),
            choices: match &self.task {
                Task::Count { choices, .. } => choices.clone(),
                Task::Win | Task::Cross(_) => Vec::new(),
            },
            cue: self.cue,
        }
    }
}
