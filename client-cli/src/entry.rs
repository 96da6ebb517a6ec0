//! What a tournament needs of the user: a name to enter under, and then their games.

use catchme_protocol::{Entrant, GameId, Player, PlayerKind};

/// Whether `player` is asked for a name. Somebody who comes back keeps theirs, and so does an account
/// in a public tournament. A guest is not asked where no name would get them in.
pub fn chooses_name(player: &Player, entrant: &Entrant) -> bool {
    let needs_account = entrant.tournament.terms.rated && player.kind == PlayerKind::Guest;
    entrant.standing.is_none() && !is_name_fixed(player, entrant) && !needs_account
}

/// In a public tournament, an account plays under its own name.
pub fn is_name_fixed(player: &Player, entrant: &Entrant) -> bool {
    player.kind != PlayerKind::Guest && !entrant.tournament.terms.private
}

/// Their name, unless it is one that the server made up for a guest.
pub fn own_name(player: &Player) -> Option<&str> {
    let is_number = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_digit());
    let made_up = player.name.strip_prefix("Guest ").is_some_and(is_number);
    (player.kind != PlayerKind::Guest || !made_up).then_some(&player.name)
}

/// The id of the game that they should be playing now.
pub fn game_in_play(entrant: &Entrant) -> Option<&GameId> {
    let pairing = entrant.pairing.as_ref().filter(|pairing| pairing.points.is_none())?;
    pairing.game_ids.last()
}
