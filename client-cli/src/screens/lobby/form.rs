//! Setting up a game, beside a picture of its house.

use std::sync::Arc;

use catchme_protocol::{
    self as protocol, HouseSize, PlayerKind, Proposal, RoleChoice, TimeControl,
};
use catchme_rules::House;
use crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use crate::args::CLASSIC_HOUSE;
use crate::failure::Result;
use crate::output::fit;
use crate::phrases;
use crate::plan::Scene;
use crate::screens::Screen;
use crate::screens::input::Input;
use crate::screens::page::Page;
use crate::screens::plan_view::{self, PlanView};
use crate::server::{self, Member};

/// Minutes and increments.
const CLOCKS: [(u32, u32); 5] = [(1, 0), (3, 2), (5, 3), (10, 5), (15, 10)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Host,
    Computer,
    Pair,
    Local,
}

impl Start {
    pub fn name(self) -> &'static str {
        ["host", "computer", "pair", "local"][self as usize]
    }
}

/// What the form's fields add up to.
#[derive(Default)]
pub struct Choice {
    pub proposal: Proposal,
    pub level: u8,
    /// `None` if it is still to be generated.
    pub house: Option<Arc<House>>,
}

enum Setting {
    House(String, Arc<House>),
    Fresh(HouseSize),
    Role(RoleChoice),
    Clock(Option<TimeControl>),
    Level(u8),
    Private(bool),
    PrivateGame(bool),
    Kind { duel: bool, rated: bool },
}

struct Field {
    name: &'static str,
    settings: Vec<Setting>,
    chosen: usize,
}

/// `None` if the user backs out.
pub async fn fill(screen: &mut Screen, me: &Member, start: Start) -> Result<Option<Choice>> {
    let mut fields = fields(me, start).await?;
    let (mut cursor, mut board) = (0, None::<PlanView>);
    loop {
        let choice = choice(&fields);
        board.take_if(|board| Some(&board.house) != choice.house.as_ref());
        board = board.or(choice.house.clone().map(PlanView::new));
        let about =
            choice.house.as_ref().map(|h| phrases::extent(h.rooms().len(), h.walls().len()));
        let page = Page {
            title: say!(format!("start-{}", start.name())),
            prompt: about.unwrap_or_else(|| say!("house-is-a-surprise")).dim(),
            keys: vec![("↑↓", "choose"), ("←→", "change"), ("Enter", "begin"), ("Esc", "cancel")],
            ..Page::default()
        };
        screen.show(&page, |buffer, area| {
            let [plan, panel] = plan_view::split(area, fields.len() as u16);
            let roomy = usize::from(panel.height) >= 3 * fields.len();
            let lines = fields
                .iter()
                .enumerate()
                .flat_map(|(index, field)| field.lines(index == cursor, roomy, panel.width.into()));
            Text::from_iter(lines).render(panel, buffer);
            match &mut board {
                Some(board) => board.draw(buffer, plan, &Scene::default()),
                None => Line::from("?")
                    .dim()
                    .centered()
                    .render(plan.centered_vertically(1.into()), buffer),
            }
        })?;
        let (count, field) = (fields.len(), &mut fields[cursor]);
        let (settings, before) = (field.settings.len(), (cursor, field.chosen));
        match screen.next().await? {
            Input::Key(KeyCode::Enter) => return Ok(Some(choice)),
            Input::Key(KeyCode::Esc | KeyCode::Char('q')) => return Ok(None),
            Input::Key(KeyCode::Down | KeyCode::Tab) => cursor = (cursor + 1) % count,
            Input::Key(KeyCode::Up | KeyCode::BackTab) => cursor = (cursor + count - 1) % count,
            Input::Key(KeyCode::Right | KeyCode::Char(' ')) => {
                field.chosen = (field.chosen + 1) % settings
            }
            Input::Key(KeyCode::Left) => field.chosen = (field.chosen + settings - 1) % settings,
            Input::Slide(by) => board.iter_mut().for_each(|board| board.slide(by)),
            _ => {}
        }
        // Who may watch follows who may join, and can then be changed by itself.
        if let [Field { name: "private", chosen, .. }, watchers] = &mut fields[before.0..]
            && *chosen != before.1
        {
            watchers.chosen = *chosen;
        }
    }
}

