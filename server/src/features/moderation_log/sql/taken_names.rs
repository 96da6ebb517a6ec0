//! While a moderator's renaming is in force, the player cannot take their former names back.

use catchme_protocol::PlayerId;
use serde::{Deserialize, Serialize};

use crate::base::error::{Code, Result};
use crate::base::names::{Looks, Name, searchable};
use crate::db::{Db, Tx, Written, parse};
use crate::features::orders::EntrantName;

/// A former name of at least this many letters is also refused as part of a longer one. So "Rude" rules
/// out "Mr Rude 2", but "Al" does not rule out "Alice".
const SHORTEST_REFUSED_PART: usize = 4;

/// Finds the player's present name and their [`FormerNames`], if a renaming is in force.
const RENAMING_IN_FORCE: &str =
    "SELECT name, before FROM players CROSS JOIN acts ON target_id = players.id
    WHERE players.id = ? AND acts.kind = 'rename' AND before IS NOT NULL";

/// The names that a moderator has taken from a player. The act keeps them, so that it can be undone.
///
/// Release 0.2 stored this as a JSON array, which is read by the order of the fields.
#[derive(Serialize, Deserialize)]
pub struct FormerNames {
    pub name: String,
    pub in_tournaments: Vec<EntrantName>,
}

/// Refuses a name that a moderator has taken from this player, or a name that is like it.
pub async fn check_not_taken_away(db: &Db, player: &PlayerId, wanted: &Name) -> Result<()> {
    let renaming =
        sqlx::query_as(RENAMING_IN_FORCE).bind(player).fetch_optional(&db.reader).await?;
    check_against(renaming, wanted)
}

/// Like [`check_not_taken_away`], inside a transaction.
pub fn check_not_taken_away_in_tx(tx: &Tx, player: &PlayerId, wanted: &Name) -> Written<()> {
    let renaming = tx.row(RENAMING_IN_FORCE, [player])?;
    Ok(check_against(renaming, wanted)?)
}

fn check_against(renaming: Option<(String, String)>, wanted: &Name) -> Result<()> {
    let Some((present_name, former_names)) = renaming else {
        return Ok(());
    };
    // The name that the moderator gave is always allowed.
    if wanted.text == present_name {
        return Ok(());
    }
    let former: FormerNames = parse(&former_names)?;
    if brings_back(wanted, &former.name)
        || former.in_tournaments.iter().any(|entrant| brings_back(wanted, &entrant.name))
    {
        return Err(Code::NameLocked.into());
    }
    Ok(())
}

fn brings_back(wanted: &Name, former_name: &str) -> bool {
    if Looks::of(former_name).is_like(&wanted.looks) {
        return true;
    }
    let part = searchable(former_name);
    part.chars().count() >= SHORTEST_REFUSED_PART && searchable(&wanted.text).contains(&part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_an_earlier_release_took_away_stay_refused() {
        let stored = r#"["Rude",[["club","Al"]]]"#;
        let is_allowed = |wanted| {
            let renaming = ("Guest 1234".to_owned(), stored.to_owned());
            check_against(Some(renaming), &Name::new(wanted).unwrap()).is_ok()
        };
        assert_eq!(["Mr Rude 2", "AL", "Alice"].map(is_allowed), [false, false, true]);
    }
}
