//! What a moderator or the operator asks for. It needs only storage, so that a command in a process
//! of its own takes the same way as a press in the browser.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::sql;
use super::sql::acts::{ActKind, Actor};
use super::sql::log::Act;
use super::sql::measures::Measure;
use crate::base::error::{Code, Error, Result};
use crate::base::names::Name;
use crate::base::{ids, limits, names};
use crate::db::Db;
use crate::features::{accounts, houses};

/// Something to be done.
#[derive(Deserialize, ToSchema)]
pub struct ActRequest {
    kind: ActKind,
    /// The id of the message, house, player, report or invitation.
    target_id: String,
    /// For `rename`. Without it, the server picks a plain one.
    name: Option<String>,
    /// For `silence`.
    minutes: Option<u32>,
    /// A report to close at the same time.
    report_id: Option<String>,
}

/// What came of a request.
#[derive(Serialize, ToSchema)]
pub struct ActResult {
    /// The new act, or the one that was in force already. Null if nothing was left to do, and no
    /// act of its own had done it.
    #[schema(required)]
    pub act: Option<Act>,
    /// After `reset_password`. Shown this once.
    #[schema(required)]
    pub password: Option<String>,
}

impl ActRequest {
    pub fn new(kind: ActKind, target_id: &str) -> ActRequest {
        ActRequest {
            kind,
            target_id: target_id.to_owned(),
            name: None,
            minutes: None,
            report_id: None,
        }
    }

    /// Stores the act. The running server has yet to obey its orders.
    pub async fn carry_out(self, db: &Db, actor: Actor) -> Result<ActResult> {
        let is_operator = matches!(actor, Actor::Operator);
        let mut password = None;
        let measure = match self.kind {
            ActKind::HideMessage => Measure::HideMessage,
            ActKind::HideHouse => Measure::HideHouse(
                houses::true_house_name(db, &self.target_id.as_str().into()).await?,
            ),
            ActKind::Rename => Measure::Rename(self.name.as_deref().map(Name::new).transpose()?),
            ActKind::Silence => Measure::Silence { minutes: silence(self.minutes)? },
            ActKind::Ban => Measure::Ban,
            ActKind::ResetPassword => {
                let (plain, hash) = random_password().await?;
                password = Some(plain);
                Measure::ResetPassword(hash)
            }
            ActKind::CloseReport => Measure::CloseReport,
            ActKind::RevokeInvitation => Measure::RevokeInvitation,
            ActKind::AddModerator if is_operator => Measure::SetModerator(true),
            ActKind::RemoveModerator if is_operator => Measure::SetModerator(false),
            ActKind::EndTournament if is_operator => Measure::EndTournament,
            ActKind::Invite => {
                return Err(Code::BadRequest.because("invitations have a route of their own"));
            }
            _ => return Err(Code::Protected.with(json!({"what": "operator"}))),
        };
        let act = sql::acts::act(&db, actor, self.target_id, measure, self.report_id).await?;
        Ok(ActResult { act, password })
    }
}

fn silence(minutes: Option<u32>) -> Result<u32> {
    let minutes = minutes.filter(|it| (1..=limits::SILENCE_DAYS * 24 * 60).contains(it));
    minutes.ok_or_else(|| Code::BadSilence.with(json!({"days": limits::SILENCE_DAYS})))
}

/// A password, and its hash.
pub async fn random_password() -> Result<(String, String)> {
    let hashing = tokio::task::spawn_blocking(|| {
        let password = ids::secret();
        accounts::hash_now(&password).map(|hash| (password, hash))
    });
    hashing.await.map_err(Error::internal)?
}

pub fn clean_label(given: &str) -> Result<String> {
    names::clean(given, limits::INVITATION_LABEL_CHARS)
}
