//! What a class needs of its tournaments: their results for its table, and their removal.

use std::sync::Arc;

use catchme_protocol::{ClassId, PlayerId, TournamentId};

use super::registry::Registry;
use super::rules::Row;
use super::{Dependencies, sql};
use crate::base::changes::Subject;
use crate::base::error::{Code, Result};
use crate::db::Db;

/// What one entrant has got from one tournament so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntrantResult {
    pub tournament_id: TournamentId,
    pub player_id: PlayerId,
    pub points: u32,
    /// `None` before the first round, and if the tournament has ended with no result that counts.
    pub rank: Option<u32>,
    /// Whether they have met an opponent or scored. Being entered, and then absent, is not enough.
    pub took_part: bool,
}

impl EntrantResult {
    pub(super) fn new(tournament_id: TournamentId, player_id: PlayerId, row: Row) -> EntrantResult {
        EntrantResult {
            tournament_id,
            player_id,
            points: row.points,
            rank: (row.rank > 0).then_some(row.rank),
            took_part: row.duels > 0 || row.points > 0,
        }
    }
}

pub struct ClassTournaments {
    db: Arc<Db>,
    registry: Arc<Registry>,
}

impl ClassTournaments {
    pub fn new(dependencies: &Dependencies, registry: Arc<Registry>) -> ClassTournaments {
        ClassTournaments { db: dependencies.db.clone(), registry }
    }

    pub async fn results(&self, ids: &[TournamentId]) -> Result<Vec<EntrantResult>> {
        let (mut results, running) = sql::classes::stored_results(&self.db, ids).await?;
        for id in running {
            let tournament = match self.registry.lock(&id).await {
                Err(error) if error.code == Code::TournamentNotFound => continue,
                locked => locked?,
            };
            let table = tournament.state.table();
            for &number in &table.order {
                let player_id = tournament.state.entrants()[number].player.id.clone();
                results.push(EntrantResult::new(id.clone(), player_id, table.rows[number]));
            }
        }
        Ok(results)
    }

    pub async fn delete_all(&self, class: &ClassId) -> Result<()> {
        for id in sql::classes::tournaments_of_class(&self.db, class).await? {
            let mut tournament = match self.registry.lock(&id).await {
                Err(error) if error.code == Code::TournamentNotFound => continue,
                locked => locked?,
            };
            tournament.end_now().await?;
            if !tournament.state.is_finished() {
                // A game could not be ended. Without its pairing, nothing would ever end it.
                return Err(Code::StorageUnavailable.into());
            }
            sql::classes::delete_tournament(&self.db, &id).await?;
            tournament.is_deleted = true;
            self.db.changes().note([Subject::Tournament(id), Subject::Class(class.clone())]);
        }
        Ok(())
    }
}
