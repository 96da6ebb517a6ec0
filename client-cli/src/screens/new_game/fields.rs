//! The fields of the form for a new game, and the terms that they add up to.

use std::sync::Arc;

use catchme_protocol::{DAYS_PER_MOVE, HouseId, HouseSize, RoleChoice, Terms, TimeControl};
use catchme_rules::House;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::output::fit;
use crate::phrases;
use crate::ui::{NewGameKind, StoredHouse};

/// The time controls on offer, as minutes and an increment in seconds. The first four are the browser's.
const CLOCKS: [(u32, u32); 5] = [(1, 1), (3, 2), (5, 3), (10, 5), (15, 10)];
const DEFAULT_PAIRING_CLOCK: TimeControl = TimeControl { initial_s: 5 * 60, increment_s: 3 };
const DEFAULT_LEVEL: u8 = 3;
/// The width of a field's name when it shares a line with its value.
const NAME_COLUMNS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum FieldName {
    House,
    Level,
    Role,
    Clock,
    /// A single game, a duel or a rated duel.
    Format,
    WhoMayJoin,
    WhoMayWatch,
    HeadStart,
}

impl FieldName {
    fn label(self) -> String {
        match self {
            FieldName::House => say!("field-house"),
            FieldName::Level => say!("field-level"),
            FieldName::Role => say!("field-role"),
            FieldName::Clock => say!("field-clock"),
            FieldName::Format => say!("field-kind"),
            FieldName::WhoMayJoin => say!("field-private"),
            FieldName::WhoMayWatch => say!("field-watchers"),
            FieldName::HeadStart => say!("field-start"),
        }
    }
}

/// One of the values that a field can take.
enum Value {
    House(StoredHouse),
    FreshHouse(HouseSize),
    Level(u8),
    Role(RoleChoice),
    Clock(Option<TimeControl>),
    DaysPerMove(u8),
    SingleGame,
    Duel,
    RatedDuel,
    /// In quick pairing: a rated duel if the opponent wants one too, and otherwise any game.
    RatedIfPossible,
    /// In quick pairing: a duel, or the game of an open lobby.
    AnyUnrated,
    JoinOnlyByLink(bool),
    WatchOnlyByLink(bool),
    HeadStart(bool),
}

impl Value {
    fn label(&self) -> String {
        match *self {
            Value::House(ref stored) => phrases::house_name(&stored.house),
            Value::FreshHouse(size) => phrases::fresh_house(size),
            Value::Level(level) => format!("{level} {}", say!(format!("level-{level}"))),
            Value::Role(role) => phrases::role_choice(role),
            Value::Clock(clock) => phrases::time_control(clock),
            Value::DaysPerMove(days) => phrases::days_per_move(days),
            Value::SingleGame => say!("kind-single"),
            Value::Duel => say!("kind-duel"),
            Value::RatedDuel => say!("kind-rated"),
            Value::RatedIfPossible => say!("kind-rated-if-possible"),
            Value::AnyUnrated => say!("kind-any"),
            Value::JoinOnlyByLink(true) | Value::WatchOnlyByLink(true) => say!("by-link"),
            Value::JoinOnlyByLink(false) => say!("anybody"),
            Value::WatchOnlyByLink(false) => say!("anybody-watches"),
            Value::HeadStart(true) => say!("head-start"),
            Value::HeadStart(false) => say!("no-head-start"),
        }
    }
}

pub struct Field {
    pub name: FieldName,
    values: Vec<Value>,
    /// An index into `values`.
    pub chosen: usize,
}

impl Field {
    /// It starts at the first of its `values`.
    fn new(name: FieldName, values: impl IntoIterator<Item = Value>) -> Field {
        Field { name, values: values.into_iter().collect(), chosen: 0 }
    }

    fn starting_at(self, is_wanted: impl Fn(&Value) -> bool) -> Field {
        Field { chosen: self.values.iter().position(is_wanted).unwrap_or(0), ..self }
    }

    pub fn choose_next(&mut self) {
        self.chosen = (self.chosen + 1) % self.values.len();
    }

    pub fn choose_previous(&mut self) {
        self.chosen = (self.chosen + self.values.len() - 1) % self.values.len();
    }

    /// The name and the value: on one line, or spread over three if the panel has the rows for that.
    pub fn lines(&self, has_cursor: bool, is_spread: bool, columns: u16) -> Vec<Line<'static>> {
        let value = fit(&self.values[self.chosen].label(), usize::from(columns) - "<  >".len());
        let value = format!("‹ {} ›", value.trim_end());
        let value = if has_cursor { value.cyan().bold().reversed() } else { value.into() };
        if is_spread {
            vec![Line::default(), self.name.label().dim().into(), value.into()]
        } else {
            vec![Line::from(vec![fit(&self.name.label(), NAME_COLUMNS).dim(), value])]
        }
    }
}

