//! What a teacher does to the list of pupils: adding, renaming and removing them, their cards and their
//! accounts.

use catchme_protocol::{ClassId, GivenAccount, NameList, PastedNames, PlayerId, PupilAccount};
use serde_json::json;

use super::{Classes, name_list, sql};
use crate::base::changes::Subject;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::{limits, names};
use crate::db::Tx;
use crate::features::class_members;

/// Cards that have just been made, each with its pupil. They cannot be read again.
pub type NewCards = Vec<(PlayerId, String)>;

/// The names as they will be stored, apart from namesakes' numbers. Blank ones are left out.
pub fn clean_names(given: &[String]) -> Result<Vec<String>> {
    let mut cleaned = Vec::new();
    for (number, name) in (1..).zip(given).filter(|(_, name)| !name.trim().is_empty()) {
        let refusal =
            |_| Code::BadPupil.with(json!({"number": number, "limit": limits::NAME_CHARS}));
        cleaned.push(names::clean(name, limits::NAME_CHARS).map_err(refusal)?);
        if cleaned.len() > limits::PUPILS_PER_CLASS {
            return Err(Error::too_many("class_pupils", limits::PUPILS_PER_CLASS));
        }
    }
    Ok(cleaned)
}

impl Classes {
    /// Says how a pasted list would be read. Nothing is stored.
    pub(super) async fn read_names(
        &self,
        reader: &PlayerId,
        pasted: PastedNames,
    ) -> Result<NameList> {
        let mut present = Vec::new();
        if let Some(id) = &pasted.class_id {
            self.check_teacher(id, reader).await?;
            let pupils = class_members::pupils_of(&self.db, id).await?;
            present.extend(pupils.into_iter().map(|pupil| pupil.name));
        }
        name_list::read(&pasted.text, pasted.side_by_side, &present)
    }

    pub(super) fn pay_for_pupils(&self, teacher: &Client, count: usize) -> Result<()> {
        self.rates.actions.check(teacher.player.as_ref().ok_or(Code::TokenRequired)?)?;
        self.rates.disk.spend(teacher, limits::ROW_BYTES + count * limits::PLAYER_BYTES)
    }

    pub(super) async fn add_pupils(
        &self,
        client: &Client,
        id: &ClassId,
        names: &[String],
    ) -> Result<NewCards> {
        let teacher = client.player.as_ref().ok_or(Code::TokenRequired)?;
        let names = clean_names(names)?;
        self.pay_for_pupils(client, names.len())?;
        self.write_as_teacher(id, teacher, move |tx, id| sql::pupils::add(tx, id, &names)).await
    }

    pub(super) async fn rename_pupil(
        &self,
        id: &ClassId,
        teacher: &PlayerId,
        pupil: PlayerId,
        name: &str,
    ) -> Result<()> {
        let name = names::clean(name, limits::NAME_CHARS)?;
        self.rates.actions.check(teacher)?;
        let rename = move |tx: &Tx, id: &ClassId| sql::pupils::rename(tx, id, &pupil, &name);
        let order = self.write_as_teacher(id, teacher, rename).await?;
        self.orders.obey_now(order).await;
        Ok(())
    }

    /// A pupil without an account is deleted. One with an account only leaves the class.
    pub(super) async fn remove_pupil(
        &self,
        id: &ClassId,
        teacher: &PlayerId,
        pupil: PlayerId,
    ) -> Result<()> {
        let player_data = self.player_data.clone();
        let remove = move |tx: &Tx, id: &ClassId| sql::pupils::remove(tx, &player_data, id, &pupil);
        self.write_as_teacher(id, teacher, remove).await?;
        self.orders.obey_all().await;
        self.db.empty_log().await
    }

    /// Replaces one pupil's card, or everybody's. Whoever is signed in as such a pupil is signed out.
    pub(super) async fn replace_cards(
        &self,
        id: &ClassId,
        teacher: &PlayerId,
        pupil: Option<PlayerId>,
    ) -> Result<NewCards> {
        self.rates.actions.check(teacher)?;
        let replace = move |tx: &Tx, id: &ClassId| sql::pupils::replace_cards(tx, id, pupil);
        let cards = self.write_as_teacher(id, teacher, replace).await?;
        for (pupil, _) in &cards {
            self.accounts.announce_sign_out(pupil, None).await;
        }
        Ok(cards)
    }

    /// Closes the class, and signs out every pupil who has no account.
    pub(super) async fn sign_out_all(&self, id: &ClassId, teacher: &PlayerId) -> Result<()> {
        for pupil in self.write_as_teacher(id, teacher, sql::pupils::sign_out_all).await? {
            self.accounts.announce_sign_out(&pupil, None).await;
        }
        Ok(())
    }

    /// Counts a guest's earlier work as the pupil's, or without a `pupil` as nobody's.
    pub(super) async fn attach_guest(
        &self,
        id: &ClassId,
        teacher: &PlayerId,
        guest: PlayerId,
        pupil: Option<PlayerId>,
    ) -> Result<()> {
        let attach = move |tx: &Tx, id: &ClassId| match &pupil {
            Some(pupil) => sql::earlier_guests::attach(tx, id, &guest, pupil),
            None => sql::earlier_guests::detach(tx, id, &guest),
        };
        self.write_as_teacher(id, teacher, attach).await
    }

    /// The pupil stays in the class, under the name that they have there.
    pub(super) async fn give_account(
        &self,
        client: &Client,
        id: &ClassId,
        pupil: PlayerId,
        account: PupilAccount,
    ) -> Result<GivenAccount> {
        let teacher = client.player.clone().ok_or(Code::TokenRequired)?;
        self.check_teacher(id, &teacher).await?;
        let (class, pupil_id) = (id.clone(), pupil.clone());
        let prepare =
            move |tx: &Tx| sql::pupils::prepare_for_account(tx, &class, &teacher, &pupil_id);
        let given = self.accounts.register_pupil(client, pupil, account, prepare).await?;
        self.db.changes().note([Subject::Class(id.clone())]);
        Ok(given)
    }
}
