//! What each kind of act changes, and how that is reversed.
//!
//! The changes themselves are made by the features whose tables they are. Whatever is also in the running
//! server's memory is reached by an order.

use catchme_protocol::{ChatLineId, HouseId, PlayerId, PlayerKind, StudyId, TournamentId};
use serde_json::json;

use super::reports;
use crate::base::error::Code;
use crate::base::names::Name;
use crate::db::{Failure, Tx, Written, from_word, parse, to_json};
use crate::features::accounts::{self, Secrets};
use crate::features::moderation_log::{ActDetails, ActKind, FormerNames};
use crate::features::orders::{self, EntrantName, Order, PlayerChange};
use crate::features::{houses, matches, members, players, studies};

/// The change that an act makes to the target whose id it is given.
pub type Measure = Box<dyn FnOnce(&Tx, &str) -> MeasureResult + Send>;

/// What the log keeps of a measure, or `None` if the measure changed nothing.
pub type MeasureResult = Written<Option<ActDetails>>;

/// For a measure that can be reversed, and needs nothing remembered for that.
fn reversible(player_id: Option<PlayerId>, text: String) -> ActDetails {
    ActDetails { player_id, text, before: Some("null".to_owned()) }
}

/// Reverses a measure. `before` is the JSON that the measure left in the log.
pub fn reverse(tx: &Tx, kind: ActKind, target_id: &str, before: &str) -> Written<()> {
    match kind {
        ActKind::HideMessage => {
            matches::set_line_hidden(tx, &target_id.into(), false)?;
        }
        ActKind::HideHouse => {
            houses::set_hidden(tx, &target_id.into(), false)?;
        }
        ActKind::HideStudy => {
            // Its author may have deleted it since.
            if !studies::set_hidden(tx, &target_id.into(), false)? {
                return Err(Code::StudyNotFound.into());
            }
        }
        ActKind::Rename => restore_names(tx, &target_id.into(), parse(before)?)?,
        ActKind::Silence => players::set_silenced_until(tx, &target_id.into(), None)?,
        ActKind::Ban => {
            players::set_banned(tx, &target_id.into(), false)?;
        }
        ActKind::ResetPassword => {
            accounts::replace_secrets(tx, &target_id.into(), &parse(before)?)?
        }
        ActKind::CloseReport => reports::reopen(tx, before)?,
        ActKind::RevokeInvitation => members::restore_invitation(tx, target_id)?,
        ActKind::Invite
        | ActKind::AddModerator
        | ActKind::RemoveModerator
        | ActKind::EndTournament => {
            return Err(Code::CannotUndo.into());
        }
    }
    Ok(())
}

pub fn hide_message(tx: &Tx, id: &ChatLineId) -> MeasureResult {
    // A deleted player's chat goes a little after the player. Their words must not come back in the log.
    let sql = "SELECT author_id, text FROM chat CROSS JOIN players p ON p.id = author_id
        WHERE chat.id = ? AND p.kind <> 'deleted'";
    let (author, text) = tx.row(sql, [id])?.ok_or(Code::MessageNotFound)?;
    if !matches::set_line_hidden(tx, id, true)? {
        return Ok(None);
    }
    Ok(Some(reversible(Some(author), text)))
}

/// `name` is the house's name, for the log.
pub fn hide_house(tx: &Tx, id: &HouseId, name: String) -> MeasureResult {
    let sql = "SELECT author_id FROM houses WHERE id = ?";
    let (author,): (Option<PlayerId>,) = tx.row(sql, [id])?.ok_or(Code::HouseNotFound)?;
    if !houses::set_hidden(tx, id, true)? {
        return Ok(None);
    }
    // The author may have deleted themselves since the name was read. Their words must not come back.
    let name = if author.is_some() { name } else { String::new() };
    Ok(Some(reversible(author, name)))
}

pub fn hide_study(tx: &Tx, id: &StudyId) -> MeasureResult {
    let (author, title) = find_author_and_title(tx, id)?;
    if !studies::set_hidden(tx, id, true)? {
        return Ok(None);
    }
    Ok(Some(reversible(Some(author), title)))
}

/// A deleted player's studies go a little after the player. Their words must not come back in the log or
/// in a report, so those studies are not found.
pub fn find_author_and_title(tx: &Tx, id: &StudyId) -> Written<(PlayerId, String)> {
    let sql = "SELECT author_id, title FROM studies s CROSS JOIN players p ON p.id = author_id
        WHERE s.id = ? AND p.kind <> 'deleted'";
    Ok(tx.row(sql, [id])?.ok_or(Code::StudyNotFound)?)
}

