//! The inbox, in words. A row is the other player, the house, and how the matter stands.

use catchme_protocol::{Answer, InboxGame, InboxItem, OpenLobby};
use jiff::Timestamp;

use super::{house_name, offer, pace, player, span};
use crate::words::catalog;

/// `None` for a kind that this version does not know.
pub fn item(item: &InboxItem, my_id: &str) -> Option<[String; 3]> {
    let row = |game: &InboxGame, state| {
        [player(&game.opponent), house_name(&game.house_id, &game.house_name), state]
    };
    let paced =
        |key: &str, game: &InboxGame| say!(key, pace = pace(game.clock, game.days_per_move));
    Some(match item {
        InboxItem::Challenge(challenge) => {
            let [house, terms] = offer(&challenge.lobby, my_id);
            [player(&challenge.lobby.lobby.host), house, say!("inbox-challenge", terms = terms)]
        }
        InboxItem::YourTurn(game) if let Some(deadline) = game.deadline => {
            let key = if game.urgent { "inbox-urgent" } else { "inbox-due" };
            row(game, say!(key, left = time_until(deadline)))
        }
        InboxItem::YourTurn(game) => row(game, paced("inbox-turn", game)),
        InboxItem::Started(game) => row(game, paced("inbox-started", game)),
        InboxItem::Rematch(game) => row(game, paced("inbox-rematch", game)),
        _ => return None,
    })
}

pub fn sent(lobby: &OpenLobby) -> [String; 3] {
    let [house, terms] = offer(lobby, &lobby.lobby.host.id);
    [lobby.opponent.as_ref().map(player).unwrap_or_default(), house, terms]
}

pub fn answer(answer: &Answer) -> String {
    say!("challenge-closed", name = catalog().player(&answer.opponent), reason = answer.reason)
}

fn time_until(deadline: Timestamp) -> String {
    span((deadline.as_millisecond() - Timestamp::now().as_millisecond()).max(0) as u64)
}
