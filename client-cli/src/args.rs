//! The command line. Its help is in the catalogs: `help-COMMAND` and `arg-ID`.

use std::path::PathBuf;
use std::time::Duration;

use catchme_protocol::{
    Challengers, DAYS_PER_MOVE, Grade, HouseSize, Role, RoleChoice, Theme, TimeControl, WallId,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, value_parser};
use serde::de::DeserializeOwned;

/// The house of a game that names none.
pub const CLASSIC_HOUSE: &str = "five-rooms";
const THEMES: &[&str] = &["outside", "tight_room", "chase", "keep_away", "forced_line", "cut"];

#[derive(Parser)]
#[command(name = "catchme", version, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub who: Who,
}

#[derive(clap::Args, Clone)]
#[command(next_display_order = 100)]
pub struct Who {
    #[arg(long, global = true, value_name = "URL", env = "CATCHME_SERVER")]
    #[arg(default_value = "http://127.0.0.1:8080", hide_env_values = true)]
    pub server: String,
    #[arg(long, global = true, value_name = "NAME", default_value = "default")]
    #[arg(value_parser = profile)]
    pub profile: String,
    #[arg(long, global = true)]
    pub name: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    Host {
        #[command(flatten)]
        place: Place,
        #[command(flatten)]
        seat: Seat,
        #[arg(long)]
        private: bool,
        #[command(flatten)]
        format: Format,
    },
    Challenge {
        #[arg(value_name = "PLAYER")]
        person: String,
        #[command(flatten)]
        place: Place,
        #[command(flatten)]
        seat: Seat,
        #[command(flatten)]
        format: Format,
        #[arg(long)]
        no_wait: bool,
    },
    Inbox {
        #[arg(long)]
        clear: bool,
        #[arg(long)]
        json: bool,
    },
    Accept(Offer),
    Decline(Offer),
    Withdraw(Offer),
    Join {
        lobby: String,
    },
    Watch {
        game: String,
    },
    Pair {
        #[arg(long, default_value = "5+3", value_parser = clock)]
        clock: Clock,
        #[arg(long)]
        rated: bool,
        #[arg(long)]
        head_start: bool,
    },
    Computer {
        #[command(flatten)]
        place: Place,
        #[command(flatten)]
        seat: Seat,
        #[arg(long, default_value_t = 3, value_parser = value_parser!(u8).range(1..=6))]
        level: u8,
        #[arg(long, conflicts_with_all = ["clock", "days", "watchers"])]
        offline: bool,
    },
    Local {
        #[command(flatten)]
        place: Place,
    },
    Tournaments {
        #[arg(long)]
        finished: bool,
        #[arg(long = "mine")]
        own_tournaments: bool,
        #[command(flatten)]
        listing: Listing,
    },
    Tournament(Attendance),
    Puzzle(PuzzleChoice),
    History(History),
    Replay {
        #[arg(value_name = "GAME|FILE")]
        record: String,
        #[arg(long)]
        json: bool,
    },
    Export {
        game: String,
    },
    #[command(subcommand)]
    House(HouseCommand),
    Solve {
        #[command(flatten)]
        study: Study,
        #[arg(long)]
        each: bool,
    },
    Hint {
        #[command(flatten)]
        study: Study,
        #[arg(long, value_name = "N", default_value_t = 1)]
        #[arg(value_parser = value_parser!(u32).range(1..))]
        lookahead: u32,
    },
    Players {
        search: Option<String>,
        #[arg(long = "bots", conflicts_with = "search")]
        online_bots: bool,
        #[arg(long)]
        json: bool,
    },
    Player {
        #[arg(value_name = "PLAYER")]
        person: String,
        #[arg(long)]
        json: bool,
    },
    Follow {
        #[arg(value_name = "PLAYER")]
        person: String,
    },
    Unfollow {
        #[arg(value_name = "PLAYER")]
        person: String,
    },
    Report {
        #[arg(value_name = "PLAYER|HOUSE")]
        reported: String,
        #[arg(long, value_name = "WHAT", default_value = "player")]
        #[arg(value_parser = ["player", "name", "house"])]
        about: String,
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
    },
    Leaderboard {
        #[arg(long)]
        bots: bool,
        #[command(flatten)]
        listing: Listing,
    },
    Settings {
        #[arg(long, value_name = "WHO")]
        #[arg(value_parser = one_of::<Challengers>(&["anybody", "followed"]))]
        challenges: Option<Challengers>,
        #[arg(long, value_name = "yes|no")]
        #[arg(value_parser = PossibleValuesParser::new(["yes", "no"]).map(|it| it == "yes"))]
        hidden: Option<bool>,
        #[arg(long)]
        json: bool,
    },
    Whoami {
        #[arg(long)]
        json: bool,
    },
    Register {
        account: String,
        #[arg(long)]
        not_guest: bool,
    },
    SignIn {
        account: String,
        #[arg(long)]
        bring_guest: bool,
    },
    SignOut,
    Guests {
        guest: Option<String>,
        #[arg(long, requires = "guest")]
        forget: bool,
    },
    Recover {
        account: String,
        #[arg(long)]
        bring_guest: bool,
    },
    RecoveryCode,
    Rules,
    Completions {
        shell: clap_complete::Shell,
    },
    #[command(hide = true)]
    Manual {
        folder: PathBuf,
    },
}

