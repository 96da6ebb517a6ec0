//! The user's entry in a tournament: the name that they enter under, and the game that they owe.

use catchme_protocol::{Entrant, GameId, Pairing, Player, PlayerKind};

/// Whether `player` should be asked for a name before entering.
pub fn needs_to_choose_name(player: &Player, entrant: &Entrant) -> bool {
    // Somebody who comes back keeps the name that they had.
    let has_entered_before = entrant.standing.is_some();
    // A guest is refused from a rated tournament under any name.
    let will_be_refused = entrant.tournament.terms.rated && player.kind == PlayerKind::Guest;
    !has_entered_before && !will_be_refused && !is_name_fixed(player, entrant)
}

/// In a public tournament, an account plays under its own name. In a class's, everybody does.
pub fn is_name_fixed(player: &Player, entrant: &Entrant) -> bool {
    let terms = &entrant.tournament.terms;
    terms.class_id.is_some() || player.kind != PlayerKind::Guest && !terms.private
}

/// The player's name, unless the server made it up, as it does with "Guest 1234".
pub fn self_chosen_name(player: &Player) -> Option<&str> {
    if player.kind == PlayerKind::Guest
        && let Some(number) = player.name.strip_prefix("Guest ")
        && number.bytes().all(|byte| byte.is_ascii_digit())
    {
        return None;
    }
    Some(&player.name)
}

/// The entrant's latest duel, if it has no result yet.
pub fn unfinished_duel(entrant: &Entrant) -> Option<&Pairing> {
    entrant.pairing.as_ref().filter(|pairing| pairing.points.is_none())
}

/// The game that the entrant should be playing now.
pub fn current_game(entrant: &Entrant) -> Option<&GameId> {
    unfinished_duel(entrant)?.game_ids.last()
}
