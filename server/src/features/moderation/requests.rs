//! What a moderator or the operator asks for, and which measure that is.

use catchme_protocol::HouseId;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::sql::acts::{self, NewAct};
use super::sql::log::Act;
use super::sql::measures::{self, Measure};
use super::sql::reports;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::names::Name;
use crate::db::Db;
use crate::features::moderation_log::{ActKind, Actor};
use crate::features::{accounts, houses};

/// Something to be done.
#[derive(Deserialize, ToSchema)]
pub struct ActRequest {
    kind: ActKind,
    /// The id of the message, house, study, player, report or invitation.
    target_id: String,
    /// The new name, for `rename`. Without it, the server picks a plain one.
    name: Option<String>,
    /// How long a `silence` lasts.
    minutes: Option<u32>,
    /// A report to close at the same time.
    report_id: Option<String>,
}

/// What came of a request.
#[derive(Serialize, ToSchema)]
pub struct ActResult {
    /// The new act. If the request changed nothing, this is the act of that kind which was in force
    /// already, or null if there is none.
    #[schema(required)]
    pub act: Option<Act>,
    /// The new password, after `reset_password`. Shown this once.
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

    /// Takes the measure and logs it. The running server has yet to obey the act's orders.
    pub async fn carry_out(self, db: &Db, actor: Actor) -> Result<ActResult> {
        let ActRequest { kind, target_id, name, minutes, report_id } = self;
        let is_for_operator = matches!(
            kind,
            ActKind::AddModerator | ActKind::RemoveModerator | ActKind::EndTournament
        );
        if is_for_operator && !matches!(actor, Actor::Operator) {
            return Err(Code::Protected.with(json!({"what": "operator"})));
        }

        // Slow work, such as hashing a password, is done here, so that it holds up no transaction.
        let mut password = None;
        let measure: Measure = match kind {
            ActKind::HideMessage => Box::new(|tx, id| measures::hide_message(tx, &id.into())),
            ActKind::HideHouse => {
                let name = houses::true_house_name(db, &HouseId::from(target_id.as_str())).await?;
                Box::new(|tx, id| measures::hide_house(tx, &id.into(), name))
            }
            ActKind::HideStudy => Box::new(|tx, id| measures::hide_study(tx, &id.into())),
            ActKind::Rename => {
                let name = name.as_deref().map(Name::new).transpose()?;
                Box::new(|tx, id| measures::rename(tx, &id.into(), name))
            }
            ActKind::Silence => {
                let minutes = check_silence_length(minutes)?;
                Box::new(move |tx, id| measures::silence(tx, &id.into(), minutes))
            }
            ActKind::Ban => Box::new(|tx, id| measures::ban(tx, &id.into())),
            ActKind::ResetPassword => {
                let random = accounts::random_password().await?;
                password = Some(random.text);
                Box::new(|tx, id| measures::reset_password(tx, &id.into(), random.hash))
            }
            ActKind::CloseReport => Box::new(reports::close),
            ActKind::RevokeInvitation => Box::new(measures::revoke_invitation),
            ActKind::AddModerator => {
                Box::new(|tx, id| measures::set_moderator(tx, &id.into(), true))
            }
            ActKind::RemoveModerator => {
                Box::new(|tx, id| measures::set_moderator(tx, &id.into(), false))
            }
            ActKind::EndTournament => Box::new(|tx, id| measures::end_tournament(tx, id.into())),
            ActKind::Invite => {
                return Err(Code::BadRequest.because("invitations have a route of their own"));
            }
        };
        let act = acts::add_act(db, actor, NewAct { kind, target_id, measure }, report_id).await?;
        Ok(ActResult { act, password })
    }
}

fn check_silence_length(minutes: Option<u32>) -> Result<u32> {
    let longest = limits::SILENCE_DAYS * 24 * 60;
    match minutes {
        Some(minutes) if (1..=longest).contains(&minutes) => Ok(minutes),
        _ => Err(Code::BadSilence.with(json!({"days": limits::SILENCE_DAYS}))),
    }
}