async fn fields(me: &Member, start: Start) -> Result<Vec<Field>> {
    let field = |name, settings: Vec<Setting>, chosen| Field { name, settings, chosen };
    let control =
        |(minutes, increment_s)| Some(TimeControl { initial_s: minutes * 60, increment_s });
    let clocks = [None].into_iter().chain(CLOCKS.map(control)).map(Setting::Clock).collect();
    let mut kinds = vec![(false, false), (true, false)];
    kinds.extend((me.player.kind != PlayerKind::Guest).then_some((true, true)));
    let kinds = kinds.into_iter().map(|(duel, rated)| Setting::Kind { duel, rated });
    if start == Start::Pair {
        return Ok(vec![field("clock", clocks, 3), field("kind", kinds.skip(1).collect(), 0)]);
    }

    let mut houses = stored_houses(me).await?;
    if start != Start::Local {
        houses.extend([HouseSize::Small, HouseSize::Medium, HouseSize::Large].map(Setting::Fresh));
    }
    let classic =
        houses.iter().position(|h| matches!(h, Setting::House(id, _) if id == CLASSIC_HOUSE));
    let house = field("house", houses, classic.unwrap_or(0));
    let roles = [RoleChoice::Random, RoleChoice::Gangster, RoleChoice::Sheriff].map(Setting::Role);
    let (role, clock) = (field("role", roles.into(), 0), field("clock", clocks, 0));
    let watchers = field("watchers", [false, true].map(Setting::PrivateGame).into(), 0);
    Ok(match start {
        Start::Host => {
            let private = field("private", [false, true].map(Setting::Private).into(), 0);
            vec![house, role, clock, field("kind", kinds.collect(), 0), private, watchers]
        }
        Start::Computer => {
            vec![
                house,
                field("level", (1..=6).map(Setting::Level).collect(), 2),
                role,
                clock,
                watchers,
            ]
        }
        _ => vec![house],
    })
}

/// The server's built-in houses from the smallest, and then the player's own. Never none.
async fn stored_houses(me: &Member) -> Result<Vec<Setting>> {
    let list = async |filter, value| {
        let filters = [(filter, Some(value)), ("limit", Some("100"))];
        me.api.list::<protocol::House>("houses", &filters).await.map(|page| page.items)
    };
    let mut houses = list("builtin", "true").await?;
    houses.sort_by_key(|house| house.walls.len());
    houses.extend(list("author", &me.player.id).await?);
    if houses.is_empty() {
        houses.push(me.api.get(&["houses", CLASSIC_HOUSE]).await?);
    }
    houses
        .iter()
        .map(|house| Ok(Setting::House(house.id.clone(), server::plan(house)?.into())))
        .collect()
}

fn choice(fields: &[Field]) -> Choice {
    let mut choice = Choice::default();
    let terms = &mut choice.proposal.terms;
    for field in fields {
        match field.settings[field.chosen] {
            Setting::House(ref id, ref house) => {
                (terms.house_id, choice.house) = (Some(id.clone()), Some(house.clone()));
            }
            Setting::Fresh(size) => terms.fresh_house = Some(size),
            Setting::Role(role) => terms.role = role,
            Setting::Clock(clock) => terms.clock = clock,
            Setting::Level(level) => choice.level = level,
            Setting::Private(private) => terms.private = private,
            Setting::PrivateGame(private) => choice.proposal.private_game = Some(private),
            Setting::Kind { duel, rated } => (terms.duel, terms.rated) = (duel, rated),
        }
    }
    if terms.rated {
        (terms.house_id, terms.fresh_house, choice.house) = (None, None, None);
    }
    choice
}

impl Field {
    fn lines(&self, current: bool, roomy: bool, columns: usize) -> Vec<Line<'static>> {
        let name = say!(format!("field-{}", self.name));
        let value =
            format!("‹ {} ›", fit(&self.settings[self.chosen].label(), columns - 4).trim_end());
        let value = if current { value.cyan().bold().reversed() } else { value.into() };
        match roomy {
            true => vec![Line::default(), name.dim().into(), value.into()],
            false => vec![Line::from(vec![fit(&name, 12).dim(), value])],
        }
    }
}

impl Setting {
    fn label(&self) -> String {
        match *self {
            Setting::House(_, ref house) => phrases::place(house, house.name()),
            Setting::Fresh(size) => phrases::fresh_house(size),
            Setting::Role(role) => phrases::role_choice(role),
            Setting::Clock(clock) => phrases::time_control(clock),
            Setting::Level(level) => format!("{level} {}", say!(format!("level-{level}"))),
            Setting::Private(true) | Setting::PrivateGame(true) => say!("by-link"),
            Setting::Private(false) => say!("anybody"),
            Setting::PrivateGame(false) => say!("anybody-watches"),
            Setting::Kind { rated: true, .. } => say!("kind-rated"),
            Setting::Kind { duel: true, .. } => say!("kind-duel"),
            Setting::Kind { .. } => say!("kind-single"),
        }
    }
}
