//! From a wish for a game to leaving its known.

use std::sync::Arc;

use catchme_protocol::{Proposal, TimeControl};
use catchme_rules::House;

use super::Screen;
use super::game::{self, KnownGame};
use super::waiting::{Waited, wait};
use crate::analyst::Analyst;
use crate::failure::Result;
use crate::referee::{KEYBOARD, Referee};
use crate::server::Member;

/// A way into an online game.
#[derive(Clone, Debug)]
pub enum Outing {
    Host(Proposal),
    /// A lobby's id. Its host waits in it instead.
    Join(String),
    /// A game's id. Its players take their seats.
    Watch(String),
    Pair {
        clock: Option<TimeControl>,
        rated: bool,
    },
    Computer {
        level: u8,
        proposal: Proposal,
    },
}

/// Returns what the user may want to keep: the link to their game, or to an open invitation.
pub async fn online(screen: &mut Screen, me: &Member, outing: Outing) -> Result<Option<String>> {
    let mut link = me.api.link();
    let visit = async {
        let (game, house) = match wait(screen, me, &mut link, outing).await? {
            Waited::Begun(game, house) => (*game, house),
            Waited::LeftOpen(link) => return Ok(Some(say!("left-open", link = link))),
            Waited::GaveUp => return Ok(None),
        };
        let analyst = Analyst { house, api: Some(me.api.clone()) };
        let last =
            game::play(screen, &mut link, KnownGame::new(game, &me.player.id), analyst).await?;
        Ok(Some(say!("game-link", link = me.api.address.page(&["games", &last.id]).as_str())))
    };
    let result = visit.await;
    link.close().await;
    result
}

pub async fn offline(screen: &mut Screen, house: Arc<House>, referee: Referee) -> Result<()> {
    let (game, mut link) = referee.start();
    game::play(screen, &mut link, KnownGame::new(game, KEYBOARD), Analyst { house, api: None })
        .await?;
    Ok(())
}
