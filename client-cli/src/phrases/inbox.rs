//! The inbox, in words. A row is the other player, the house, and how the matter stands.

use catchme_protocol::{Answer, GameId, Inbox, InboxGame, InboxItem, Lobby, LobbyEnd, PlayerId};
use jiff::Timestamp;

use super::{house_name, offer, pace, player, span};
use crate::words::catalog;

/// `None` for a kind that this version does not know.
pub fn item(item: &InboxItem, my_id: &PlayerId) -> Option<[String; 3]> {
    let row = |game: &InboxGame, state| {
        [player(&game.opponent), house_name(&game.house_id, &game.house_name), state]
    };
    let paced =
        |key: &str, game: &InboxGame| say!(key, pace = pace(game.clock, game.days_per_move));
    Some(match item {
        InboxItem::Challenge(challenge) => {
            let [house, terms] = offer(&challenge.lobby, my_id);
            [player(&challenge.lobby.host), house, say!("inbox-challenge", terms = terms)]
        }
        InboxItem::YourTurn(game) if let Some(deadline) = game.deadline => {
            let key = if game.urgent { "inbox-urgent" } else { "inbox-due" };
            row(game, say!(key, left = time_until(deadline)))
        }
        InboxItem::YourTurn(game) => row(game, paced("inbox-turn", game)),
        InboxItem::Started(game) => row(game, paced("inbox-started", game)),
        InboxItem::Rematch(game) => {
            let offer = paced("inbox-rematch", game);
            row(game, ending(game).into_iter().fold(offer, |offer, ending| offer + " · " + &ending))
        }
        InboxItem::Ended(game) => row(game, ending(game)?),
        _ => return None,
    })
}

/// How a game ended, if the user has missed that.
fn ending(game: &InboxGame) -> Option<String> {
    Some(say!("inbox-ended", verdict = game.verdict()?, result = catalog().result(game.result?)))
}

pub fn sent(lobby: &Lobby) -> [String; 3] {
    let [house, terms] = offer(lobby, &lobby.host.id);
    [lobby.opponent.as_ref().map(player).unwrap_or_default(), house, terms]
}

/// What became of each challenge and invitation that was not taken, with its id.
pub fn answers(inbox: &Inbox) -> impl Iterator<Item = (&GameId, String)> {
    let withdrawn = || format!("{}. {}", say!("invitation-withdrawn"), say!("withdrawn-why"));
    let challenges = inbox.answers.iter().map(|it| (&it.lobby_id, answer(it)));
    challenges.chain(inbox.withdrawn.iter().map(move |id| (id, withdrawn())))
}

fn answer(Answer { opponent, reason, .. }: &Answer) -> String {
    let text = say!("challenge-closed", name = catalog().player(opponent), reason = reason);
    match reason {
        LobbyEnd::Withdrawn => format!("{text} {}", say!("withdrawn-why")),
        _ => text,
    }
}

fn time_until(deadline: Timestamp) -> String {
    span((deadline.as_millisecond() - Timestamp::now().as_millisecond()).max(0) as u64)
}