/// The fields of the form for one kind of game, from the top.
pub fn for_kind(
    kind: &NewGameKind,
    houses: Vec<StoredHouse>,
    first_house_id: &HouseId,
    may_be_rated: bool,
) -> Vec<Field> {
    let house = house_field(kind, houses, first_house_id);
    let roles = [RoleChoice::Random, RoleChoice::Gangster, RoleChoice::Sheriff];
    let role = Field::new(FieldName::Role, roles.map(Value::Role));
    let clock = clock_field(kind);
    let format = format_field(kind, may_be_rated);
    let who_may_join = Field::new(FieldName::WhoMayJoin, [false, true].map(Value::JoinOnlyByLink));
    let who_may_watch =
        Field::new(FieldName::WhoMayWatch, [false, true].map(Value::WatchOnlyByLink));
    let head_start = Field::new(FieldName::HeadStart, [false, true].map(Value::HeadStart));
    match kind {
        NewGameKind::Host => {
            vec![house, role, clock, format, who_may_join, who_may_watch, head_start]
        }
        NewGameKind::Computer => {
            let level = Field::new(FieldName::Level, (1..=6).map(Value::Level))
                .starting_at(|value| matches!(value, Value::Level(DEFAULT_LEVEL)));
            vec![house, level, role, clock, who_may_watch, head_start]
        }
        NewGameKind::Challenge(_) => {
            let who_may_watch =
                who_may_watch.starting_at(|value| matches!(value, Value::WatchOnlyByLink(true)));
            vec![house, role, clock, format, who_may_watch, head_start]
        }
        NewGameKind::QuickPair => vec![clock, format, head_start],
        NewGameKind::Local => vec![house, head_start],
    }
}

fn house_field(kind: &NewGameKind, houses: Vec<StoredHouse>, first_id: &HouseId) -> Field {
    let mut values: Vec<_> = houses.into_iter().map(Value::House).collect();
    if *kind != NewGameKind::Local {
        values
            .extend([HouseSize::Small, HouseSize::Medium, HouseSize::Large].map(Value::FreshHouse));
    }
    Field::new(FieldName::House, values)
        .starting_at(|value| matches!(value, Value::House(house) if house.id == *first_id))
}

fn clock_field(kind: &NewGameKind) -> Field {
    let clocks = CLOCKS.map(|(minutes, increment_s)| {
        Value::Clock(Some(TimeControl { initial_s: minutes * 60, increment_s }))
    });
    // Quick pairing has no choice of days.
    if *kind == NewGameKind::QuickPair {
        return Field::new(FieldName::Clock, [Value::Clock(None)].into_iter().chain(clocks))
            .starting_at(|value| matches!(value, Value::Clock(Some(DEFAULT_PAIRING_CLOCK))));
    }
    // It starts at the most days. From there → leads to the clocks, and ← to fewer days.
    let days = DAYS_PER_MOVE.iter().copied().map(Value::DaysPerMove);
    let field = Field::new(FieldName::Clock, clocks.into_iter().chain(days));
    Field { chosen: field.values.len() - 1, ..field }
}

fn format_field(kind: &NewGameKind, may_be_rated: bool) -> Field {
    let mut values = Vec::new();
    if *kind != NewGameKind::QuickPair {
        values.push(Value::SingleGame);
    } else if may_be_rated {
        values.extend([Value::RatedIfPossible, Value::AnyUnrated]);
    } else {
        values.push(Value::AnyUnrated);
    }
    values.push(Value::Duel);
    if may_be_rated {
        values.push(Value::RatedDuel);
    }
    Field::new(FieldName::Format, values)
}

/// What the fields add up to.
pub struct Choices {
    pub terms: Terms,
    /// The computer's level, or 0 in a form without that field.
    pub level: u8,
    /// `None` if the server will choose or generate the house.
    pub house: Option<Arc<House>>,
    /// Whether quick pairing may give any fair game with the clock.
    pub flexible: bool,
}

impl Choices {
    pub fn of(fields: &[Field]) -> Choices {
        let mut terms = Terms::default();
        let mut level = 0;
        let mut house = None;
        let mut flexible = false;
        for field in fields {
            match field.values[field.chosen] {
                Value::House(ref stored) => {
                    terms.house_id = Some(stored.id.clone());
                    house = Some(stored.house.clone());
                }
                Value::FreshHouse(size) => terms.fresh_house = Some(size),
                Value::Level(chosen) => level = chosen,
                Value::Role(role) => terms.role = role,
                Value::Clock(clock) => terms.clock = clock,
                Value::DaysPerMove(days) => terms.days_per_move = Some(days),
                Value::SingleGame => {}
                Value::Duel => terms.duel = true,
                Value::RatedDuel => {
                    terms.duel = true;
                    terms.rated = true;
                }
                Value::RatedIfPossible => {
                    terms.rated = true;
                    flexible = true;
                }
                Value::AnyUnrated => flexible = true,
                Value::JoinOnlyByLink(by_link) => terms.private = by_link,
                Value::WatchOnlyByLink(by_link) => terms.private_game = Some(by_link),
                Value::HeadStart(head_start) => terms.head_start = head_start,
            }
        }
        // A rated duel is always in a fresh house of the server's choosing.
        if terms.rated {
            terms.house_id = None;
            terms.fresh_house = None;
            house = None;
        }
        Choices { terms, level, house, flexible }
    }
}
