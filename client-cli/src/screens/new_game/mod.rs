//! The form for a new game's terms, beside a picture of its house.

mod fields;

use catchme_protocol::{self as protocol, Player, PlayerKind, QuickPair, RoleChoice, Terms};
use crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use self::fields::{Choices, Field, FieldName};
use crate::args::DEFAULT_HOUSE;
use crate::failure::{Failure, Result};
use crate::offline_server::OfflineServer;
use crate::phrases;
use crate::plan::Scene;
use crate::server::{User, parse_house};
use crate::ui::{Destination, GameRequest, Navigation, NewGameKind, StoredHouse, Ui, UserEvent};
use crate::widgets::frame::ScreenFrame;
use crate::widgets::input::Input;
use crate::widgets::plan_view::{PlanView, split_plan_and_panel};

/// Against the computer at this level or above, a Gangster who has no head start seldom wins.
const HEAD_START_ADVISED_FROM_LEVEL: u8 = 4;

pub struct NewGameScreen {
    kind: NewGameKind,
    /// Whom a challenge is for.
    opponent: Option<Player>,
    fields: Vec<Field>,
    /// The index of the field that ← and → change.
    cursor: usize,
}

impl NewGameScreen {
    /// Fetches the houses to choose from and, for a challenge, the opponent.
    pub async fn fetch(
        me: User,
        kind: NewGameKind,
        house: Option<StoredHouse>,
    ) -> Result<NewGameScreen> {
        let (opponent, mut houses) =
            tokio::try_join!(fetch_opponent(&me, &kind), fetch_houses(&me, &kind))?;
        let first_house_id = house.as_ref().map_or(DEFAULT_HOUSE.into(), |house| house.id.clone());
        if houses.iter().all(|listed| listed.id != first_house_id) {
            houses.extend(house);
        }
        let is_guest = |player: &Player| player.kind == PlayerKind::Guest;
        let may_be_rated = !is_guest(&me.player) && !opponent.as_ref().is_some_and(is_guest);
        let fields = fields::for_kind(&kind, houses, &first_house_id, may_be_rated);
        Ok(NewGameScreen { kind, opponent, fields, cursor: 0 })
    }

    pub async fn run(&mut self, ui: &mut Ui) -> Result<Navigation> {
        let mut plan: Option<PlanView> = None;
        loop {
            let choices = Choices::of(&self.fields);
            if plan.as_ref().map(|plan| &plan.house) != choices.house.as_ref() {
                plan = choices.house.clone().map(PlanView::new);
            }
            self.draw(ui, &choices, plan.as_mut())?;
            let input = match ui.next_user_event().await? {
                UserEvent::Input(input) => input,
                UserEvent::GoTo(destination) => return Ok(Navigation::Replace(destination)),
            };
            let count = self.fields.len();
            match input {
                _ if input.is_back() => return Ok(Navigation::Back),
                Input::Key(KeyCode::Enter) => return Ok(Navigation::Replace(self.game(choices))),
                Input::Key(KeyCode::Down | KeyCode::Tab) => self.cursor = (self.cursor + 1) % count,
                Input::Key(KeyCode::Up | KeyCode::BackTab) => {
                    self.cursor = (self.cursor + count - 1) % count;
                }
                Input::Key(KeyCode::Right | KeyCode::Char(' ')) => {
                    self.change_field(Field::choose_next)
                }
                Input::Key(KeyCode::Left) => self.change_field(Field::choose_previous),
                Input::Slide(by) if let Some(plan) = &mut plan => plan.slide(by),
                _ => {}
            }
        }
    }

    fn change_field(&mut self, change: fn(&mut Field)) {
        let field = &mut self.fields[self.cursor];
        change(field);
        // Who may watch is set to match who may join. It can be changed by itself afterwards.
        if field.name == FieldName::WhoMayJoin {
            let chosen = field.chosen;
            if let Some(watchers) =
                self.fields.iter_mut().find(|field| field.name == FieldName::WhoMayWatch)
            {
                watchers.chosen = chosen;
            }
        }
    }

