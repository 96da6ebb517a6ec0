//! A class as its members see it. A pupil never learns how another did in homework or on the journey.

use catchme_protocol::{
    Class, ClassId, ClassSummary, EarlierGuest, Game, Insights, Page, PlayerId, PupilReport,
    TermTable, TermTableRow, TournamentStatus,
};

use super::sql::term::Earlier;
use super::term::{WorkOf, with_guests};
use super::{Classes, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::db::Window;
use crate::features::class_members::{self, ClassPupil, ClassRole};
use crate::features::games;

/// A pupil's home page offers only so many of the latest sets. The class's page has them all.
const SETS_AT_HOME: usize = 5;

impl Classes {
    /// The classes that the reader teaches or is a pupil of, the newest first.
    pub async fn list(&self, reader: &PlayerId) -> Result<Vec<ClassSummary>> {
        let mut summaries = sql::reading::classes_of(&self.db, reader).await?;
        for summary in summaries.iter_mut().filter(|summary| !summary.is_teacher) {
            summary.tournaments =
                sql::term::tournaments(&self.db, &summary.id, Earlier::LeftOut).await?;
            summary
                .tournaments
                .retain(|tournament| tournament.status != TournamentStatus::Finished);

            let mut sets = sql::term::homework(&self.db, &summary.id, Earlier::LeftOut).await?;
            sets.retain(|set| set.tasks > 0);
            sets.truncate(SETS_AT_HOME);
            let sets = self.with_progress(sets, reader).await?.into_iter().enumerate();
            let shown = sets.filter(|(index, set)| *index == 0 || !set.is_done);
            summary.homework = shown.map(|(_, set)| set).collect();
        }
        Ok(summaries)
    }

    pub(super) async fn code(&self, id: &ClassId, reader: &PlayerId) -> Result<String> {
        Ok(self.outline(id, reader).await?.code)
    }

    /// The class without its term, which is quick to read.
    pub(super) async fn outline(&self, id: &ClassId, reader: &PlayerId) -> Result<Class> {
        let is_teacher = self.role_of(id, reader).await? == ClassRole::Teacher;
        let mut class = sql::reading::find(&self.db, id).await?;
        class.is_teacher = is_teacher;
        for pupil in &mut class.pupils {
            pupil.online = self.hub.is_online(&pupil.player.id);
        }
        Ok(class)
    }

    pub async fn view(&self, id: &ClassId, reader: &PlayerId) -> Result<Class> {
        let mut class = self.outline(id, reader).await?;
        let work_of = if class.is_teacher { WorkOf::Everybody } else { WorkOf::One(reader) };
        let term = self.term(id, work_of).await?;
        let pupils = class
            .pupils
            .iter()
            .map(|it| ClassPupil { player: it.player.clone(), name: it.name.clone() });
        class.table = term.rows(pupils.collect());
        if class.is_teacher {
            (class.tournaments, class.homework) = (term.tournaments, term.homework);
            return Ok(class);
        }
        for row in class.table.iter_mut().filter(|row| row.player.id != *reader) {
            (row.tasks_solved, row.stars) = (None, None);
        }
        (class.tournaments, class.homework) =
            (term.tournaments_of(reader), term.homework_of(reader));
        Ok(class)
    }

    pub(super) async fn table(&self, id: &ClassId, teacher: &PlayerId) -> Result<TermTable> {
        self.check_teacher(id, teacher).await?;
        let name = sql::reading::find(&self.db, id).await?.name;
        let mut term = self.term(id, WorkOf::Everybody).await?;
        term.tournaments.reverse();
        term.homework.reverse();
        let mut rows = Vec::new();
        for sums in term.rows(class_members::pupils_of(&self.db, id).await?) {
            let pupil = &sums.player.id;
            let points_in =
                term.tournaments.iter().map(|it| term.points_in(pupil, &it.id)).collect();
            let solved_in =
                term.homework.iter().map(|set| term.solved_in(pupil, &set.id)).collect();
            rows.push(TermTableRow { sums, points_in, solved_in });
        }
        Ok(TermTable { name, tournaments: term.tournaments, homework: term.homework, rows })
    }

    /// The class and its pupil, if the reader is that pupil or a teacher.
    pub(super) async fn find_pupil(
        &self,
        id: &ClassId,
        reader: &PlayerId,
        pupil: &PlayerId,
    ) -> Result<(Class, ClassPupil)> {
        let class = self.outline(id, reader).await?;
        if !class.is_teacher && reader != pupil {
            return Err(Code::NotTeacher.into());
        }
        let found =
            class.pupils.iter().find(|it| it.player.id == *pupil).ok_or(Code::PlayerNotFound)?;
        let found = ClassPupil { player: found.player.clone(), name: found.name.clone() };
        Ok((class, found))
    }

    pub(super) async fn report(
        &self,
        id: &ClassId,
        reader: &PlayerId,
        pupil: &PlayerId,
    ) -> Result<PupilReport> {
        let (class, found) = self.find_pupil(id, reader, pupil).await?;
        let term = self.term(id, WorkOf::One(pupil)).await?;
        let mut results = term.tournaments_of(pupil);
        results.retain(|tournament| tournament.points.is_some());
        Ok(PupilReport {
            class_name: class.name,
            is_teacher: class.is_teacher,
            sums: term.row(found),
            results,
            homework: term.homework_of(pupil),
            puzzles: self.puzzles.progress(pupil).await?,
            journey: self.journeys.journey(&Client::SERVER, Some(pupil)).await?,
        })
    }

    /// The pupil's games in the class, and those of their earlier guests in tournaments that count for it.
    pub(super) async fn games_of(
        &self,
        id: &ClassId,
        reader: &PlayerId,
        pupil: &PlayerId,
        window: Window,
    ) -> Result<Page<Game>> {
        self.find_pupil(id, reader, pupil).await?;
        let players = with_guests(pupil, &sql::term::pupils_by_guest(&self.db, id).await?);
        let tournaments = sql::term::tournaments(&self.db, id, Earlier::Included).await?;
        let tournament_ids: Vec<_> =
            tournaments.into_iter().map(|tournament| tournament.id).collect();
        let page = games::list_in_class(&self.db, id, &players, &tournament_ids, window).await?;
        self.history.with_clocks(page).await
    }

    /// What the pupil keeps getting wrong in the class's games.
    pub async fn insights_of(
        &self,
        id: &ClassId,
        reader: &Client,
        pupil: &PlayerId,
    ) -> Result<Insights> {
        self.find_pupil(id, reader.player.as_ref().ok_or(Code::TokenRequired)?, pupil).await?;
        self.insights.read(reader, pupil, Some(id)).await
    }

    pub(super) async fn earlier_guests(
        &self,
        id: &ClassId,
        teacher: &PlayerId,
    ) -> Result<Vec<EarlierGuest>> {
        self.check_teacher(id, teacher).await?;
        sql::earlier_guests::list(&self.db, id).await
    }
}
