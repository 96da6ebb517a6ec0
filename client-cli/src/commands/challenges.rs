//! `challenge`, `inbox`, `accept`, `decline` and `withdraw`.

use catchme_protocol::{
    ClientMessage, GameId, Inbox, InboxItem, Lobby, Player, PlayerId, ServerMessage,
};

use super::{member, people, play};
use crate::args::{Format, Place, Seat, Who};
use crate::failure::{Failure, Result};
use crate::link::Link;
use crate::screens::Outing;
use crate::server::{Address, Identity, Member, is_named};
use crate::words::catalog;
use crate::{output, phrases, tty};

/// At a terminal it waits for the answer, unless told not to.
pub async fn challenge(
    who: &Who,
    target: &str,
    place: &Place,
    seat: &Seat,
    format: Format,
    wait: bool,
) -> Result<()> {
    let (address, name) = people::locate(who, target)?;
    let who = &Who { server: address.to_string(), ..who.clone() };
    let opponent = member(Identity::on(address.clone(), who)?).await?.api.find(&name).await?.player;
    if place.house.contains("://") && Address::locate(&place.house, &who.server)?.0 != address {
        return Err(Failure::Said(say!("house-elsewhere")));
    }
    let (me, mut proposal) = play::proposal(who, place, seat, format, false).await?;
    (proposal.private, proposal.opponent_id) = (true, Some(opponent.id.clone()));
    if wait && tty::is_interactive() {
        return play::online(me, Outing::Host(proposal)).await;
    }
    me.notice.inspect(|notice| output::remark(notice));
    let ask = |link: &Link| link.send(ClientMessage::CreateLobby(proposal.clone()));
    let created = |message| match message {
        ServerMessage::LobbyCreated { lobby_id, already_open } => Some((lobby_id, already_open)),
        _ => None,
    };
    let (id, already_open) = me.api.exchange(ask, created).await?;
    let link = me.api.address.page(&["lobbies", &id]);
    if already_open {
        return output::print(&format!("{} {link}", say!("challenge-already-open")));
    }
    output::print(&say!("challenge-sent", name = catalog().player(&opponent), link = link.as_str()))
}

pub async fn inbox(who: &Who, json: bool, clear: bool) -> Result<()> {
    let me = member(Identity::of(who)?).await?;
    let inbox = me.api.inbox().await?;
    match json {
        true => output::json(&inbox)?,
        false => print(&inbox, &me.player.id)?,
    }
    if clear {
        let endings = inbox.items.iter().filter(|item| matches!(item, InboxItem::Ended(_)));
        let answers = phrases::inbox::answers(&inbox).map(|(id, _)| id);
        for id in endings.filter_map(InboxItem::id).chain(answers) {
            me.api.dismiss(id).await?;
        }
    }
    Ok(())
}

fn print(inbox: &Inbox, my_id: &PlayerId) -> Result<()> {
    let items =
        inbox.items.iter().filter_map(|it| Some(row(it.id()?, phrases::inbox::item(it, my_id)?)));
    let answers = phrases::inbox::answers(inbox).map(|(_, text)| vec![text]);
    let sent = inbox.sent.iter().map(|sent| row(&sent.id, phrases::inbox::sent(sent)));
    let sections: [(_, Vec<_>); 3] =
        [("waiting", items.collect()), ("answers", answers.collect()), ("sent", sent.collect())];
    let sections: Vec<String> = (sections.iter().filter(|section| !section.1.is_empty()))
        .map(|(name, rows)| {
            format!("{}\n{}", say!(format!("section-{name}")), output::columns(rows))
        })
        .collect();
    if sections.is_empty() {
        output::remark(&say!("inbox-empty"));
        return Ok(());
    }
    output::print(&sections.join("\n"))
}

fn row(id: &str, cells: [String; 3]) -> Vec<String> {
    [vec![id.to_owned()], cells.into()].concat()
}

/// A challenge or an offer of a rematch, to or from the user.
struct Offer {
    id: GameId,
    other: Player,
    is_rematch: bool,
    cells: [String; 3],
}

pub async fn accept(who: &Who, target: Option<&str>) -> Result<()> {
    let (me, offer) = pick(who, target, false).await?;
    tty::require()?;
    play::online(
        me,
        if offer.is_rematch { Outing::Rematch(offer.id) } else { Outing::Join(offer.id) },
    )
    .await
}

/// Declines an offer to the user, or withdraws a challenge that they have `sent`.
pub async fn refuse(who: &Who, target: Option<&str>, sent: bool) -> Result<()> {
    let (me, Offer { id, other, is_rematch, .. }) = pick(who, target, sent).await?;
    let ask = |link: &Link| match is_rematch {
        true => link.send(ClientMessage::Decline { game_id: id.clone() }),
        false => link.send(ClientMessage::CancelLobby { lobby_id: id.clone() }),
    };
    let done = |message| match message {
        ServerMessage::LobbyClosed { lobby_id, .. } => (lobby_id == id).then_some(()),
        ServerMessage::Offers { .. } => Some(()),
        _ => None,
    };
    me.api.exchange(ask, done).await?;
    let name = catalog().player(&other);
    output::print(&say!(if sent { "you-withdrew" } else { "you-declined" }, name = name))
}

/// The one offer that `target` means: by its id, or by the other player's name or id.
async fn pick(who: &Who, target: Option<&str>, sent: bool) -> Result<(Member, Offer)> {
    let (address, name) = people::locate(who, target.unwrap_or_default())?;
    let me = member(Identity::on(address, who)?).await?;
    let inbox = me.api.inbox().await?;
    let received = |item: &InboxItem| {
        let (other, is_rematch) = match item {
            InboxItem::Challenge(challenge) => (challenge.lobby.host.clone(), false),
            InboxItem::Rematch(game) => (game.opponent.clone(), true),
            _ => return None,
        };
        let cells = phrases::inbox::item(item, &me.player.id)?;
        Some(Offer { id: item.id()?.to_owned(), other, is_rematch, cells })
    };
    let own = |open: &Lobby| {
        let (id, cells) = (open.id.clone(), phrases::inbox::sent(open));
        Some(Offer { id, other: open.opponent.clone()?, is_rematch: false, cells })
    };
    let mut offers: Vec<Offer> = match sent {
        true => inbox.sent.iter().filter_map(own).collect(),
        false => inbox.items.iter().filter_map(received).collect(),
    };
    offers.retain(|it| {
        target.is_none() || *it.id == *name || *it.other.id == *name || is_named(&it.other, &name)
    });
    let side = if sent { "sent" } else { "received" };
    Err(Failure::Said(match offers.len() {
        1 => return Ok((me, offers.remove(0))),
        0 if target.is_none() => say!("no-offers", side = side),
        0 => say!("no-such-offer", side = side, name = name),
        _ => {
            let rows: Vec<_> =
                offers.into_iter().map(|offer| row(&offer.id, offer.cells)).collect();
            format!("{}\n{}", say!("ambiguous-offer"), output::columns(&rows).trim_end())
        }
    }))
}