/// Replaces the player's name, and the names that they go by in tournaments. Without `new_name`, the
/// server picks a plain one.
pub fn rename(tx: &Tx, id: &PlayerId, new_name: Option<Name>) -> MeasureResult {
    let target = find_target(tx, id)?;
    let new_name = match new_name {
        Some(name) => name,
        None => players::draw_plain_name(tx, target.kind)?,
    };
    let mut former = FormerNames { name: target.name, in_tournaments: Vec::new() };
    let mut entrant_names = Vec::new();
    let sql = "SELECT tournament_id, name FROM entrants WHERE player_id = ? AND name <> ?";
    for (tournament_id, name) in tx.rows::<(TournamentId, String)>(sql, (id, &new_name.text))? {
        former.in_tournaments.push(EntrantName { tournament_id: tournament_id.clone(), name });
        entrant_names.push(EntrantName { tournament_id, name: new_name.text.clone() });
    }
    if new_name.text == former.name && entrant_names.is_empty() {
        return Ok(None);
    }
    players::replace_name(tx, id, &new_name)?;
    orders::give(tx, PlayerChange::RenamedByModerator { player_id: id.clone(), entrant_names })?;
    Ok(Some(ActDetails {
        player_id: Some(id.clone()),
        text: format!("{} → {}", former.name, new_name.text),
        before: Some(to_json(&former)),
    }))
}

fn restore_names(tx: &Tx, id: &PlayerId, former: FormerNames) -> Written<()> {
    players::restore_name(tx, id, former.name)?;
    let entrant_names = former.in_tournaments;
    orders::give(tx, PlayerChange::RenamedByModerator { player_id: id.clone(), entrant_names })?;
    Ok(())
}

/// A silence needs no order, since every line of chat is checked against the database.
pub fn silence(tx: &Tx, id: &PlayerId, minutes: u32) -> MeasureResult {
    find_target(tx, id)?;
    players::set_silenced_until(tx, id, Some(tx.now + i64::from(minutes) * 60_000))?;
    Ok(Some(reversible(Some(id.clone()), minutes.to_string())))
}

pub fn ban(tx: &Tx, id: &PlayerId) -> MeasureResult {
    find_target(tx, id)?;
    if !players::set_banned(tx, id, true)? {
        return Ok(None);
    }
    orders::give(tx, PlayerChange::Banned { player_id: id.clone() })?;
    Ok(Some(reversible(Some(id.clone()), String::new())))
}

/// The recovery code ends too, since whoever took the account over may have made it.
pub fn reset_password(tx: &Tx, id: &PlayerId, password_hash: String) -> MeasureResult {
    find_target(tx, id)?;
    let before = accounts::read_secrets(tx, id)?.ok_or_else(|| protected("no_account"))?;
    accounts::replace_secrets(tx, id, &Secrets { password_hash, recovery_code_hash: None })?;
    Ok(Some(ActDetails {
        player_id: Some(id.clone()),
        text: String::new(),
        before: Some(to_json(&before)),
    }))
}

pub fn revoke_invitation(tx: &Tx, id: &str) -> MeasureResult {
    let label = members::revoke_invitation(tx, id)?;
    Ok(label.map(|label| reversible(None, label)))
}

pub fn set_moderator(tx: &Tx, id: &PlayerId, is_moderator: bool) -> MeasureResult {
    if find_target(tx, id)?.kind != PlayerKind::Account {
        return Err(protected("not_a_person"));
    }
    if !players::set_moderator(tx, id, is_moderator)? {
        return Ok(None);
    }
    if !is_moderator {
        // A moderator is a member without needing an invitation.
        orders::give(tx, PlayerChange::ShutOut { player_ids: vec![id.clone()] })?;
    }
    Ok(Some(ActDetails { player_id: Some(id.clone()), ..ActDetails::default() }))
}

/// A tournament is changed only by the running server, so this measure is nothing but an order.
pub fn end_tournament(tx: &Tx, tournament_id: TournamentId) -> MeasureResult {
    orders::give(tx, Order::EndTournament { tournament_id })?;
    Ok(Some(ActDetails::default()))
}

/// A player against whom a measure is taken.
struct Target {
    name: String,
    kind: PlayerKind,
}

/// Refuses a deleted player and the computer.
fn find_target(tx: &Tx, id: &PlayerId) -> Written<Target> {
    let sql = "SELECT name, kind FROM players WHERE id = ? AND kind <> 'deleted'";
    let (name, kind): (String, String) = tx.row(sql, [id])?.ok_or(Code::PlayerNotFound)?;
    let kind = from_word(&kind)?;
    if kind == PlayerKind::Computer {
        return Err(protected("computer"));
    }
    Ok(Target { name, kind })
}

fn protected(what: &str) -> Failure {
    Code::Protected.with(json!({"what": what})).into()
}
