//! Whether two people who wait want the same game. Each has a search or an open lobby.

use catchme_protocol::{HouseSize, Player, PlayerKind, QuickPair, RoleChoice, Terms};

use crate::delivery::Hub;
use crate::game::days_per_move::DaysPerMove;

/// Whether the server may bring these two together unasked. Bots meet only bots.
pub fn may_meet(one: &Player, other: &Player, hub: &Hub) -> bool {
    one.id != other.id
        && (one.kind == PlayerKind::Bot) == (other.kind == PlayerKind::Bot)
        && !hub.ignores.keep_apart(&one.id, &other.id)
}

fn allows_unrated(search: &QuickPair) -> bool {
    !search.rated || search.flexible
}

/// Their duel is rated if both want that.
pub fn searches_fit(one: &QuickPair, other: &QuickPair) -> bool {
    one.clock == other.clock
        && (one.rated && other.rated || allows_unrated(one) && allows_unrated(other))
}

/// Nobody is put into a house or a position that their opponent has made, since it may be a trap.
pub fn search_fits_lobby(search: &QuickPair, lobby: &Terms) -> bool {
    let is_fair_house = lobby.house_id.as_ref().is_none_or(|id| catchme_houses::get(id).is_some());
    let is_usual_duel = lobby.duel && lobby.fresh_house == Some(HouseSize::Medium);
    search.clock == lobby.clock
        && lobby.days_per_move.is_none_or(|days| days == DaysPerMove::MOST.0)
        && (if lobby.rated { search.rated } else { allows_unrated(search) })
        && (search.head_start || !lobby.head_start)
        && lobby.opening.is_empty()
        && (is_usual_duel || search.flexible && is_fair_house)
}

/// Both terms must have been checked. In a duel each plays both roles, so any two roles fit.
pub fn lobbies_fit(one: &Terms, other: &Terms) -> bool {
    let game = |terms: &Terms| Terms { role: RoleChoice::Random, or_join: false, ..terms.clone() };
    let want_one_role = !one.duel && one.role == other.role && one.role != RoleChoice::Random;
    game(one) == game(other) && !want_one_role
}

/// The role of a host whose guest has asked for one too. The host's own choice comes first.
pub fn host_role(host: RoleChoice, guest: RoleChoice) -> RoleChoice {
    match (host, guest) {
        (RoleChoice::Random, RoleChoice::Gangster) => RoleChoice::Sheriff,
        (RoleChoice::Random, RoleChoice::Sheriff) => RoleChoice::Gangster,
        _ => host,
    }
}
