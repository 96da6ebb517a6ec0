//! Homework: sets of positions to win, which are shared by link or set for a class.
//!
//! A *set* has *tasks*, *teachers* who change it, and *pupils* whose *work* on each task the teachers
//! see. A class's set has the class's teachers and pupils, and nobody else can find it. Any other set
//! has its author as its one teacher, and whoever starts it becomes its pupil.
//!
//! | File | Holds |
//! |---|---|
//! | `authoring.rs` | What a teacher does: making and changing a set |
//! | `details.rs` | What makes a valid title, note and due date |
//! | `sources.rs` | Making a task of a puzzle or of any position |
//! | `offering.rs` | Which puzzles a teacher is offered |
//! | `solving.rs` | What a pupil does: starting a set, and moving in its tasks |
//! | `reading.rs` | What each reader is shown of a set |
//! | `class_sets.rs` | What a class's own pages and chores need of its homework |
//! | `task.rs` | A task, and when it is withheld |
//! | `routes/` | The API and the pages, which only call [`HomeworkSets`] |
//! | `sql/` | All queries. Each write checks its rules again inside its transaction |
//! | `sql/player_data.rs` | What a player's deletion, move to an account and download do with homework |

mod authoring;
mod class_sets;
mod details;
mod offering;
mod reading;
mod routes;
mod solving;
mod sources;
mod sql;
mod task;

use std::sync::Arc;

use catchme_protocol::{ClassId, HomeworkId, PlayerId};

pub use self::class_sets::SetResult;
pub use self::routes::routes;
pub use self::sql::player_data::player_tables;
use crate::base::changes::Subject;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::features::puzzles::Puzzles;

/// All the homework on the site. It keeps nothing in memory.
pub struct HomeworkSets {
    db: Arc<Db>,
    /// For tasks that are made from puzzles, and for the judge of every task's moves.
    puzzles: Arc<Puzzles>,
    rates: Arc<Rates>,
}

impl HomeworkSets {
    pub fn new(db: Arc<Db>, puzzles: Arc<Puzzles>, rates: Arc<Rates>) -> HomeworkSets {
        HomeworkSets { db, puzzles, rates }
    }

    /// Notes a change to a set, for those who watch it or its class.
    fn note_change(&self, id: &HomeworkId, class: Option<ClassId>) {
        self.db.changes().note([Subject::Homework(id.clone())]);
        self.db.changes().note(class.map(Subject::Class));
    }

    /// Notes a change to one pupil's row in a set.
    fn note_work(&self, id: &HomeworkId, class: Option<ClassId>, pupil: PlayerId) {
        self.db.changes().note([Subject::Pupil(id.clone(), pupil)]);
        self.db.changes().note(class.map(Subject::WorkIn));
    }
}
