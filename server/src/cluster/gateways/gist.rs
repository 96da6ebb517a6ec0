//! As much of a client's message as decides what becomes of it in a pause.

use catchme_protocol::{ClientMessage, GameId};

use crate::base::json::Received;

pub struct Gist {
    pub kind: Kind,
    /// Its `ref`, as JSON.
    pub reference: Option<Box<str>>,
    pub game_id: Option<GameId>,
    /// `None` if it cannot be read.
    pub message: Option<ClientMessage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ping,
    /// Begins to watch something other than a game, in place of the last wish of that name.
    Wish(&'static str),
    /// Ends the wishes whose names begin so.
    Unwish(&'static str),
    /// Anything else that does no harm late or twice.
    Patient,
    Seek,
    Move,
    Other,
}

impl Gist {
    pub fn of(text: Option<&str>) -> Gist {
        let Received { message, reference, game_id } = Received::read(text);
        let message = message.ok();
        Gist { kind: message.as_ref().map_or(Kind::Other, Kind::of), reference, game_id, message }
    }
}

impl Kind {
    fn of(message: &ClientMessage) -> Kind {
        use ClientMessage as Sent;
        match message {
            Sent::Ping => Kind::Ping,
            Sent::WatchLobbies => Kind::Wish("lobbies"),
            Sent::UnwatchLobbies => Kind::Unwish("lobbies"),
            Sent::WatchInbox => Kind::Wish("inbox"),
            Sent::UnwatchInbox => Kind::Unwish("inbox"),
            Sent::Attention { .. } => Kind::Wish("attention"),
            Sent::WatchTournament { .. } => Kind::Wish("tournament"),
            Sent::WatchEntrant { player_id: None, .. } => Kind::Wish("tournament's own entrant"),
            Sent::WatchEntrant { .. } => Kind::Wish("tournament's other entrant"),
            Sent::UnwatchTournament => Kind::Unwish("tournament"),
            Sent::Watch { .. } | Sent::Unwatch { .. } | Sent::CancelPairing => Kind::Patient,
            Sent::QuickPair(_) => Kind::Seek,
            Sent::Move { .. } => Kind::Move,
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
            | Sent::Chat { .. } => Kind::Other,
        }
    }

    /// Whether it may be carried out however late. Anything else is refused once it is late.
    pub fn can_wait(self) -> bool {
        !matches!(self, Kind::Move | Kind::Other)
    }
}
