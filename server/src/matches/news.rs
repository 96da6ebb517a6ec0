//! Tells features that games have started and ended.
//!
//! News comes after the commit, so a crash can lose it. A feature that stores something about a
//! game must therefore be able to work it out again from the stored games.

use catchme_protocol::ByRole;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::Matches;
use crate::base::ids::{GameId, PlayerId};
use crate::base::lock::Lock;
use crate::game::scoresheet::Scoresheet;

#[derive(Clone, Debug)]
pub enum News {
    Started(Summary),
    Ended(Summary),
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub game: GameId,
    pub players: ByRole<PlayerId>,
    pub timed: bool,
}

impl Summary {
    pub(super) fn of(sheet: &Scoresheet) -> Summary {
        Summary {
            game: sheet.id.as_str().into(),
            players: ByRole::from_fn(|role| sheet.players[role].id.as_str().into()),
            timed: sheet.time_control.is_some(),
        }
    }
}

#[derive(Default)]
pub(super) struct Listeners(Lock<Vec<UnboundedSender<News>>>);

impl Matches {
    /// All news from now on. No match waits for a listener, so read it without delay.
    pub fn listen(&self) -> UnboundedReceiver<News> {
        let (sender, news) = unbounded_channel();
        self.listeners.0.lock().push(sender);
        news
    }

    pub(super) fn announce(&self, news: &News) {
        match news {
            News::Started(_) => self.parts.metrics.games_started.inc(),
            News::Ended(_) => self.parts.metrics.games_ended.inc(),
        };
        self.listeners.0.lock().retain(|listener| listener.send(news.clone()).is_ok());
    }
}