    fn game(&self, Choices { terms, level, house, flexible }: Choices) -> Destination {
        let request = match &self.kind {
            NewGameKind::Host => GameRequest::Host(Terms { or_join: !terms.private, ..terms }),
            NewGameKind::Computer => GameRequest::Computer { level, terms },
            NewGameKind::QuickPair => {
                let Terms { clock, rated, head_start, .. } = terms;
                GameRequest::QuickPair(QuickPair {
                    clock,
                    rated,
                    head_start,
                    flexible,
                    ..QuickPair::default()
                })
            }
            NewGameKind::Challenge(id) => {
                GameRequest::Host(Terms { private: true, opponent_id: Some(id.clone()), ..terms })
            }
            NewGameKind::Local => {
                let house = house.expect("the form for a local game offers no fresh house");
                let server =
                    OfflineServer::between_people(house).with_head_starts(terms.head_start);
                return Destination::OfflineGame(server.into());
            }
        };
        Destination::OnlineGame(request)
    }

    fn draw(&self, ui: &mut Ui, choices: &Choices, plan: Option<&mut PlanView>) -> Result<()> {
        let opponent_name = self.opponent.as_ref().map(phrases::rated_name);
        let submit = if self.opponent.is_some() { "send" } else { "begin" };
        let frame = ScreenFrame {
            title: say!(self.kind.title_key(), name = opponent_name),
            prompt: prompt(choices).dim(),
            keys: vec![("↑↓", "choose"), ("←→", "change"), ("Enter", submit), ("Esc", "cancel")],
            ..ScreenFrame::default()
        };
        ui.draw(frame, |buffer, area| {
            let [plan_area, panel_area] = split_plan_and_panel(area, self.fields.len() as u16);
            let has_three_rows_each = usize::from(panel_area.height) >= 3 * self.fields.len();
            let mut lines = Vec::new();
            for (index, field) in self.fields.iter().enumerate() {
                lines.extend(field.lines(
                    index == self.cursor,
                    has_three_rows_each,
                    panel_area.width,
                ));
            }
            Text::from(lines).render(panel_area, buffer);
            match plan {
                Some(plan) => plan.draw(buffer, plan_area, &Scene::default()),
                None => {
                    let middle_row = plan_area.centered_vertically(1.into());
                    Line::from("?").dim().centered().render(middle_row, buffer);
                }
            }
        })
    }
}

fn prompt(choices: &Choices) -> String {
    let may_be_gangster = choices.terms.role != RoleChoice::Sheriff;
    if choices.level >= HEAD_START_ADVISED_FROM_LEVEL
        && may_be_gangster
        && !choices.terms.head_start
    {
        return say!("head-start-advice");
    }
    match &choices.house {
        Some(house) => phrases::room_and_wall_count(house.rooms().len(), house.walls().len()),
        None => say!("house-is-a-surprise"),
    }
}

async fn fetch_opponent(me: &User, kind: &NewGameKind) -> Result<Option<Player>> {
    let NewGameKind::Challenge(id) = kind else { return Ok(None) };
    let contact = me.api.contact(id).await?;
    if !contact.challengeable {
        return Err(Failure::Other(say!("not-challengeable")));
    }
    Ok(Some(contact.player))
}

/// The server's built-in houses from the smallest, and then the user's own. There is at least one,
/// except for quick pairing, where the server chooses the house.
async fn fetch_houses(me: &User, kind: &NewGameKind) -> Result<Vec<StoredHouse>> {
    if *kind == NewGameKind::QuickPair {
        return Ok(Vec::new());
    }
    let list = async |filter, value| {
        let filters = [(filter, Some(value)), ("limit", Some("100"))];
        me.api.list::<protocol::House>(&["houses"], &filters).await.map(|page| page.items)
    };
    let mut listed = list("builtin", "true").await?;
    listed.sort_by_key(|house| house.walls.len());
    listed.extend(list("author", &me.player.id).await?);
    if listed.is_empty() {
        listed.push(me.api.get(&["houses", DEFAULT_HOUSE]).await?);
    }
    let mut houses = Vec::new();
    for house in listed {
        houses.push(StoredHouse { house: parse_house(&house)?.into(), id: house.id });
    }
    Ok(houses)
}
