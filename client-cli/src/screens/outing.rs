//! From a wish for a game to leaving its board.

use std::sync::Arc;

use catchme_protocol::{GameId, QuickPair, Terms, TimeControl};
use catchme_rules::House;

use super::Screen;
use super::game::{self, KnownGame};
use super::places::Go;
use super::waiting::{Waited, wait};
use crate::analyst::Analyst;
use crate::failure::Result;
use crate::referee::{KEYBOARD, Referee};

/// A way into an online game.
#[derive(Clone, Debug)]
pub enum Outing {
    /// Opens a lobby, which may be a challenge.
    Host(Terms),
    /// A lobby's id. Its host waits in it instead.
    Join(GameId),
    /// A game's id. Its players take their seats.
    Watch(GameId),
    /// The id of a finished game, whose opponent's offer is accepted if it still stands.
    Rematch(GameId),
    Pair(QuickPair),
    Computer {
        level: u8,
        proposal: Terms,
    },
}

impl Outing {
    pub fn pair(clock: Option<TimeControl>, rated: bool, head_start: bool) -> Outing {
        Outing::Pair(QuickPair { clock, rated, head_start })
    }
}

/// Leaves `outing` as the way back to wherever it had got to.
pub(super) async fn online(screen: &mut Screen, outing: &mut Outing) -> Result<Go> {
    let accepts_rematch = matches!(outing, Outing::Rematch(_));
    let (game, house) = match wait(screen, outing).await? {
        Waited::Begun(game, house) => (*game, house),
        Waited::Left(go) => return Ok(go),
    };
    screen.session().me.notice = None;
    let me = screen.me().clone();
    let known = KnownGame::new(game, &me.player.id);
    if accepts_rematch && known.is_asked() {
        screen.session().link.send(known.rematch());
    } else if accepts_rematch {
        screen.say(say!("rematch-gone"));
    }
    let analyst = Analyst { house, api: Some(me.api.clone()) };
    let (last, go) = game::play(screen, None, known, analyst).await?;
    if let Go::Back = go {
        screen.say(say!("game-link", link = me.api.address.page(&["games", &last]).as_str()));
    }
    *outing = Outing::Watch(last);
    Ok(go)
}

pub(super) async fn offline(
    screen: &mut Screen,
    house: Arc<House>,
    referee: Referee,
) -> Result<Go> {
    let (game, link) = referee.start().await?;
    let (known, analyst) = (KnownGame::new(game, &KEYBOARD.into()), Analyst { house, api: None });
    Ok(match game::play(screen, Some(link), known, analyst).await?.1 {
        Go::To(place) => Go::Instead(place),
        go => go,
    })
}
