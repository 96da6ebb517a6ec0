//! The lobby's one list. Its cursor stays on its entry while others come and go.

use catchme_protocol::{Game, Lobby};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::form::Start;
use crate::output::fit;
use crate::phrases;

const STARTS: [(char, Start); 4] =
    [('h', Start::Host), ('c', Start::Computer), ('p', Start::Pair), ('o', Start::Local)];

/// Something to open, by its id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Start(Start),
    Lobby(String),
    Game(String),
    Replay(String),
}

pub struct List {
    pub lobbies: Vec<Lobby>,
    pub live: Vec<Game>,
    pub unfinished: Vec<Game>,
    pub finished: Vec<Game>,
    my_id: String,
    /// It may name an entry that has gone. Enter then opens nothing, rather than a neighbour.
    cursor: Entry,
}

type Row = (Entry, [String; 3]);

impl List {
    pub fn new(my_id: &str) -> List {
        List {
            lobbies: Vec::new(),
            live: Vec::new(),
            unfinished: Vec::new(),
            finished: Vec::new(),
            my_id: my_id.to_owned(),
            cursor: Entry::Start(Start::Host),
        }
    }

    /// Moves the cursor, or returns what `key` opens.
    pub fn take(&mut self, key: KeyCode) -> Option<Entry> {
        let rows = self.sections().into_iter().flat_map(|section| section.1);
        let entries: Vec<Entry> = rows.map(|row| row.0).collect();
        let place = entries.iter().position(|entry| *entry == self.cursor);
        let place = match (key, place) {
            (KeyCode::Enter, place) => return place.map(|_| self.cursor.clone()),
            (KeyCode::Char(c), _) => {
                return STARTS.iter().find(|start| start.0 == c).map(|start| Entry::Start(start.1));
            }
            (KeyCode::Down | KeyCode::Tab, Some(place)) => place + 1,
            (KeyCode::Up | KeyCode::BackTab, Some(place)) => place + entries.len() - 1,
            (KeyCode::End, _) => entries.len() - 1,
            (KeyCode::Home, _) | (_, None) => 0,
            (_, Some(place)) => place,
        };
        self.cursor = entries[place % entries.len()].clone();
        None
    }

    pub fn draw(&self, buffer: &mut Buffer, area: Rect) {
        let columns = usize::from(area.width).min(120) - 4;
        let (mut lines, mut cursor_line) = (Vec::new(), 0);
        for (heading, rows) in self.sections() {
            if rows.is_empty() && heading != "open" {
                continue;
            }
            lines.push(Line::default());
            lines.push(say!(format!("section-{heading}")).bold().into());
            if rows.is_empty() {
                lines.push(format!("   {}", say!("no-lobbies")).dim().into());
            }
            for (entry, [first, second, third]) in rows {
                let text = match entry {
                    Entry::Start(_) => format!("{first}  {} {third}", fit(&second, 26)),
                    _ => format!(
                        "{} {} {third}",
                        fit(&first, columns * 38 / 100),
                        fit(&second, columns / 4)
                    ),
                };
                let text = fit(&text, columns);
                if entry == self.cursor {
                    cursor_line = lines.len();
                    lines.push(Line::from(vec![" ▸ ".cyan(), text.reversed()]));
                } else {
                    lines.push(format!("   {text}").into());
                }
            }
        }
        let hidden = (cursor_line + 2).min(lines.len()).saturating_sub(area.height.into());
        Text::from_iter(lines.into_iter().skip(hidden)).render(area, buffer);
    }

    fn sections(&self) -> [(&'static str, Vec<Row>); 5] {
        let start = |(key, start): (char, Start)| {
            let about = say!(format!("start-{}-about", start.name()));
            (Entry::Start(start), [key.into(), say!(format!("start-{}", start.name())), about])
        };
        let lobby = |lobby: &Lobby| {
            let [house, terms] = phrases::offer(lobby);
            let mine = lobby.host.id == self.my_id;
            let host = if mine { say!("you") } else { phrases::player(&lobby.host) };
            (Entry::Lobby(lobby.id.clone()), [host, house, terms])
        };
        let game = |game: &Game| {
            let entry = if game.position.result.is_some() { Entry::Replay } else { Entry::Game };
            let my_turn =
                game.position.turn.is_some_and(|role| game.players[role].id == self.my_id);
            let standing = if my_turn { say!("your-turn") } else { phrases::standing(game) };
            (
                entry(game.id.clone()),
                [
                    phrases::pairing(game),
                    phrases::house_name(&game.house_id, &game.house_name),
                    standing,
                ],
            )
        };
        // The public lists can be a second behind the player's own.
        let untaken = |lobby: &&Lobby| self.unfinished.iter().all(|game| game.id != lobby.id);
        let others = |game: &&Game| game.players.find(|player| player.id == self.my_id).is_none();
        [
            ("play", STARTS.map(start).into()),
            ("unfinished", self.unfinished.iter().map(game).collect()),
            ("open", self.lobbies.iter().filter(untaken).map(lobby).collect()),
            ("live", self.live.iter().filter(others).map(game).collect()),
            ("finished", self.finished.iter().map(game).collect()),
        ]
    }
}
