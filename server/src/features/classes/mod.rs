//! Classes: a teacher's list of pupils, and all that the class does in a term.
//!
//! This feature makes and changes classes, and adds up their results. How pupils sign in is in `accounts`.
//! Other features keep a class to itself by asking `class_members`, and a class's tournaments and homework
//! are those features' own.

mod deleting;
mod name_list;
mod pupils;
mod reading;
mod routes;
mod sql;
mod teachers;
mod term;

use std::sync::Arc;

use catchme_protocol::{Class, ClassChange, ClassId, NewClass, PlayerId};

use self::pupils::{NewCards, clean_names};
pub use self::routes::routes;
pub use self::sql::player_data::player_tables;
use crate::base::changes::Subject;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::rates::Rates;
use crate::base::{limits, names};
use crate::db::{Db, Tx, Written};
use crate::delivery::Hub;
use crate::features::accounts::Accounts;
use crate::features::class_members::{self, ClassRole};
use crate::features::history::History;
use crate::features::homework::HomeworkSets;
use crate::features::insights::PlayerInsights;
use crate::features::journey::Journeys;
use crate::features::orders::Orders;
use crate::features::player_data::PlayerData;
use crate::features::puzzles::Puzzles;
use crate::features::tournaments::Tournaments;

pub struct Classes {
    pub db: Arc<Db>,
    pub hub: Arc<Hub>,
    pub rates: Arc<Rates>,
    pub orders: Arc<Orders>,
    pub player_data: Arc<PlayerData>,
    pub accounts: Arc<Accounts>,
    pub history: Arc<History>,
    pub homework: Arc<HomeworkSets>,
    pub insights: Arc<PlayerInsights>,
    pub journeys: Arc<Journeys>,
    pub puzzles: Arc<Puzzles>,
    pub tournaments: Arc<Tournaments>,
}

impl Classes {
    /// The client must have an account.
    async fn create(&self, client: &Client, new: NewClass) -> Result<(Class, NewCards)> {
        let teacher = client.player.clone().ok_or(Code::TokenRequired)?;
        let name = names::clean(&new.name, limits::CLASS_NAME_CHARS)?;
        let pupils = clean_names(&new.pupils)?;
        self.pay_for_pupils(client, pupils.len())?;
        let (id, cards) = sql::create(&self.db, teacher.clone(), name, pupils).await?;
        self.db.changes().note([Subject::Player(teacher.clone())]);
        Ok((self.view(&id, &teacher).await?, cards))
    }

    async fn change(&self, client: &Client, id: &ClassId, change: ClassChange) -> Result<()> {
        let name = change.name.map(|name| names::clean(&name, limits::CLASS_NAME_CHARS));
        let name = name.transpose()?;
        let teacher = client.player.as_ref().ok_or(Code::TokenRequired)?;
        self.write_as_teacher(id, teacher, move |tx, id| {
            if let Some(name) = &name {
                sql::rename(tx, id, name)?;
            }
            match change.open {
                Some(true) => sql::open(tx, id),
                Some(false) => sql::close(tx, id),
                None => Ok(()),
            }
        })
        .await?;
        if change.open == Some(true) {
            self.accounts.note_classroom(id, client);
        }
        Ok(())
    }

    /// Makes a change in one transaction, if `teacher` teaches the class. Open pages then follow.
    async fn write_as_teacher<T: Send + 'static>(
        &self,
        id: &ClassId,
        teacher: &PlayerId,
        write: impl FnOnce(&Tx, &ClassId) -> Written<T> + Send + 'static,
    ) -> Result<T> {
        let (class, teacher) = (id.clone(), teacher.clone());
        let writing = self.db.write(move |tx| {
            class_members::check_teacher(tx, &class, &teacher)?;
            write(tx, &class)
        });
        let written = writing.await?;
        self.db.changes().note([Subject::Class(id.clone())]);
        Ok(written)
    }

    /// A stranger does not learn that the class exists.
    async fn role_of(&self, id: &ClassId, reader: &PlayerId) -> Result<ClassRole> {
        Ok(class_members::role_in(&self.db, id, reader).await?.ok_or(Code::ClassNotFound)?)
    }

    async fn check_teacher(&self, id: &ClassId, reader: &PlayerId) -> Result<()> {
        match self.role_of(id, reader).await? {
            ClassRole::Teacher => Ok(()),
            ClassRole::Pupil => Err(Code::NotTeacher.into()),
        }
    }
}
