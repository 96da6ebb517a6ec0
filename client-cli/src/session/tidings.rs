//! What is worth saying about a change in the inbox.

use catchme_protocol::{GameId, Inbox, InboxItem};

use crate::phrases;
use crate::words::catalog;

/// A sentence about one lobby or game.
pub struct Tiding {
    pub id: GameId,
    pub text: String,
}

/// The first thing in `now` that was not in `before`, apart from the game on screen.
pub fn between(before: &Inbox, now: &Inbox, on_screen: Option<&GameId>) -> Option<Tiding> {
    let mut items = now.items.iter().filter(|item| item.id() != on_screen);
    let item = items.find_map(|item| Some((item.id()?, about(item, before)?)));
    let known: Vec<&GameId> = phrases::inbox::answers(before).map(|(id, _)| id).collect();
    let answer = phrases::inbox::answers(now).find(|(id, _)| !known.contains(id));
    item.or(answer).map(|(id, text)| Tiding { id: id.to_owned(), text })
}

fn about(item: &InboxItem, before: &Inbox) -> Option<String> {
    use InboxItem::{Challenge, Ended, Rematch, Started, YourTurn};
    let earlier = before.items.iter().find(|earlier| earlier.id() == item.id());
    let was_sent = before.sent.iter().any(|sent| Some(&sent.id) == item.id());
    let (key, player) = match (item, earlier) {
        (Challenge(challenge), None) => ("news-challenge", &challenge.lobby.host),
        (Rematch(_), Some(Rematch(_))) | (Ended(_), Some(Ended(_) | Rematch(_))) => return None,
        (Ended(game), _) => {
            let name = catalog().player(&game.opponent);
            return Some(say!("game-ended", name = name, verdict = game.verdict()) + ".");
        }
        (Rematch(game), _) => ("news-rematch", &game.opponent),
        (Started(game) | YourTurn(game), None) if was_sent => ("news-accepted", &game.opponent),
        (Started(game), None) => ("news-started", &game.opponent),
        // It may be being played on another device, move after move.
        (YourTurn(game), _) if game.clock.is_some() => return None,
        (YourTurn(game), Some(YourTurn(old))) if game.urgent && !old.urgent => {
            ("news-urgent", &game.opponent)
        }
        (YourTurn(game), None | Some(Started(_))) => ("news-turn", &game.opponent),
        _ => return None,
    };
    Some(say!(key, name = catalog().player(player)))
}
