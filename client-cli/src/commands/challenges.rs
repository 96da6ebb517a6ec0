//! `challenge`, `inbox`, `accept`, `decline` and `withdraw`.

use catchme_protocol::{
    ClientMessage, GameId, Inbox, InboxItem, Lobby, Player, PlayerId, ServerMessage,
};

use super::{people, play, user};
use crate::args::{DuelArgs, GlobalArgs, StartArgs, TermsArgs};
use crate::failure::{Failure, Result};
use crate::server::{Address, Identity, User, has_name};
use crate::ui::{Destination, GameRequest};
use crate::{output, phrases, tty};

/// With `wait`, and at a terminal, it waits for the answer. Otherwise it only sends the challenge.
pub async fn challenge(
    global: &GlobalArgs,
    name_or_link: &str,
    start: &StartArgs,
    terms: &TermsArgs,
    duel: DuelArgs,
    wait: bool,
) -> Result<()> {
    let (mut me, opponent) = people::find_player(global, name_or_link).await?;
    let opponent = opponent.player;
    // The game is on the opponent's server, so a link to a house must be to that server too.
    let server = me.api.address.to_string();
    if start.house.contains("://") {
        let (house_address, _) = Address::split_link(&start.house, &server)?;
        if house_address != me.api.address {
            return Err(Failure::Other(say!("house-elsewhere")));
        }
    }
    let mut terms = play::build_terms(&mut me, start, terms, duel).await?;
    terms.private = true;
    terms.opponent_id = Some(opponent.id.clone());
    if wait && tty::is_interactive() {
        return user::show_screen(me, Destination::OnlineGame(GameRequest::Host(terms))).await;
    }

    user::print_notice(&mut me);
    let pick_answer = |message| match message {
        ServerMessage::LobbyCreated { lobby_id, already_open } => Some((lobby_id, already_open)),
        _ => None,
    };
    let (lobby_id, already_open) =
        me.api.ask_on_socket(ClientMessage::CreateLobby(terms), pick_answer).await?;
    let link = me.api.address.page_url(&["lobbies", &lobby_id]);
    if already_open {
        output::print(&format!("{} {link}", say!("challenge-already-open")))
    } else {
        output::print(&say!(
            "challenge-sent",
            name = phrases::name(&opponent),
            link = link.as_str()
        ))
    }
}

/// With `clear`, it then dismisses all that needs no answer.
pub async fn inbox(global: &GlobalArgs, json: bool, clear: bool) -> Result<()> {
    let me = user::for_printing(Identity::load(global)?).await?;
    let inbox = me.api.inbox().await?;
    if json {
        output::print_json(&inbox)?;
    } else {
        print_inbox(&inbox, &me.player.id)?;
    }
    if clear {
        for item in &inbox.items {
            if let InboxItem::Ended(game) = item {
                me.api.dismiss_from_inbox(&game.game_id).await?;
            }
        }
        for (lobby_id, _) in phrases::inbox::answers(&inbox) {
            me.api.dismiss_from_inbox(lobby_id).await?;
        }
    }
    Ok(())
}

fn print_inbox(inbox: &Inbox, my_id: &PlayerId) -> Result<()> {
    let item_row =
        |item: &InboxItem| Some(row_with_id(item.id()?, phrases::inbox::item_row(item, my_id)?));
    let waiting: Vec<_> = inbox.items.iter().filter_map(item_row).collect();
    let answers = phrases::inbox::answers(inbox).into_iter().map(|(_, text)| vec![text]).collect();
    let sent_row = |lobby: &Lobby| row_with_id(&lobby.id, phrases::inbox::sent_row(lobby));
    let sent = inbox.sent.iter().map(sent_row).collect();

    let mut sections = Vec::new();
    for (heading, rows) in [
        (say!("section-waiting"), waiting),
        (say!("section-answers"), answers),
        (say!("section-sent"), sent),
    ] {
        if !rows.is_empty() {
            sections.push(format!("{heading}\n{}", output::table(&rows)));
        }
    }
    if sections.is_empty() {
        output::print_to_stderr(&say!("inbox-empty"));
        return Ok(());
    }
    output::print(&sections.join("\n"))
}

fn row_with_id(id: &GameId, cells: [String; 3]) -> Vec<String> {
    [vec![id.to_string()], cells.into()].concat()
}

