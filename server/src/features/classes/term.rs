//! Adds up what each pupil has done in the term.
//!
//! Nothing of this is stored, so a corrected result or a deleted task shows in the table at once. A pupil's
//! results include those of the guests who are attached to them.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use catchme_protocol::{
    ClassHomework, ClassId, ClassTournament, HomeworkId, PlayerId, TermRow, TournamentId,
};

use super::sql::term::Earlier;
use super::{Classes, sql};
use crate::base::error::Result;
use crate::base::names::searchable;
use crate::features::class_members::ClassPupil;

pub struct Term {
    /// The newest first, as is `homework`.
    pub tournaments: Vec<ClassTournament>,
    pub homework: Vec<ClassHomework>,
    records: HashMap<PlayerId, Record>,
}

/// What one pupil has done.
#[derive(Default)]
struct Record {
    results: HashMap<TournamentId, TournamentResult>,
    work: HashMap<HomeworkId, Work>,
    stars: u32,
}

#[derive(Default)]
struct TournamentResult {
    points: u32,
    rank: Option<u32>,
}

#[derive(Default)]
struct Work {
    /// A task that a child solved as two guests counts once.
    solved: HashSet<i64>,
    finished: u32,
}

/// Whose homework and stars to read.
#[derive(Clone, Copy)]
pub enum WorkOf<'a> {
    Everybody,
    One(&'a PlayerId),
}

impl Classes {
    pub(super) async fn term(&self, id: &ClassId, work_of: WorkOf<'_>) -> Result<Term> {
        let (tournaments, homework, pupils_by_guest) = tokio::try_join!(
            sql::term::tournaments(&self.db, id, Earlier::Included),
            sql::term::homework(&self.db, id, Earlier::Included),
            sql::term::pupils_by_guest(&self.db, id),
        )?;
        let mut term = Term { tournaments, homework, records: HashMap::new() };
        self.add_results(&mut term, &pupils_by_guest).await?;
        self.add_work(&mut term, &pupils_by_guest, work_of).await?;
        self.add_stars(&mut term, id, work_of).await?;
        Ok(term)
    }

    /// These sets of the class's own, with the pupil's progress in each.
    pub(super) async fn with_progress(
        &self,
        homework: Vec<ClassHomework>,
        pupil: &PlayerId,
    ) -> Result<Vec<ClassHomework>> {
        let mut term = Term { tournaments: Vec::new(), homework, records: HashMap::new() };
        self.add_work(&mut term, &HashMap::new(), WorkOf::One(pupil)).await?;
        Ok(term.homework_of(pupil))
    }

    async fn add_stars(&self, term: &mut Term, id: &ClassId, work_of: WorkOf<'_>) -> Result<()> {
        let pupils = match work_of {
            WorkOf::Everybody => sql::term::pupil_ids(&self.db, id).await?,
            WorkOf::One(pupil) => vec![pupil.clone()],
        };
        for (pupil, stars) in self.journeys.star_totals(&pupils).await? {
            term.records.entry(pupil).or_default().stars = stars;
        }
        Ok(())
    }

    async fn add_results(
        &self,
        term: &mut Term,
        pupils_by_guest: &HashMap<PlayerId, PlayerId>,
    ) -> Result<()> {
        let ids: Vec<_> = term.tournaments.iter().map(|tournament| tournament.id.clone()).collect();
        for entrant in self.tournaments.results(&ids).await? {
            if entrant.took_part {
                let pupil = pupils_by_guest.get(&entrant.player_id).unwrap_or(&entrant.player_id);
                let record = term.records.entry(pupil.clone()).or_default();
                // A child who entered again on a wiped tablet has two places in one tournament.
                let result = record.results.entry(entrant.tournament_id).or_default();
                result.points += entrant.points;
                result.rank = result.rank.into_iter().chain(entrant.rank).min();
            }
        }
        Ok(())
    }

    async fn add_work(
        &self,
        term: &mut Term,
        pupils_by_guest: &HashMap<PlayerId, PlayerId>,
        work_of: WorkOf<'_>,
    ) -> Result<()> {
        let ids: Vec<_> = term.homework.iter().map(|set| set.id.clone()).collect();
        let players = match work_of {
            WorkOf::Everybody => None,
            WorkOf::One(pupil) => Some(with_guests(pupil, pupils_by_guest)),
        };
        for result in self.homework.results_in(&ids, players.as_deref()).await? {
            let pupil = pupils_by_guest.get(&result.player_id).unwrap_or(&result.player_id);
            let record = term.records.entry(pupil.clone()).or_default();
            let work = record.work.entry(result.set_id).or_default();
            work.solved.extend(result.solved);
            work.finished = work.finished.max(result.finished);
        }
        Ok(())
    }
}

/// The pupil, and the guests who are attached to them.
pub fn with_guests(
    pupil: &PlayerId,
    pupils_by_guest: &HashMap<PlayerId, PlayerId>,
) -> Vec<PlayerId> {
    let guests =
        pupils_by_guest.iter().filter(|(_, owner)| *owner == pupil).map(|(guest, _)| guest);
    guests.chain([pupil]).cloned().collect()
}

impl Term {
    /// One row for each pupil, the most points first. Those who have played in no tournament come last.
    pub fn rows(&self, pupils: Vec<ClassPupil>) -> Vec<TermRow> {
        let mut rows: Vec<_> = pupils.into_iter().map(|pupil| self.row(pupil)).collect();
        rows.sort_by_cached_key(|row| {
            (Reverse(row.points), row.tournaments == 0, searchable(&row.name))
        });
        rows
    }

    pub fn row(&self, ClassPupil { player, name }: ClassPupil) -> TermRow {
        let nothing = Record::default();
        let Record { results, work, stars } = self.records.get(&player.id).unwrap_or(&nothing);
        TermRow {
            points: results.values().map(|result| result.points).sum(),
            tournaments: results.len() as u32,
            tasks_solved: Some(work.values().map(|work| work.solved.len() as u32).sum()),
            stars: Some(*stars),
            player,
            name,
        }
    }

    pub fn points_in(&self, pupil: &PlayerId, tournament: &TournamentId) -> Option<u32> {
        Some(self.records.get(pupil)?.results.get(tournament)?.points)
    }

    pub fn solved_in(&self, pupil: &PlayerId, set: &HomeworkId) -> Option<u32> {
        Some(self.records.get(pupil)?.work.get(set)?.solved.len() as u32)
    }

    /// Every tournament, with the pupil's result where they took part.
    pub fn tournaments_of(&self, pupil: &PlayerId) -> Vec<ClassTournament> {
        let mut tournaments = self.tournaments.clone();
        let Some(record) = self.records.get(pupil) else { return tournaments };
        for tournament in &mut tournaments {
            if let Some(result) = record.results.get(&tournament.id) {
                (tournament.points, tournament.rank) = (Some(result.points), result.rank);
            }
        }
        tournaments
    }

    /// Every set, with the pupil's progress where they have started.
    pub fn homework_of(&self, pupil: &PlayerId) -> Vec<ClassHomework> {
        let mut homework = self.homework.clone();
        let Some(record) = self.records.get(pupil) else { return homework };
        for set in &mut homework {
            if let Some(work) = record.work.get(&set.id) {
                let solved = work.solved.len() as u32;
                (set.solved, set.is_done) = (Some(solved), work.finished.max(solved) >= set.tasks);
            }
        }
        homework
    }
}
