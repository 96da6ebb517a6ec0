//! The game's things, in words.

pub mod entrant;
pub mod inbox;
pub mod lesson;
pub mod people;
pub mod puzzle;
pub mod tournament;

use catchme_protocol::{
    Analysis, Game, HouseId, HouseSize, Lobby, Player, PlayerId, Role, RoleChoice, TimeControl,
    WallId,
};
use catchme_rules::{House, Space};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::words::catalog;

pub fn role(role: Role) -> String {
    say!(format!("role-{}", role.as_str()))
}

pub fn role_choice(choice: RoleChoice) -> String {
    match choice {
        RoleChoice::Gangster => role(Role::Gangster),
        RoleChoice::Sheriff => role(Role::Sheriff),
        RoleChoice::Random => say!("role-random"),
    }
}

/// The role's initial.
pub fn letter(role: Role) -> String {
    self::role(role).chars().take(1).collect()
}

/// The role's piece. The two differ in letter and in shape, so colour is never needed.
pub fn token(role: Role) -> String {
    match role {
        Role::Gangster => format!("({})", letter(role)),
        Role::Sheriff => format!("[{}]", letter(role)),
    }
}

/// A name, and the rating if there is one.
pub fn player(player: &Player) -> String {
    let name = catalog().player(player);
    let doubt = |provisional| if provisional { "?" } else { "" };
    match player.rating {
        Some(rating) => format!("{name} {:.0}{}", rating.value, doubt(rating.provisional)),
        None => name,
    }
}

/// A room's id, or the outside.
pub fn space_id(house: &House, space: Space) -> String {
    house.room(space).map_or_else(|| say!("space-outside"), |room| room.id.clone())
}

/// A room's name, led by its id unless it starts with that anyway.
pub fn space(house: &House, space: Space) -> String {
    let id = space_id(house, space);
    match house.room(space).and_then(|room| room.name.as_deref()).map(|name| place(house, name)) {
        Some(name) if name.starts_with(&id) => name,
        Some(name) => format!("{id}: {name}"),
        None => id,
    }
}

/// The name of `house` or of one of its rooms, translated unless it is an author's own.
pub fn place(house: &House, name: &str) -> String {
    let is_builtin = catchme_houses::all().any(|(_, builtin)| builtin.source() == house.source());
    if is_builtin || catalog().generated_house(house.name()).is_some() {
        catalog().place(name)
    } else if name == house.name() {
        catalog().house_name(name, true)
    } else {
        name.to_owned()
    }
}

/// A stored house's name, translated if it is one that the server gives.
pub fn house_name(id: &HouseId, name: &str) -> String {
    let own = || catalog().house_name(name, false);
    catchme_houses::get(id).map_or_else(own, |_| catalog().place(name))
}

/// Like [`house_name`], where it is known whether the house has an author.
pub fn listed_house(house: &catchme_protocol::House) -> String {
    match house.author {
        Some(_) => catalog().house_name(&house.name, true),
        None => house_name(&house.id, &house.name),
    }
}

/// Whose a house is, or why it is in no list.
pub fn origin(house: &catchme_protocol::House) -> String {
    match &house.author {
        _ if house.hidden => say!("house-is-hidden"),
        _ if house.deleted => say!("house-is-deleted"),
        _ if house.builtin => say!("house-builtin"),
        _ if !house.published => say!("house-unlisted"),
        author => author.as_ref().map(|author| catalog().player(author)).unwrap_or_default(),
    }
}

/// How many rooms and walls.
pub fn extent(rooms: usize, walls: usize) -> String {
    format!("{}, {}", say!("count-rooms", count = rooms), say!("count-walls", count = walls))
}

pub fn fresh_house(size: HouseSize) -> String {
    match size {
        HouseSize::Small => say!("size-small"),
        HouseSize::Medium => say!("size-medium"),
        HouseSize::Large => say!("size-large"),
    }
}