#[derive(Subcommand)]
pub enum HouseCommand {
    Show {
        house: String,
        #[arg(long)]
        report: bool,
        #[arg(long)]
        json: bool,
    },
    List {
        search: Option<String>,
        #[arg(long, conflicts_with = "mine")]
        builtin: bool,
        #[arg(long)]
        mine: bool,
        #[command(flatten)]
        listing: Listing,
    },
    Upload {
        file: PathBuf,
        #[arg(long)]
        json: bool,
    },
    Publish {
        id: String,
    },
    Withdraw {
        id: String,
    },
    Rename {
        id: String,
        #[arg(value_name = "NAME")]
        new_name: String,
    },
    Delete {
        id: String,
    },
}

#[derive(clap::Args)]
pub struct Place {
    #[arg(default_value = CLASSIC_HOUSE)]
    pub house: String,
    #[arg(long, value_name = "SIZE", conflicts_with = "house")]
    #[arg(value_parser = one_of::<HouseSize>(&["small", "medium", "large"]))]
    pub fresh: Option<HouseSize>,
    #[arg(long)]
    pub head_start: bool,
    #[arg(long, value_name = "WALLS", value_delimiter = ',', conflicts_with_all = ["fresh", "head_start"])]
    pub opening: Vec<u16>,
}

