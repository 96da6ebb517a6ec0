//! The inbox, in words. A row has three cells: the other player, the house, and how the matter stands.

use catchme_protocol::{Answer, GameId, Inbox, InboxGame, InboxItem, Lobby, LobbyEnd, PlayerId};
use jiff::Timestamp;

use super::{
    clock_or_days, duration, house_name_by_id, lobby_house, lobby_terms, name, rated_name,
};
use crate::words::catalog;

/// `None` for a kind of item that this version does not know.
pub fn item_row(item: &InboxItem, my_id: &PlayerId) -> Option<[String; 3]> {
    let (game, status) = match item {
        InboxItem::Challenge(challenge) => {
            let lobby = &challenge.lobby;
            let status = say!("inbox-challenge", terms = lobby_terms(lobby, my_id));
            return Some([rated_name(&lobby.host), lobby_house(lobby), status]);
        }
        InboxItem::YourTurn(game) => (game, turn_status(game)),
        InboxItem::Started(game) => (game, say!("inbox-started", pace = pace(game))),
        InboxItem::Rematch(game) => {
            let mut parts = vec![say!("inbox-rematch", pace = pace(game))];
            parts.extend(missed_ending(game));
            (game, parts.join(" · "))
        }
        InboxItem::Ended(game) => (game, missed_ending(game)?),
        InboxItem::Unknown => return None,
    };
    Some([rated_name(&game.opponent), house_name_by_id(&game.house_id, &game.house_name), status])
}

fn pace(game: &InboxGame) -> String {
    clock_or_days(game.clock, game.days_per_move)
}

fn turn_status(game: &InboxGame) -> String {
    let Some(deadline) = game.deadline else { return say!("inbox-turn", pace = pace(game)) };
    let ms_left = deadline.as_millisecond() - Timestamp::now().as_millisecond();
    let left = duration(ms_left.max(0) as u64);
    if game.urgent { say!("inbox-urgent", left = left) } else { say!("inbox-due", left = left) }
}

/// How a game ended. `None` if the user has already seen that.
fn missed_ending(game: &InboxGame) -> Option<String> {
    Some(say!("inbox-ended", verdict = game.verdict()?, result = catalog().result(game.result?)))
}

/// A challenge that the user has sent.
pub fn sent_row(lobby: &Lobby) -> [String; 3] {
    let opponent = lobby.opponent.as_ref().map(rated_name).unwrap_or_default();
    [opponent, lobby_house(lobby), lobby_terms(lobby, &lobby.host.id)]
}

/// Each challenge and invitation of the user's that was not taken: its id, and what became of it.
pub fn answers(inbox: &Inbox) -> Vec<(&GameId, String)> {
    let mut answers = Vec::new();
    for answer in &inbox.answers {
        answers.push((&answer.lobby_id, challenge_answer(answer)));
    }
    for id in &inbox.withdrawn {
        answers.push((id, format!("{}. {}", say!("invitation-withdrawn"), say!("withdrawn-why"))));
    }
    answers
}

fn challenge_answer(answer: &Answer) -> String {
    let text = say!("challenge-closed", name = name(&answer.opponent), reason = answer.reason);
    match answer.reason {
        LobbyEnd::Withdrawn => format!("{text} {}", say!("withdrawn-why")),
        _ => text,
    }
}