pub async fn accept(global: &GlobalArgs, target: Option<&str>) -> Result<()> {
    let (me, offer) = find_offer(global, target, Direction::Received).await?;
    let request = match offer.kind {
        OfferKind::Challenge => GameRequest::Join(offer.id),
        OfferKind::Rematch => GameRequest::AcceptRematch(offer.id),
    };
    user::show_screen(me, Destination::OnlineGame(request)).await
}

pub async fn decline(global: &GlobalArgs, target: Option<&str>) -> Result<()> {
    let (me, offer) = find_offer(global, target, Direction::Received).await?;
    close_offer(&me, &offer).await?;
    output::print(&say!("you-declined", name = phrases::name(&offer.other_player)))
}

pub async fn withdraw(global: &GlobalArgs, target: Option<&str>) -> Result<()> {
    let (me, offer) = find_offer(global, target, Direction::Sent).await?;
    close_offer(&me, &offer).await?;
    output::print(&say!("you-withdrew", name = phrases::name(&offer.other_player)))
}

/// A challenge or an offer of a rematch, to or from the user.
struct Offer {
    kind: OfferKind,
    /// A challenge's lobby, or the finished game that a rematch would follow.
    id: GameId,
    other_player: Player,
    /// How it is printed in a list.
    row: Vec<String>,
}

enum OfferKind {
    Challenge,
    Rematch,
}

enum Direction {
    Received,
    Sent,
}

/// Declining and withdrawing take the same message. This returns once the server has done it.
async fn close_offer(me: &User, offer: &Offer) -> Result<()> {
    let request = match offer.kind {
        OfferKind::Challenge => ClientMessage::CancelLobby { lobby_id: offer.id.clone() },
        OfferKind::Rematch => ClientMessage::Decline { game_id: offer.id.clone() },
    };
    let pick_answer = |message| match message {
        ServerMessage::LobbyClosed { lobby_id, .. } if lobby_id == offer.id => Some(()),
        ServerMessage::Offers { .. } => Some(()),
        _ => None,
    };
    me.api.ask_on_socket(request, pick_answer).await
}

/// The one offer that `target` names: by its own id, or by the other player's name or id. Without a
/// target, there must be only one offer.
async fn find_offer(
    global: &GlobalArgs,
    target: Option<&str>,
    direction: Direction,
) -> Result<(User, Offer)> {
    let (address, name) = people::split_name_or_link(global, target.unwrap_or_default())?;
    let me = user::for_printing(Identity::load_for(address, global)?).await?;
    let inbox = me.api.inbox().await?;
    let (mut offers, side) = match direction {
        Direction::Received => (received_offers(&inbox, &me.player.id), "received"),
        Direction::Sent => (sent_offers(&inbox), "sent"),
    };
    if target.is_some() {
        offers.retain(|offer| {
            let player = &offer.other_player;
            offer.id == name.as_str() || player.id == name.as_str() || has_name(player, &name)
        });
    }
    let complaint = match offers.len() {
        1 => return Ok((me, offers.remove(0))),
        0 if target.is_none() => say!("no-offers", side = side),
        0 => say!("no-such-offer", side = side, name = name),
        _ => {
            let rows: Vec<_> = offers.into_iter().map(|offer| offer.row).collect();
            format!("{}\n{}", say!("ambiguous-offer"), output::table(&rows).trim_end())
        }
    };
    Err(Failure::Other(complaint))
}

fn received_offers(inbox: &Inbox, my_id: &PlayerId) -> Vec<Offer> {
    let mut offers = Vec::new();
    for item in &inbox.items {
        let (kind, id, other_player) = match item {
            InboxItem::Challenge(challenge) => {
                (OfferKind::Challenge, &challenge.lobby_id, &challenge.lobby.host)
            }
            InboxItem::Rematch(game) => (OfferKind::Rematch, &game.game_id, &game.opponent),
            _ => continue,
        };
        let Some(cells) = phrases::inbox::item_row(item, my_id) else { continue };
        let row = row_with_id(id, cells);
        offers.push(Offer { kind, id: id.clone(), other_player: other_player.clone(), row });
    }
    offers
}

fn sent_offers(inbox: &Inbox) -> Vec<Offer> {
    let mut offers = Vec::new();
    for lobby in &inbox.sent {
        let Some(other_player) = lobby.opponent.clone() else { continue };
        let row = row_with_id(&lobby.id, phrases::inbox::sent_row(lobby));
        offers.push(Offer { kind: OfferKind::Challenge, id: lobby.id.clone(), other_player, row });
    }
    offers
}
