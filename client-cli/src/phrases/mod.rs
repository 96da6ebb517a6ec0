//! The protocol's values as text in the user's language. This file has players, houses, times and
//! games. Each module beside it has one feature.

pub mod annotations;
pub mod entrant;
pub mod inbox;
pub mod people;
pub mod puzzle;
pub mod review;
pub mod tournament;

use catchme_protocol::{
    self as protocol, Analysis, Game, HouseId, HouseSize, Lobby, Player, PlayerId, Rating, Remark,
    Role, RoleChoice, TimeControl, WallId,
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

pub fn role_initial(of: Role) -> String {
    role(of).chars().take(1).collect()
}

/// A player's mark on the plan: `(G)` or `[S]`. The shapes differ, so that colour is never needed.
pub fn token(role: Role) -> String {
    match role {
        Role::Gangster => format!("({})", role_initial(role)),
        Role::Sheriff => format!("[{}]", role_initial(role)),
    }
}

/// A player's name. A bot's is labelled, and a name that the server chose is translated.
pub fn name(player: &Player) -> String {
    catalog().player(player)
}

/// A player's name, and then their rating if they have one: `Ann 1620`.
pub fn rated_name(player: &Player) -> String {
    match player.rating {
        Some(value) => format!("{} {}", name(player), rating(value)),
        None => name(player),
    }
}

/// `1620`, or `1500?` while the rating is provisional.
pub fn rating(rating: Rating) -> String {
    let mark = if rating.provisional { "?" } else { "" };
    format!("{:.0}{mark}", rating.value)
}

/// A room's id, such as `A`, or the word for the outside.
pub fn space_id(house: &House, space: Space) -> String {
    match house.room(space) {
        Some(room) => room.id.clone(),
        None => say!("space-outside"),
    }
}

/// A room's id and name, such as `B: Kitchen`. The id is left out if the name starts with it.
pub fn space(house: &House, space: Space) -> String {
    let id = space_id(house, space);
    let Some(name) = house.room(space).and_then(|room| room.name.as_deref()) else { return id };
    let name = translated_name(house, name);
    if name.starts_with(&id) { name } else { format!("{id}: {name}") }
}

/// The name of a house whose plan is at hand.
pub fn house_name(house: &House) -> String {
    translated_name(house, house.name())
}

/// `name` is that of `house` or of one of its rooms. What an author has written is not translated.
fn translated_name(house: &House, name: &str) -> String {
    let is_builtin = catchme_houses::all().any(|(_, builtin)| builtin.source() == house.source());
    let is_generated = catalog().generated_house(house.name()).is_some();
    if is_builtin || is_generated {
        catalog().place(name)
    } else if name == house.name() {
        catalog().house_name(name, true)
    } else {
        name.to_owned()
    }
}

/// The name of a house of which only the id and the stored name are known, as in a game or a lobby.
pub fn house_name_by_id(id: &HouseId, stored_name: &str) -> String {
    match catchme_houses::get(id) {
        Some(_) => catalog().place(stored_name),
        None => catalog().house_name(stored_name, false),
    }
}

/// The name of a house from one of the server's lists, which also tell whether it has an author.
pub fn listed_house_name(house: &protocol::House) -> String {
    match house.author {
        Some(_) => catalog().house_name(&house.name, true),
        None => house_name_by_id(&house.id, &house.name),
    }
}

/// A published house's author. For any other house, why it is not in the public list.
pub fn house_origin(house: &protocol::House) -> String {
    if house.hidden {
        say!("house-is-hidden")
    } else if house.deleted {
        say!("house-is-deleted")
    } else if house.builtin {
        say!("house-builtin")
    } else if !house.published {
        say!("house-unlisted")
    } else {
        house.author.as_ref().map(name).unwrap_or_default()
    }
}

/// For example, `5 rooms, 16 walls`.
pub fn room_and_wall_count(rooms: usize, walls: usize) -> String {
    format!("{}, {}", say!("count-rooms", count = rooms), say!("count-walls", count = walls))
}

pub fn fresh_house(size: HouseSize) -> String {
    match size {
        HouseSize::Small => say!("size-small"),
        HouseSize::Medium => say!("size-medium"),
        HouseSize::Large => say!("size-large"),
    }
}

/// The notices about how a file was read, on one line. `None` if there are none.
pub fn file_notices(notices: &[Remark]) -> Option<String> {
    let sentences: Vec<_> = notices.iter().map(|notice| catalog().remark(notice)).collect();
    if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
}

/// In the form that `--clock` takes: `5+3` for whole minutes, and otherwise `30s+0`.
pub fn time_control(control: Option<TimeControl>) -> String {
    let Some(TimeControl { initial_s, increment_s }) = control else { return say!("clock-none") };
    if initial_s % 60 == 0 {
        format!("{}+{increment_s}", initial_s / 60)
    } else {
        format!("{initial_s}s+{increment_s}")
    }
}

pub fn days_per_move(days: u8) -> String {
    say!("clock-days", days = days)
}

/// A timed game's time control, or a slow game's days for each move.
pub fn clock_or_days(clock: Option<TimeControl>, days: Option<u8>) -> String {
    match (clock, days) {
        (None, Some(days)) => days_per_move(days),
        _ => time_control(clock),
    }
}

/// The time on a game's clock: `1:05:00`, `4:59`, or with tenths in the last ten seconds, `0:09.5`.
pub fn clock(ms: u64) -> String {
    let seconds = ms / 1000;
    match seconds {
        ..10 => format!("0:{seconds:02}.{}", ms % 1000 / 100),
        10..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// A long time in its two largest units, after rounding up to a whole minute: `3 d 0 h`.
pub fn duration(ms: u64) -> String {
    let all_minutes = ms.div_ceil(60_000);
    let days = all_minutes / (24 * 60);
    let hours = all_minutes / 60 % 24;
    let minutes = all_minutes % 60;
    if days > 0 {
        say!("span-days", days = days, hours = hours)
    } else if hours > 0 {
        say!("span-hours", hours = hours, minutes = minutes)
    } else {
        say!("span-minutes", minutes = minutes)
    }
}

/// In this machine's time zone.
pub fn date_and_time(at: Timestamp) -> String {
    at.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}

/// For example, `9 12 13`.
pub fn walls(walls: &[WallId]) -> String {
    walls.iter().map(WallId::to_string).collect::<Vec<_>>().join(" ")
}

/// The name of a lobby's house, or the size of the fresh house that will be made for it.
pub fn lobby_house(lobby: &Lobby) -> String {
    match (&lobby.terms.house_id, &lobby.house_name) {
        (Some(id), Some(name)) => house_name_by_id(id, name),
        _ => fresh_house(lobby.terms.fresh_house.unwrap_or(HouseSize::Medium)),
    }
}

/// A lobby's other terms, as the player `my_id` should read them: `5+3 · you are Sheriff`.
pub fn lobby_terms(lobby: &Lobby, my_id: &PlayerId) -> String {
    let terms = &lobby.terms;
    let mut parts =
        vec![clock_or_days(terms.clock, terms.days_per_move), lobby_roles(lobby, my_id)];
    if !terms.opening.is_empty() {
        parts.push(say!("from-move", ply = terms.opening.len() + 1));
    } else if terms.head_start {
        parts.push(say!("head-start"));
    }
    parts.join(" · ")
}

/// Who plays which role. In a duel each plays both, so its kind is named instead.
fn lobby_roles(lobby: &Lobby, my_id: &PlayerId) -> String {
    let terms = &lobby.terms;
    if terms.rated {
        return say!("kind-rated");
    }
    if terms.duel {
        return say!("kind-duel");
    }
    let host_role = match terms.role {
        RoleChoice::Gangster => Role::Gangster,
        RoleChoice::Sheriff => Role::Sheriff,
        RoleChoice::Random => return role_choice(RoleChoice::Random),
    };
    let is_challenge = terms.opponent_id.is_some();
    if !is_challenge {
        return say!("host-plays", role = role(host_role));
    }
    let my_role = if lobby.host.id == *my_id { host_role } else { host_role.other() };
    say!("you-play", role = role(my_role))
}

/// Both players of a game, the Gangster first.
pub fn both_players(game: &Game) -> String {
    format!("{} – {}", name(&game.players.gangster), name(&game.players.sheriff))
}

/// How a game ended, or how many moves it has had so far.
pub fn game_status(game: &Game) -> String {
    match game.position.result {
        Some(outcome) => catalog().result(outcome),
        None => say!("standing-live", moves = say!("count-moves", count = game.moves.len())),
    }
}

/// A game in a screen's list: its players, its house and its status.
pub fn game_row(game: &Game, my_id: &PlayerId) -> [String; 3] {
    let is_my_turn = game.position.turn.is_some_and(|role| game.players[role].id == *my_id);
    let status = if is_my_turn { say!("your-turn") } else { game_status(game) };
    [both_players(game), house_name_by_id(&game.house_id, &game.house_name), status]
}

/// Who is winning a position, how surely, and in how many moves.
pub fn evaluation(analysis: &Analysis) -> String {
    let winner = role(analysis.winner);
    match (analysis.exact, analysis.plies) {
        (true, Some(plies)) => say!("wins-in", role = winner, count = plies),
        (true, None) => say!("wins", role = winner),
        (false, _) => say!("probably-wins", role = winner),
    }
}
