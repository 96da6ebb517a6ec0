//! All that waits for the user, and the challenges that they have sent.

use catchme_protocol::{ClientMessage, GameId, Inbox, InboxItem, Player, PlayerId, ServerMessage};
use crossterm::event::KeyCode;
use ratatui::style::{Style, Stylize};

use super::Screen;
use super::menu::{Menu, Row, Section};
use super::outing::Outing;
use super::page::{Key, Page};
use super::people::Profile;
use super::places::{Go, Place};
use super::screen::Event;
use crate::failure::Result;
use crate::job::Job;
use crate::link::News;
use crate::phrases;

/// A row, by its kind and its id.
#[derive(Clone, PartialEq)]
pub enum Entry {
    Challenge(GameId),
    Rematch(GameId),
    Game(GameId),
    Ended(GameId),
    Answer(GameId),
    Sent(GameId),
}

pub fn place() -> Place {
    Place::Inbox(Menu::default())
}

pub(super) async fn visit(screen: &mut Screen, menu: &mut Menu<Entry>) -> Result<Go> {
    let mut dismissal = Job::default();
    loop {
        show(screen, menu)?;
        tokio::select! {
            done = dismissal.done() => done.unwrap_or_else(|failure| screen.say(failure)),
            event = screen.next() => match event? {
                Event::Input(input) if input.is_back() => return Ok(Go::Back),
                Event::Input(input) => {
                    menu.steer(input.key());
                    let act = |entry| act(screen, entry, input.key(), &mut dismissal);
                    if let Some(place) = menu.chosen().and_then(act) {
                        // Back from a game, the cursor is wanted on whatever is then first.
                        if let Place::Outing(_) = place {
                            *menu = Menu::default();
                        }
                        return Ok(Go::To(place));
                    }
                }
                // A second press, or a race with the other player. Either way the row is going.
                Event::News(News::Message(ServerMessage::Error { problem, .. })) if problem.code == "lobby_not_found" => {}
                Event::News(news) => screen.overhear(news),
                Event::Go(Place::Inbox(_)) => {}
                Event::Go(place) => return Ok(Go::To(place)),
            },
        }
    }
}

/// Enter only ever opens, so that one press too many agrees to nothing.
fn act(screen: &mut Screen, entry: Entry, key: KeyCode, dismissal: &mut Job<()>) -> Option<Place> {
    use KeyCode::{Char, Enter};
    let inbox = screen.session().inbox.as_ref()?;
    let outing = match (key, entry) {
        (Char('p'), entry) => return Some(Profile::place(other_player(inbox, &entry)?)),
        (Enter, Entry::Challenge(id)) => {
            let InboxItem::Challenge(challenge) = item(inbox, &id)? else { return None };
            return Some(Place::Challenge(challenge.lobby.clone().into()));
        }
        (Enter, Entry::Game(id) | Entry::Rematch(id) | Entry::Ended(id)) => Outing::Watch(id),
        (Enter, Entry::Sent(id)) | (Char('y'), Entry::Challenge(id)) => Outing::Join(id),
        (Char('y'), Entry::Rematch(id)) => Outing::Rematch(id),
        (Char('n'), Entry::Challenge(lobby_id) | Entry::Sent(lobby_id)) => {
            request(screen, ClientMessage::CancelLobby { lobby_id });
            return None;
        }
        (Char('n'), Entry::Rematch(game_id)) => {
            request(screen, ClientMessage::Decline { game_id });
            return None;
        }
        (Enter | Char('n'), Entry::Answer(id)) | (Char('n'), Entry::Ended(id)) => {
            let api = screen.me().api.clone();
            *dismissal = Job::start(async move { api.dismiss(&id).await });
            return None;
        }
        _ => return None,
    };
    Some(Place::Outing(outing))
}