#[derive(clap::Args)]
pub struct Seat {
    #[arg(long, default_value = "random")]
    #[arg(value_parser = one_of::<RoleChoice>(&["gangster", "sheriff", "random"]))]
    pub role: RoleChoice,
    #[arg(long, default_value = "none", value_parser = clock)]
    pub clock: Clock,
    #[arg(long, value_name = "N", conflicts_with = "clock", value_parser = days)]
    pub days: Option<u8>,
    #[arg(long, value_name = "WHO", value_parser = ["anybody", "link"])]
    pub watchers: Option<String>,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Format {
    #[arg(long)]
    pub duel: bool,
    #[arg(long, conflicts_with_all = ["house", "fresh"])]
    pub rated: bool,
}

#[derive(clap::Args)]
pub struct Offer {
    #[arg(value_name = "PLAYER|ID")]
    pub offer: Option<String>,
}

#[derive(clap::Args, Default)]
pub struct Attendance {
    pub tournament: String,
    #[arg(long)]
    pub join: bool,
    #[arg(long = "as", value_name = "NAME", requires = "join")]
    pub entry_name: Option<String>,
    #[command(flatten)]
    pub listing: Listing,
}

#[derive(clap::Args)]
pub struct PuzzleChoice {
    pub puzzle: Option<String>,
    #[arg(long, conflicts_with = "puzzle")]
    pub daily: bool,
    #[arg(long, value_parser = one_of::<Grade>(&["easy", "medium", "hard"]))]
    pub grade: Option<Grade>,
    #[arg(long = "role", value_name = "ROLE")]
    #[arg(value_parser = one_of::<Role>(&["gangster", "sheriff"]))]
    pub solver: Option<Role>,
    #[arg(long, value_parser = one_of::<Theme>(THEMES))]
    pub theme: Option<Theme>,
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct History {
    #[arg(long, value_name = "ID")]
    pub player: Option<String>,
    #[arg(long, conflicts_with = "player")]
    pub all: bool,
    #[arg(long = "house", value_name = "ID")]
    pub in_house: Option<String>,
    #[arg(long, value_parser = ["live", "finished"])]
    pub status: Option<String>,
    #[arg(long)]
    pub result: Option<String>,
    #[command(flatten)]
    pub listing: Listing,
}

#[derive(clap::Args, Default)]
pub struct Listing {
    #[arg(long, value_name = "N")]
    pub limit: Option<u32>,
    #[arg(long, value_name = "NEXT", allow_hyphen_values = true)]
    pub after: Option<String>,
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Study {
    pub file: PathBuf,
    #[arg(long, value_name = "1,4,8", value_parser = moves)]
    pub moves: Option<Moves>,
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    pub time: Duration,
    #[arg(long, value_name = "MIB", default_value_t = 512)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub memory: u32,
    #[arg(long)]
    pub json: bool,
}

// Aliases, since clap reads a plain `Option` or `Vec` as a number of arguments.
type Clock = Option<TimeControl>;
type Moves = Vec<WallId>;

fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value::<T>(name.into()))
}

/// A profile names a folder, so it takes nothing that a path would read.
fn profile(name: &str) -> Result<String, String> {
    let plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    let fits = (1..=40).contains(&name.chars().count());
    if plain && fits { Ok(name.to_owned()) } else { Err(say!("bad-profile")) }
}

/// Minutes, or seconds with an `s`, and then an increment in seconds.
fn clock(text: &str) -> Result<Clock, String> {
    let read = || {
        let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
        let initial_s = match initial.trim().strip_suffix('s') {
            Some(seconds) => seconds.parse().ok()?,
            None => u32::try_from(number(initial)?.checked_mul(60)?.as_secs()).ok()?,
        };
        Some(TimeControl { initial_s, increment_s: increment.trim().parse().ok()? })
    };
    if text == "none" { Ok(None) } else { read().map(Some).ok_or_else(|| say!("bad-clock")) }
}

fn days(text: &str) -> Result<u8, String> {
    text.parse().ok().filter(|days| DAYS_PER_MOVE.contains(days)).ok_or_else(|| say!("bad-days"))
}

fn number(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(text.trim().replace(',', ".").parse().ok()?).ok()
}

fn seconds(text: &str) -> Result<Duration, String> {
    number(text).ok_or_else(|| say!("bad-seconds"))
}

fn moves(text: &str) -> Result<Moves, String> {
    let walls = text.split([',', ' ']).filter(|wall| !wall.is_empty());
    walls.map(|wall| wall.parse().map(WallId).map_err(|_| say!("bad-moves"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_are_minutes_unless_marked() {
        let read = |text| clock(text).map(|clock| clock.map(|c| (c.initial_s, c.increment_s))).ok();
        assert_eq!(read("5+3"), Some(Some((300, 3))));
        assert_eq!(read("0,5"), Some(Some((30, 0))));
        assert_eq!(read("20s+1"), Some(Some((20, 1))));
        assert_eq!(read("none"), Some(None));
        assert_eq!([read("-1"), read("5+"), read("1e30"), read("")], [None; 4]);
    }
}
