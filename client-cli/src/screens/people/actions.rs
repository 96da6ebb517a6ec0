//! What can be done about another player, both in a list and on their profile: challenging, watching
//! and following them.

use std::time::Duration;

use catchme_protocol::{Contact, Player, PlayerId};
use crossterm::event::KeyCode;

use crate::job::Job;
use crate::server::{User, is_other_person};
use crate::ui::{Destination, NewGameKind};
use crate::widgets::frame::{KeyHint, enabled_keys, offers_key};

/// The server does not announce that somebody has come or gone, so contacts are fetched this often.
pub const REFRESH_INTERVAL: Duration = Duration::from_secs(5);

/// Following and unfollowing have a key each, so that a double press undoes nothing.
pub fn keys(contact: &Contact, my_id: &PlayerId) -> Vec<KeyHint> {
    if !is_other_person(&contact.player, my_id) {
        return Vec::new();
    }
    enabled_keys([
        (true, ("c", "challenge")),
        (contact.game_id.is_some(), ("w", "watch")),
        (!contact.followed, ("f", "follow")),
        (contact.followed, ("u", "unfollow")),
    ])
}

/// Acts on one of [`keys`]. To follow or unfollow, it starts the job `following`.
pub fn handle_key(
    key: KeyCode,
    contact: &Contact,
    me: &User,
    following: &mut Job<()>,
) -> Option<Destination> {
    let KeyCode::Char(letter) = key else { return None };
    if !offers_key(&keys(contact, &me.player.id), letter) {
        return None;
    }
    let id = contact.player.id.clone();
    match letter {
        'c' => Some(Destination::NewGame(NewGameKind::Challenge(id), None)),
        'w' => contact.game_id.as_ref().map(Destination::board),
        'f' | 'u' if !following.is_running() => {
            let api = me.api.clone();
            *following = Job::start(async move { api.set_following(&id, letter == 'f').await });
            None
        }
        _ => None,
    }
}

/// A contact for a player whose presence is not known, as on a leaderboard.
pub fn bare_contact(player: Player) -> Contact {
    Contact {
        player,
        online: false,
        playing: false,
        game_id: None,
        followed: false,
        challengeable: false,
    }
}