/// Returns whether it was sent, and tells the user if it was not.
pub(super) fn request(screen: &mut Screen, message: ClientMessage) -> bool {
    let connected = screen.session().greeted;
    match connected {
        true => screen.session().link.send(message),
        false => screen.say(say!("not-sent")),
    }
    connected
}

fn item<'a>(inbox: &'a Inbox, id: &GameId) -> Option<&'a InboxItem> {
    inbox.items.iter().find(|item| item.id() == Some(id))
}

fn other_player<'a>(inbox: &'a Inbox, entry: &Entry) -> Option<&'a Player> {
    match entry {
        Entry::Sent(id) => inbox.sent.iter().find(|sent| sent.id == *id)?.opponent.as_ref(),
        Entry::Answer(id) => Some(&inbox.answers.iter().find(|it| it.lobby_id == *id)?.opponent),
        Entry::Challenge(id) | Entry::Rematch(id) | Entry::Game(id) | Entry::Ended(id) => {
            match item(inbox, id)? {
                InboxItem::Challenge(challenge) => Some(&challenge.lobby.host),
                other => Some(&other.game()?.opponent),
            }
        }
    }
}

fn show(screen: &mut Screen, menu: &mut Menu<Entry>) -> Result<()> {
    let session = screen.session();
    match &session.inbox {
        Some(inbox) => menu.fill(sections(inbox, &session.me.player.id)),
        None => menu.fill([Section::new(None, []).or(say!("loading"))]),
    }
    let mut keys: Vec<Key> = match menu.chosen() {
        Some(Entry::Challenge(_) | Entry::Rematch(_)) => {
            vec![("y", "accept"), ("n", "decline"), ("Enter", "open")]
        }
        Some(Entry::Game(_)) => vec![("Enter", "open")],
        Some(Entry::Ended(_)) => vec![("Enter", "open"), ("n", "dismiss")],
        Some(Entry::Sent(_)) => vec![("n", "withdraw"), ("Enter", "open")],
        Some(Entry::Answer(_)) => vec![("Enter", "dismiss")],
        None => Vec::new(),
    };
    keys.push(("q", "back"));
    keys.extend(menu.chosen().map(|_| ("p", "player")));
    keys.push(("↑↓", "choose"));
    // The row may have been cut short.
    let whole = menu.row().filter(|row| row.cells.len() > 1).map(|row| row.cells.join(" · "));
    let page = Page {
        title: say!("inbox-title"),
        prompt: whole.unwrap_or_default().dim(),
        keys,
        at_leisure: true,
        ..Page::default()
    };
    screen.show(page, |buffer, area| menu.draw(buffer, area, Vec::new()))
}

fn sections(inbox: &Inbox, my_id: &PlayerId) -> [Section<Entry>; 3] {
    let item = |item: &InboxItem| {
        let id = item.id()?.to_owned();
        let (entry, pressing) = match item {
            InboxItem::Challenge(_) => (Entry::Challenge(id), false),
            InboxItem::Rematch(_) => (Entry::Rematch(id), false),
            InboxItem::Ended(_) => (Entry::Ended(id), false),
            InboxItem::YourTurn(game) | InboxItem::Started(game) => {
                (Entry::Game(id), game.urgent || game.clock.is_some())
            }
            _ => return None,
        };
        let style = if pressing { Style::new().yellow().bold() } else { Style::new() };
        Some(Row { style, ..Row::new(entry, phrases::inbox::item(item, my_id)?) })
    };
    let answers = phrases::inbox::answers(inbox)
        .map(|(id, text)| Row::new(Entry::Answer(id.to_owned()), [text]));
    let sent = (inbox.sent.iter())
        .map(|sent| Row::new(Entry::Sent(sent.id.clone()), phrases::inbox::sent(sent)));
    [
        Section::new(Some(say!("section-waiting")), inbox.items.iter().filter_map(item))
            .or(say!("inbox-empty")),
        Section::new(Some(say!("section-answers")), answers),
        Section::new(Some(say!("section-sent")), sent),
    ]
}
