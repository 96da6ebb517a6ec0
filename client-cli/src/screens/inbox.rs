//! All that waits for the user, and the challenges that they have sent.

use catchme_protocol::{ClientMessage, GameId, Inbox, InboxItem, Player, PlayerId, ServerMessage};
use crossterm::event::KeyCode;
use ratatui::style::{Style, Stylize};

use crate::connection::ConnectionEvent;
use crate::failure::Result;
use crate::job::Job;
use crate::phrases;
use crate::ui::{Destination, Event, GameRequest, Navigation, Ui};
use crate::widgets::frame::{KeyHint, OpensNewGames, ScreenFrame};
use crate::widgets::menu::{Menu, Row, Section};

/// What a row stands for, with the id of its lobby or game.
#[derive(Clone, PartialEq)]
enum Entry {
    /// A challenge to the user.
    Challenge(GameId),
    /// A finished game whose opponent offers a rematch.
    Rematch(GameId),
    /// A game that waits for the user.
    Game(GameId),
    /// A slow game that ended while the user was away.
    Ended(GameId),
    /// A challenge or an invitation of the user's that was not taken.
    Answer(GameId),
    /// A challenge of the user's that is still open.
    Sent(GameId),
}

#[derive(Default)]
pub struct InboxScreen {
    menu: Menu<Entry>,
    dismissing: Job<()>,
}

impl InboxScreen {
    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        loop {
            self.draw(ui)?;
            tokio::select! {
                dismissed = self.dismissing.result() => {
                    if let Err(failure) = dismissed {
                        ui.notify(failure);
                    }
                }
                event = ui.next_event() => match event? {
                    Event::Input(input) if input.is_back() => return Ok(Navigation::Back),
                    Event::Input(input) => {
                        if let Some(destination) = self.handle_key(input.key(), ui) {
                            // After a game, the cursor should be on whatever is then first.
                            if let Destination::OnlineGame(_) = destination {
                                self.menu = Menu::default();
                            }
                            return Ok(Navigation::Push(destination));
                        }
                    }
                    // The user pressed `n` twice, or the other player was quicker. Either way the
                    // row is about to go, as they wanted.
                    Event::Connection(ConnectionEvent::Message(ServerMessage::Error { problem, .. }))
                        if problem.code == "lobby_not_found" => {}
                    Event::Connection(event) => ui.handle_unwanted(event),
                    Event::GoTo(Destination::Inbox) => {}
                    Event::GoTo(destination) => return Ok(Navigation::Push(destination)),
                },
            }
        }
    }

    /// Enter never accepts anything, so that pressing it once too often starts no game.
    fn handle_key(&mut self, key: KeyCode, ui: &mut Ui) -> Option<Destination> {
        use KeyCode::{Char, Enter};

        self.menu.move_cursor(key);
        let inbox = ui.online().inbox.as_ref()?;
        match (key, self.menu.chosen()?) {
            (Char('p'), entry) => Some(Destination::Profile(other_player(inbox, &entry)?.clone())),
            (Enter, Entry::Challenge(id)) => {
                let InboxItem::Challenge(challenge) = find_item(inbox, &id)? else { return None };
                Some(Destination::Challenge(challenge.lobby.clone().into()))
            }
            (Enter, Entry::Game(id) | Entry::Rematch(id) | Entry::Ended(id)) => {
                Some(Destination::board(&id))
            }
            (Enter, Entry::Sent(id)) | (Char('y'), Entry::Challenge(id)) => {
                Some(Destination::OnlineGame(GameRequest::Join(id)))
            }
            (Char('y'), Entry::Rematch(id)) => {
                Some(Destination::OnlineGame(GameRequest::AcceptRematch(id)))
            }
            (Char('n'), Entry::Challenge(lobby_id) | Entry::Sent(lobby_id)) => {
                ui.send_if_connected(ClientMessage::CancelLobby { lobby_id });
                None
            }
            (Char('n'), Entry::Rematch(game_id)) => {
                ui.send_if_connected(ClientMessage::Decline { game_id });
                None
            }
            (Enter | Char('n'), Entry::Answer(id)) | (Char('n'), Entry::Ended(id)) => {
                let api = ui.me().api.clone();
                self.dismissing = Job::start(async move { api.dismiss_from_inbox(&id).await });
                None
            }
            _ => None,
        }
    }

    fn draw(&mut self, ui: &mut Ui) -> Result<()> {
        let session = ui.online();
        match &session.inbox {
            Some(inbox) => self.menu.set_sections(sections(inbox, &session.me.player.id)),
            None => self.menu.set_sections([Section::new([]).if_empty(say!("loading"))]),
        }
        let mut frame = ScreenFrame {
            title: say!("inbox-title"),
            keys: self.keys(),
            opens_new_games: OpensNewGames::IfAttended,
            ..ScreenFrame::default()
        };
        // The prompt repeats the chosen row in full, since its columns may have been cut short.
        if let Some(row) = self.menu.chosen_row()
            && row.cells.len() > 1
        {
            frame.prompt = row.cells.join(" · ").dim();
        }
        ui.draw(frame, |buffer, area| self.menu.draw(buffer, area, Vec::new()))
    }

    fn keys(&self) -> Vec<KeyHint> {
        let mut keys = match self.menu.chosen() {
            Some(Entry::Challenge(_) | Entry::Rematch(_)) => {
                vec![("y", "accept"), ("n", "decline"), ("Enter", "open")]
            }
            Some(Entry::Game(_)) => vec![("Enter", "open")],
            Some(Entry::Ended(_)) => vec![("Enter", "open"), ("n", "dismiss")],
            Some(Entry::Sent(_)) => vec![("n", "withdraw"), ("Enter", "open")],
            Some(Entry::Answer(_)) => vec![("Enter", "dismiss")],
            None => return vec![("q", "back"), ("↑↓", "choose")],
        };
        keys.extend([("q", "back"), ("p", "player"), ("↑↓", "choose")]);
        keys
    }
}

