//! Setting up a game, beside a picture of its house.

use std::sync::Arc;

use catchme_protocol::{
    self as protocol, DAYS_PER_MOVE, HouseId, HouseSize, Player, PlayerId, PlayerKind, RoleChoice,
    Terms, TimeControl,
};
use catchme_rules::House;
use crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::Screen;
use super::input::Input;
use super::outing::Outing;
use super::page::Page;
use super::places::{Go, Place, load};
use super::plan_view::{self, PlanView};
use super::screen::Event;
use crate::args::CLASSIC_HOUSE;
use crate::failure::{Failure, Result};
use crate::output::fit;
use crate::phrases;
use crate::plan::Scene;
use crate::referee::Referee;
use crate::server::{self, Member};

/// Minutes and increments.
const CLOCKS: [(u32, u32); 5] = [(1, 0), (3, 2), (5, 3), (10, 5), (15, 10)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    Host,
    Computer,
    Pair,
    Local,
    /// The player's id.
    Challenge(PlayerId),
}

impl Start {
    pub fn name(&self) -> &'static str {
        match self {
            Start::Host => "host",
            Start::Computer => "computer",
            Start::Pair => "pair",
            Start::Local => "local",
            Start::Challenge(_) => "challenge",
        }
    }
}

/// The kind of game that the form is for.
pub struct Wish {
    start: Start,
    /// The id and the plan of a house that has been chosen already.
    house: Option<(HouseId, Arc<House>)>,
}

impl Wish {
    pub fn place(start: Start, house: Option<(HouseId, Arc<House>)>) -> Place {
        Place::Form(Wish { start, house }.into())
    }
}

/// What the form's fields add up to.
#[derive(Default)]
struct Choice {
    proposal: Terms,
    level: u8,
    /// `None` if it is still to be generated.
    house: Option<Arc<House>>,
}

enum Setting {
    House(HouseId, Arc<House>),
    Fresh(HouseSize),
    Role(RoleChoice),
    Clock(Option<TimeControl>),
    Days(u8),
    Level(u8),
    HeadStart(bool),
    Private(bool),
    PrivateGame(bool),
    Kind { duel: bool, rated: bool },
}

struct Field {
    name: &'static str,
    settings: Vec<Setting>,
    chosen: usize,
}

