//! What each measure changes, and how it is reversed. Each leaves an order for the running server.

use catchme_protocol::PlayerId;
use serde_json::json;

use super::acts::ActKind;
use super::complaints;
use crate::base::error::Code;
use crate::base::ids::TokenHash;
use crate::base::names::{Looks, Name};
use crate::db::{Failure, Tx, Written, parse, to_json};
use crate::features::accounts::set_password;
use crate::features::orders::{Order, give};
use crate::features::{accounts, members, players};

/// What can be done to a message, a house, a player, a report, an invitation or a tournament.
pub enum Measure {
    HideMessage,
    /// With the house's name, for the log.
    HideHouse(String),
    /// Without a name, the server picks a plain one.
    Rename(Option<Name>),
    Silence {
        minutes: u32,
    },
    Ban,
    /// With the new password's hash.
    ResetPassword(String),
    CloseReport,
    RevokeInvitation,
    SetModerator(bool),
    EndTournament,
}

/// What the log keeps of a measure.
#[derive(Default)]
pub struct Outcome {
    pub player_id: Option<PlayerId>,
    pub detail: String,
    /// The JSON that [`reverse`] takes, if it can be reversed.
    pub before: Option<String>,
}

impl Outcome {
    /// Of a measure that is reversed by clearing its flag.
    fn flagged(player_id: Option<PlayerId>, detail: String) -> Outcome {
        Outcome { player_id, detail, before: Some("null".to_owned()) }
    }
}

/// A name, and the player's names in tournaments, by the tournaments' ids.
pub type Names = (String, Vec<(String, String)>);
/// The hashes of a password and of a recovery code.
type Secrets = (String, Option<TokenHash>);

impl Measure {
    pub fn kind(&self) -> ActKind {
        match self {
            Measure::HideMessage => ActKind::HideMessage,
            Measure::HideHouse(_) => ActKind::HideHouse,
            Measure::Rename(_) => ActKind::Rename,
            Measure::Silence { .. } => ActKind::Silence,
            Measure::Ban => ActKind::Ban,
            Measure::ResetPassword(_) => ActKind::ResetPassword,
            Measure::CloseReport => ActKind::CloseReport,
            Measure::RevokeInvitation => ActKind::RevokeInvitation,
            Measure::SetModerator(true) => ActKind::AddModerator,
            Measure::SetModerator(false) => ActKind::RemoveModerator,
            Measure::EndTournament => ActKind::EndTournament,
        }
    }

    /// `None` if it changes nothing.
    pub fn apply(self, tx: &Tx, id: &str) -> Written<Option<Outcome>> {
        match self {
            Measure::HideMessage => set_line_hidden(tx, id, true),
            Measure::HideHouse(name) => set_house_hidden(tx, id, true, name),
            Measure::Rename(name) => rename(tx, id, name),
            Measure::Silence { minutes } => silence(tx, id, minutes).map(Some),
            Measure::Ban => ban(tx, id),
            Measure::ResetPassword(hash) => reset_password(tx, id, hash).map(Some),
            Measure::CloseReport => complaints::close(tx, id),
            Measure::RevokeInvitation => {
                Ok(members::revoke(tx, id)?.map(|label| Outcome::flagged(None, label)))
            }
            Measure::SetModerator(is_one) => set_moderator(tx, id, is_one),
            Measure::EndTournament => {
                give(tx, &Order::EndTournament { tournament_id: id.into() })?;
                Ok(Some(Outcome::default()))
            }
        }
    }
}

pub fn reverse(tx: &Tx, kind: ActKind, id: &str, before: &str) -> Written<()> {
    let clear = |sql| Ok(tx.run(sql, [id]).map(drop)?);
    match kind {
        ActKind::HideMessage => set_line_hidden(tx, id, false).map(drop),
        ActKind::HideHouse => set_house_hidden(tx, id, false, String::new()).map(drop),
        ActKind::Rename => {
            clear("UPDATE players SET former_look = NULL WHERE id = ?")?;
            set_names(tx, id, parse(before)?)
        }
        ActKind::Silence => clear("UPDATE players SET silenced_until = NULL WHERE id = ?"),
        ActKind::Ban => clear("UPDATE players SET banned = 0 WHERE id = ?"),
        ActKind::ResetPassword => set_secrets(tx, id, parse(before)?),
        ActKind::CloseReport => complaints::reopen(tx, before),
        ActKind::RevokeInvitation => clear("UPDATE invitations SET revoked = 0 WHERE id = ?"),
        _ => Err(Code::CannotUndo.into()),
    }
}

fn set_line_hidden(tx: &Tx, id: &str, hidden: bool) -> Written<Option<Outcome>> {
    let sql = "SELECT (SELECT id FROM games WHERE seq = game_seq), author_id, text FROM chat WHERE id = ?";
    let row = tx.row::<(String, String, String)>(sql, [id])?;
    let (game_id, author, text) = row.ok_or(Code::MessageNotFound)?;
    if tx.run("UPDATE chat SET hidden = ?1 WHERE id = ?2 AND hidden <> ?1", (hidden, id))? == 0 {
        return Ok(None);
    }
    let game_id = game_id.into();
    let order = match hidden {
        true => Order::HideLine { game_id, line_id: id.into() },
        false => Order::RefreshChat { game_id },
    };
    give(tx, &order)?;
    Ok(Some(Outcome::flagged(Some(author.into()), text)))
}