fn find_item<'a>(inbox: &'a Inbox, id: &GameId) -> Option<&'a InboxItem> {
    inbox.items.iter().find(|item| item.id() == Some(id))
}

fn other_player<'a>(inbox: &'a Inbox, entry: &Entry) -> Option<&'a Player> {
    match entry {
        Entry::Sent(id) => inbox.sent.iter().find(|lobby| lobby.id == *id)?.opponent.as_ref(),
        Entry::Answer(id) => {
            let answer = inbox.answers.iter().find(|answer| answer.lobby_id == *id)?;
            Some(&answer.opponent)
        }
        Entry::Challenge(id) | Entry::Rematch(id) | Entry::Game(id) | Entry::Ended(id) => {
            match find_item(inbox, id)? {
                InboxItem::Challenge(challenge) => Some(&challenge.lobby.host),
                item => Some(&item.game()?.opponent),
            }
        }
    }
}

fn sections(inbox: &Inbox, my_id: &PlayerId) -> [Section<Entry>; 3] {
    let waiting = inbox.items.iter().filter_map(|item| item_row(item, my_id));
    let answers = phrases::inbox::answers(inbox)
        .into_iter()
        .map(|(id, text)| Row::new(Entry::Answer(id.clone()), [text]));
    let sent = inbox
        .sent
        .iter()
        .map(|lobby| Row::new(Entry::Sent(lobby.id.clone()), phrases::inbox::sent_row(lobby)));
    [
        Section::new(waiting).heading(say!("section-waiting")).if_empty(say!("inbox-empty")),
        Section::new(answers).heading(say!("section-answers")),
        Section::new(sent).heading(say!("section-sent")),
    ]
}

fn item_row(item: &InboxItem, my_id: &PlayerId) -> Option<Row<Entry>> {
    let id = item.id()?.clone();
    let mut style = Style::new();
    let entry = match item {
        InboxItem::Challenge(_) => Entry::Challenge(id),
        InboxItem::Rematch(_) => Entry::Rematch(id),
        InboxItem::Ended(_) => Entry::Ended(id),
        InboxItem::YourTurn(game) | InboxItem::Started(game) => {
            if game.urgent || game.clock.is_some() {
                style = style.yellow().bold();
            }
            Entry::Game(id)
        }
        InboxItem::Unknown => return None,
    };
    Some(Row { style, ..Row::new(entry, phrases::inbox::item_row(item, my_id)?) })
}