pub(super) async fn visit(screen: &mut Screen, wish: &Wish) -> Result<Go> {
    let me = screen.me().clone();
    let (mut fields, opponent) = match load(screen, prepare(&me, wish)).await? {
        Ok(prepared) => prepared,
        Err(go) => return Ok(go),
    };
    let title = match &opponent {
        Some(opponent) => say!("challenge-to", name = phrases::player(opponent)),
        None => say!(format!("start-{}", wish.start.name())),
    };
    let submit = if opponent.is_some() { "send" } else { "begin" };
    let (mut cursor, mut board) = (0, None::<PlanView>);
    loop {
        let choice = choice(&fields);
        board.take_if(|board| Some(&board.house) != choice.house.as_ref());
        board = board.or(choice.house.clone().map(PlanView::new));
        let about =
            choice.house.as_ref().map(|h| phrases::extent(h.rooms().len(), h.walls().len()));
        // From this level up, a Gangster who has no head start seldom wins.
        let needs_one = choice.level >= 4 && choice.proposal.role != RoleChoice::Sheriff;
        let advice = (needs_one && !choice.proposal.head_start).then(|| say!("head-start-advice"));
        let page = Page {
            title: title.clone(),
            prompt: advice.or(about).unwrap_or_else(|| say!("house-is-a-surprise")).dim(),
            keys: vec![("↑↓", "choose"), ("←→", "change"), ("Enter", submit), ("Esc", "cancel")],
            ..Page::default()
        };
        screen.show(page, |buffer, area| {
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
        let input = match screen.next().await? {
            Event::Input(input) => input,
            Event::Go(place) => return Ok(Go::Instead(place)),
            Event::News(news) => {
                screen.overhear(news);
                continue;
            }
        };
        match input {
            Input::Key(KeyCode::Enter) => return Ok(Go::Instead(choice.place(&wish.start))),
            _ if input.is_back() => return Ok(Go::Back),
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
        if let [Field { name: "private", chosen, .. }, watchers, ..] = &mut fields[before.0..]
            && *chosen != before.1
        {
            watchers.chosen = *chosen;
        }
    }
}

/// The fields, and whom they are to challenge.
async fn prepare(me: &Member, wish: &Wish) -> Result<(Vec<Field>, Option<Player>)> {
    let opponent = async {
        let Start::Challenge(id) = &wish.start else { return Ok(None) };
        let contact = me.api.contact(id).await?;
        match contact.challengeable {
            true => Ok(Some(contact.player)),
            false => Err(Failure::Said(say!("not-challengeable"))),
        }
    };
    let houses =
        async { if wish.start == Start::Pair { Ok(Vec::new()) } else { stored_houses(me).await } };

    let (opponent, houses) = tokio::try_join!(opponent, houses)?;
    let rated = [&me.player].into_iter().chain(&opponent).all(|it| it.kind != PlayerKind::Guest);
    Ok((fields(wish, houses, rated), opponent))
}

fn fields(wish: &Wish, mut houses: Vec<Setting>, rated: bool) -> Vec<Field> {
    let field = |name, settings: Vec<Setting>, chosen| Field { name, settings, chosen };
    let control =
        |(minutes, increment_s)| Some(TimeControl { initial_s: minutes * 60, increment_s });
    let mut clocks: Vec<_> =
        [None].into_iter().chain(CLOCKS.map(control)).map(Setting::Clock).collect();
    let mut kinds = vec![(false, false), (true, false)];
    kinds.extend(rated.then_some((true, true)));
    let kinds = kinds.into_iter().map(|(duel, rated)| Setting::Kind { duel, rated });
    let start = field("start", [false, true].map(Setting::HeadStart).into(), 0);
    if wish.start == Start::Pair {
        return vec![field("clock", clocks, 3), field("kind", kinds.skip(1).collect(), 0), start];
    }
    if let [shorter @ .., longest] = DAYS_PER_MOVE {
        clocks[0] = Setting::Days(*longest);
        clocks.extend(shorter.iter().copied().map(Setting::Days));
    }

    let wanted = wish.house.as_ref().map_or(CLASSIC_HOUSE, |house| house.0.as_str());
    let is_wanted = |house: &Setting| matches!(house, Setting::House(id, _) if id == wanted);
    if !houses.iter().any(is_wanted) {
        houses.extend(wish.house.clone().map(|(id, house)| Setting::House(id, house)));
    }
    if wish.start != Start::Local {
        houses.extend([HouseSize::Small, HouseSize::Medium, HouseSize::Large].map(Setting::Fresh));
    }
    let chosen = houses.iter().position(is_wanted);
    let house = field("house", houses, chosen.unwrap_or(0));
    let roles = [RoleChoice::Random, RoleChoice::Gangster, RoleChoice::Sheriff].map(Setting::Role);
    let (role, clock) = (field("role", roles.into(), 0), field("clock", clocks, 0));
    let watchers = field("watchers", [false, true].map(Setting::PrivateGame).into(), 0);
    match wish.start {
        Start::Host => {
            let private = field("private", [false, true].map(Setting::Private).into(), 0);
            vec![house, role, clock, field("kind", kinds.collect(), 0), private, watchers, start]
        }
        Start::Computer => {
            vec![
                house,
                field("level", (1..=6).map(Setting::Level).collect(), 2),
                role,
                clock,
                watchers,
                start,
            ]
        }
        Start::Challenge(_) => {
            vec![
                house,
                role,
                clock,
                field("kind", kinds.collect(), 0),
                Field { chosen: 1, ..watchers },
                start,
            ]
        }
        _ => vec![house, start],
    }
}

/// The server's built-in houses from the smallest, and then the player's own. Never none.
async fn stored_houses(me: &Member) -> Result<Vec<Setting>> {
    let list = async |filter, value| {
        let filters = [(filter, Some(value)), ("limit", Some("100"))];
        me.api.list::<protocol::House>(&["houses"], &filters).await.map(|page| page.items)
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
    let terms = &mut choice.proposal;
    for field in fields {
        match field.settings[field.chosen] {
            Setting::House(ref id, ref house) => {
                (terms.house_id, choice.house) = (Some(id.clone()), Some(house.clone()));
            }
            Setting::Fresh(size) => terms.fresh_house = Some(size),
            Setting::Role(role) => terms.role = role,
            Setting::Clock(clock) => terms.clock = clock,
            Setting::Days(days) => terms.days_per_move = Some(days),
            Setting::HeadStart(dealt) => terms.head_start = dealt,
            Setting::Level(level) => choice.level = level,
            Setting::Private(private) => terms.private = private,
            Setting::PrivateGame(private) => terms.private_game = Some(private),
            Setting::Kind { duel, rated } => (terms.duel, terms.rated) = (duel, rated),
        }
    }
    if terms.rated {
        (terms.house_id, terms.fresh_house, choice.house) = (None, None, None);
    }
    choice
}

impl Choice {
    fn place(self, start: &Start) -> Place {
        let Choice { mut proposal, level, house } = self;
        Place::Outing(match start {
            Start::Host => Outing::Host(proposal),
            Start::Computer => Outing::Computer { level, proposal },
            Start::Pair => Outing::pair(proposal.clock, proposal.rated, proposal.head_start),
            Start::Challenge(id) => {
                (proposal.private, proposal.opponent_id) = (true, Some(id.clone()));
                Outing::Host(proposal)
            }
            Start::Local => {
                let house = house.expect("this form offers stored houses alone");
                let referee = Referee::between_people(house.clone());
                return Place::Offline(house, referee.with_head_starts(proposal.head_start).into());
            }
        })
    }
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
            Setting::Days(days) => phrases::pace(None, Some(days)),
            Setting::Level(level) => format!("{level} {}", say!(format!("level-{level}"))),
            Setting::HeadStart(true) => say!("head-start"),
            Setting::HeadStart(false) => say!("no-head-start"),
            Setting::Private(true) | Setting::PrivateGame(true) => say!("by-link"),
            Setting::Private(false) => say!("anybody"),
            Setting::PrivateGame(false) => say!("anybody-watches"),
            Setting::Kind { rated: true, .. } => say!("kind-rated"),
            Setting::Kind { duel: true, .. } => say!("kind-duel"),
            Setting::Kind { .. } => say!("kind-single"),
        }
    }
}