/// As `--clock` takes it.
pub fn time_control(control: Option<TimeControl>) -> String {
    match control {
        None => say!("clock-none"),
        Some(c) if c.initial_s % 60 == 0 => format!("{}+{}", c.initial_s / 60, c.increment_s),
        Some(c) => format!("{}s+{}", c.initial_s, c.increment_s),
    }
}

/// A clock's face, with tenths in the last ten seconds.
pub fn clock(ms: u64) -> String {
    match ms / 1000 {
        s @ ..10 => format!("0:{s:02}.{}", ms % 1000 / 100),
        s @ ..3600 => format!("{}:{:02}", s / 60, s % 60),
        s => format!("{}:{:02}:{:02}", s / 3600, s / 60 % 60, s % 60),
    }
}

pub fn walls(walls: &[WallId]) -> String {
    walls.iter().map(WallId::to_string).collect::<Vec<_>>().join(" ")
}

/// The clock, or else the days for each move if they are known.
pub fn pace(clock: Option<TimeControl>, days: Option<u8>) -> String {
    match (clock, days) {
        (None, Some(days)) => say!("clock-days", days = days),
        _ => time_control(clock),
    }
}

/// A long time in its two largest units, rounded up to a minute.
pub fn span(ms: u64) -> String {
    let minutes = ms.div_ceil(60_000);
    match (minutes / (24 * 60), minutes / 60 % 24, minutes % 60) {
        (0, 0, minutes) => say!("span-minutes", minutes = minutes),
        (0, hours, minutes) => say!("span-hours", hours = hours, minutes = minutes),
        (days, hours, _) => say!("span-days", days = days, hours = hours),
    }
}

/// In this machine's time zone.
pub fn moment(at: Timestamp) -> String {
    at.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}

/// A lobby's house, and what else its host offers, as the player `my_id` should read it.
pub fn offer(open: &Lobby, my_id: &PlayerId) -> [String; 2] {
    let (lobby, terms) = (open, &open.terms);
    let fresh = || fresh_house(terms.fresh_house.unwrap_or(HouseSize::Medium));
    let hosts = if terms.role == RoleChoice::Gangster { Role::Gangster } else { Role::Sheriff };
    let seat = match (terms.rated, terms.duel, terms.role) {
        (true, ..) => say!("kind-rated"),
        (_, true, _) => say!("kind-duel"),
        (.., RoleChoice::Random) => role_choice(terms.role),
        _ if terms.opponent_id.is_none() => say!("host-plays", role = role(hosts)),
        _ if lobby.host.id == *my_id => say!("you-play", role = role(hosts)),
        _ => say!("you-play", role = role(hosts.other())),
    };
    let start = match terms.opening.len() {
        0 if terms.head_start => format!(" · {}", say!("head-start")),
        0 => String::new(),
        plies => format!(" · {}", say!("from-move", ply = plies + 1)),
    };
    [
        terms
            .house_id
            .as_ref()
            .zip(lobby.house_name.as_ref())
            .map_or_else(fresh, |(id, name)| house_name(id, name)),
        format!("{} · {seat}{start}", pace(terms.clock, terms.days_per_move)),
    ]
}

/// Both players, the Gangster first.
pub fn pairing(game: &Game) -> String {
    let [gangster, sheriff] = Role::BOTH.map(|role| catalog().player(&game.players[role]));
    format!("{gangster} – {sheriff}")
}

/// How a game stands or ended, in a few words.
pub fn standing(game: &Game) -> String {
    let Some(outcome) = game.position.result else {
        return say!("standing-live", moves = say!("count-moves", count = game.moves.len()));
    };
    catalog().result(outcome)
}

/// Who is winning, how surely and how soon.
pub fn prospect(analysis: &Analysis) -> String {
    let role = role(analysis.winner);
    match (analysis.exact, analysis.plies) {
        (true, Some(plies)) => say!("wins-in", role = role, count = plies),
        (true, None) => say!("wins", role = role),
        (false, _) => say!("probably-wins", role = role),
    }
}
