//! Quick pairing that goes on while the user plays the computer or solves puzzles.

use catchme_protocol::{ClientMessage, GameId, Problem, QuickPair, ServerMessage};

use crate::connection::{Connection, Requester};

#[derive(Default)]
pub struct BackgroundSearch(Option<QuickPair>);

impl BackgroundSearch {
    /// Takes a search over from the screen that began it.
    pub fn begin(&mut self, search: QuickPair, connection: &Connection) {
        self.0 = Some(QuickPair { resume: true, ..search });
        self.send(connection);
    }

    /// Hands the search back to a screen. Returns false if it has ended meanwhile.
    pub fn take_back(&mut self) -> bool {
        self.0.take().is_some()
    }

    /// A search ends with its socket, so call this on each new one.
    pub fn send(&self, connection: &Connection) {
        if let Some(search) = self.0 {
            connection.send_as(Requester::SEARCH, ClientMessage::QuickPair(search));
        }
    }

    pub fn is_answered_by(&self, message: &ServerMessage, requester: Option<Requester>) -> bool {
        requester == Some(Requester::SEARCH)
            || self.0.is_some() && matches!(message, ServerMessage::SeekClosed { .. })
    }

    /// Returns the game that the search has led to, if it has. The socket does not watch it.
    pub fn take_answer(
        &mut self,
        answer: ServerMessage,
        connection: &Connection,
    ) -> Option<GameId> {
        let game_id = match answer {
            ServerMessage::Snapshot { game, .. } => {
                connection.send(ClientMessage::Unwatch { game_id: game.id.clone() });
                Some(game.id)
            }
            ServerMessage::Error { problem, .. } => match problem.code.as_str() {
                // The search goes on by itself after the pause.
                "interrupted" | "server_paused" => return None,
                _ => paired_game(&problem),
            },
            _ => None,
        };
        self.0 = None;
        game_id
    }
}

/// The game that an `already_paired` refusal names.
pub fn paired_game(problem: &Problem) -> Option<GameId> {
    Some(problem.details.get("game_id")?.as_str()?.into())
}
