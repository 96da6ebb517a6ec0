//! Comparing two states of the inbox, to find what is worth telling the user.

use catchme_protocol::{GameId, Inbox, InboxItem};

use crate::phrases;

/// A sentence for the top line, such as "Ann challenges you."
pub struct InboxNews {
    /// The lobby or the game that it is about.
    pub id: GameId,
    pub text: String,
}

impl InboxNews {
    /// The first thing in `now` that was not in `before`. The game on screen speaks for itself.
    pub fn between(before: &Inbox, now: &Inbox, on_screen: Option<&GameId>) -> Option<InboxNews> {
        for item in &now.items {
            if let Some(id) = item.id()
                && Some(id) != on_screen
                && let Some(text) = describe_change(item, before)
            {
                return Some(InboxNews { id: id.clone(), text });
            }
        }
        for (id, text) in phrases::inbox::answers(now) {
            if !has_answer(before, id) {
                return Some(InboxNews { id: id.clone(), text });
            }
        }
        None
    }

    /// Whether its lobby or game is still in the inbox.
    pub fn is_still_in(&self, inbox: &Inbox) -> bool {
        inbox.items.iter().any(|item| item.id() == Some(&self.id)) || has_answer(inbox, &self.id)
    }
}

/// Whether the inbox says that the user's challenge or invitation was not taken.
fn has_answer(inbox: &Inbox, lobby_id: &GameId) -> bool {
    inbox.answers.iter().any(|answer| answer.lobby_id == *lobby_id)
        || inbox.withdrawn.contains(lobby_id)
}

/// `None` if `item` says nothing that the inbox did not say `before`.
fn describe_change(item: &InboxItem, before: &Inbox) -> Option<String> {
    use InboxItem::{Challenge, Ended, Rematch, Started, YourTurn};

    let earlier_item = before.items.iter().find(|earlier| earlier.id() == item.id());
    let was_my_challenge = before.sent.iter().any(|lobby| Some(&lobby.id) == item.id());
    let (key, player) = match (item, earlier_item) {
        (Challenge(challenge), None) => ("news-challenge", &challenge.lobby.host),
        (Rematch(_), Some(Rematch(_))) | (Ended(_), Some(Ended(_) | Rematch(_))) => return None,
        (Ended(game), _) => {
            let name = phrases::name(&game.opponent);
            return Some(say!("game-ended", name = name, verdict = game.verdict()) + ".");
        }
        (Rematch(game), _) => ("news-rematch", &game.opponent),
        (Started(game) | YourTurn(game), None) if was_my_challenge => {
            ("news-accepted", &game.opponent)
        }
        (Started(game), None) => ("news-started", &game.opponent),
        // The user may be playing a timed game on another device. Each turn would ring the bell.
        (YourTurn(game), _) if game.clock.is_some() => return None,
        (YourTurn(game), Some(YourTurn(earlier))) if game.urgent && !earlier.urgent => {
            ("news-urgent", &game.opponent)
        }
        (YourTurn(game), None | Some(Started(_))) => ("news-turn", &game.opponent),
        _ => return None,
    };
    Some(say!(key, name = phrases::name(player)))
}
