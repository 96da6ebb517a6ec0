//! What becomes of each kind of client message in a *pause*, while a gateway cannot reach the core.

use catchme_protocol::ClientMessage;

use crate::base::json::Received;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PausePolicy {
    /// The gateway answers it alone.
    Ping,
    /// It begins to watch something other than a game. The gateway keeps the latest message under
    /// each name, and repeats those after every pause.
    Watch(&'static str),
    /// It makes the gateway forget each kept `Watch` message whose name begins with this.
    Unwatch(&'static str),
    /// It does no harm if it comes late or twice.
    Repeatable,
    /// A request for quick pairing. It may come late, but is not repeated once it has led to a
    /// game.
    Seek,
    /// It is refused once it is late. If a pause leaves it in doubt, its match is asked whether the
    /// move was made.
    Move,
    /// It is refused once it is late, or in doubt.
    Refuse,
}

impl PausePolicy {
    pub fn of(received: &Received) -> PausePolicy {
        use ClientMessage as Sent;
        let Ok(message) = &received.message else { return PausePolicy::Refuse };
        match message {
            Sent::Ping => PausePolicy::Ping,
            Sent::WatchLobbies => PausePolicy::Watch("lobbies"),
            Sent::UnwatchLobbies => PausePolicy::Unwatch("lobbies"),
            Sent::WatchInbox => PausePolicy::Watch("inbox"),
            Sent::UnwatchInbox => PausePolicy::Unwatch("inbox"),
            Sent::WatchPaths { .. } => PausePolicy::Watch("paths"),
            Sent::Attention { .. } => PausePolicy::Watch("attention"),
            Sent::WatchTournament { .. } => PausePolicy::Watch("tournament"),
            Sent::WatchEntrant { player_id: None, .. } => {
                PausePolicy::Watch("tournament's own entrant")
            }
            Sent::WatchEntrant { .. } => PausePolicy::Watch("tournament's other entrant"),
            Sent::UnwatchTournament => PausePolicy::Unwatch("tournament"),
            Sent::Watch { .. } | Sent::Unwatch { .. } | Sent::CancelPairing => {
                PausePolicy::Repeatable
            }
            Sent::QuickPair(_) => PausePolicy::Seek,
            Sent::Move { .. } => PausePolicy::Move,
            Sent::CreateLobby(_)
            | Sent::CancelLobby { .. }
            | Sent::JoinLobby { .. }
            | Sent::PlayComputer { .. }
            | Sent::Resign { .. }
            | Sent::Abort { .. }
            | Sent::Claim { .. }
            | Sent::Rematch { .. }
            | Sent::OfferTakeback { .. }
            | Sent::AcceptTakeback { .. }
            | Sent::Decline { .. }
            | Sent::Chat { .. } => PausePolicy::Refuse,
        }
    }

    /// Whether the message may be carried out however late it is.
    pub fn can_wait(self) -> bool {
        !matches!(self, PausePolicy::Move | PausePolicy::Refuse)
    }
}