fn set_house_hidden(tx: &Tx, id: &str, hidden: bool, name: String) -> Written<Option<Outcome>> {
    let author = tx.row("SELECT author_id FROM houses WHERE id = ?", [id])?;
    let (author,): (Option<String>,) = author.ok_or(Code::HouseNotFound)?;
    if tx.run("UPDATE houses SET hidden = ?1 WHERE id = ?2 AND hidden <> ?1", (hidden, id))? == 0 {
        return Ok(None);
    }
    give(tx, &Order::RefreshHouse { house_id: id.into() })?;
    // An author who has been deleted since the name was read must not get it back into the log.
    let name = if author.is_some() { name } else { String::new() };
    Ok(Some(Outcome::flagged(author.map(Into::into), name)))
}

fn protected(what: &str) -> Failure {
    Code::Protected.with(json!({"what": what})).into()
}

/// The name and the kind of a guest, an account or a bot.
fn find(tx: &Tx, id: &str) -> Written<(String, String)> {
    let sql = "SELECT name, kind FROM players WHERE id = ? AND kind <> 'deleted'";
    let (name, kind): (String, String) = tx.row(sql, [id])?.ok_or(Code::PlayerNotFound)?;
    if kind == "computer" { Err(protected("computer")) } else { Ok((name, kind)) }
}

fn rename(tx: &Tx, id: &str, name: Option<Name>) -> Written<Option<Outcome>> {
    let (old, kind) = find(tx, id)?;
    let plain = if kind == "guest" { Name::for_guest } else { Name::for_account };
    let name = name.map_or_else(|| players::free_name(tx, plain), Ok)?.text;
    let sql = "SELECT tournament_id, name FROM entrants WHERE player_id = ? AND name <> ?";
    let entries: Vec<(String, String)> = tx.rows(sql, [id, &name])?;
    if name == old && entries.is_empty() {
        return Ok(None);
    }
    let sql =
        "UPDATE players SET former_look = coalesce(former_look, look_in_capitals) WHERE id = ?";
    tx.run(sql, [id])?;
    let renamed =
        entries.iter().map(|(tournament, _)| (tournament.clone(), name.clone())).collect();
    let detail = format!("{old} → {name}");
    set_names(tx, id, (name, renamed))?;
    Ok(Some(Outcome { player_id: Some(id.into()), detail, before: Some(to_json(&(old, entries))) }))
}

/// The name need not be one that could be taken today, but it must be free.
fn set_names(tx: &Tx, id: &str, (text, entries): Names) -> Written<()> {
    let name = Name { looks: Looks::of(&text), text };
    // The player's present name is no obstacle.
    let sql = "UPDATE players SET look_as_typed = '', look_in_capitals = '', look_in_small = '' WHERE id = ?";
    tx.run(sql, [id])?;
    players::check_free(tx, &name)?;
    players::write_name(tx, id, &name)?;
    if find(tx, id)?.1 != "guest" {
        for player_id in players::rename_guests_like(tx, &name)? {
            give(tx, &Order::Rename { player_id, entries: Vec::new() })?;
        }
    }
    give(tx, &Order::Rename { player_id: id.into(), entries })
}

fn silence(tx: &Tx, id: &str, minutes: u32) -> Written<Outcome> {
    find(tx, id)?;
    let until = tx.now + i64::from(minutes) * 60_000;
    tx.run("UPDATE players SET silenced_until = ? WHERE id = ?", (until, id))?;
    Ok(Outcome::flagged(Some(id.into()), minutes.to_string()))
}

fn ban(tx: &Tx, id: &str) -> Written<Option<Outcome>> {
    find(tx, id)?;
    if tx.run("UPDATE players SET banned = 1 WHERE id = ? AND NOT banned", [id])? == 0 {
        return Ok(None);
    }

    give(tx, &Order::Ban { player_id: id.into() })?;
    Ok(Some(Outcome::flagged(Some(id.into()), String::new())))
}

/// The recovery code ends too, since whoever took the account over may have made it.
fn reset_password(tx: &Tx, id: &str, hash: String) -> Written<Outcome> {
    find(tx, id)?;
    let sql = "SELECT password_hash, (SELECT hash FROM recovery_codes WHERE player_id = id)
        FROM players WHERE id = ? AND password_hash IS NOT NULL";
    let before: Secrets = tx.row(sql, [id])?.ok_or_else(|| protected("no_account"))?;
    set_secrets(tx, id, (hash, None))?;
    Ok(Outcome { player_id: Some(id.into()), before: Some(to_json(&before)), ..Outcome::default() })
}

fn set_secrets(tx: &Tx, id: &str, (password, code): Secrets) -> Written<()> {
    set_password(tx, id, &password)?;
    accounts::set_hash(tx, id, code)?;
    give(tx, &Order::SignOut { player_id: id.into() })
}

fn set_moderator(tx: &Tx, id: &str, is_one: bool) -> Written<Option<Outcome>> {
    let sql = "UPDATE players SET moderator = ?1 WHERE id = ?2 AND moderator <> ?1";
    if find(tx, id)?.1 != "account" {
        return Err(protected("not_a_person"));
    } else if tx.run(sql, (is_one, id))? == 0 {
        return Ok(None);
    } else if !is_one {
        give(tx, &Order::ShutOut { player_ids: vec![id.into()] })?;
    }
    Ok(Some(Outcome { player_id: Some(id.into()), ..Outcome::default() }))
}
