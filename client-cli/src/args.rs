//! The command line.
//!
//! Its help is in `locales/help.*.ftl`, under keys that are made from the names here: see
//! [`crate::help`]. Two fields with one name share their help, so a field may be named differently
//! from its flag. Comments here start with `//`, because clap would take `///` for help.

use std::path::PathBuf;
use std::time::Duration;

use catchme_protocol::{
    Challengers, DAYS_PER_MOVE, Grade, HouseSize, Role, RoleChoice, Theme, TimeControl, WallId,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, value_parser};
use serde::de::DeserializeOwned;

/// The house of a game that names none.
pub const DEFAULT_HOUSE: &str = "five-rooms";
const THEMES: &[&str] = &["outside", "tight_room", "chase", "keep_away", "forced_line", "cut"];

#[derive(Parser)]
#[command(name = "catchme", version, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub global: GlobalArgs,
}

// The options that every command takes.
#[derive(clap::Args, Clone)]
#[command(next_display_order = 100)]
pub struct GlobalArgs {
    #[arg(long, global = true, value_name = "URL", env = "CATCHME_SERVER")]
    #[arg(default_value = "http://127.0.0.1:8080", hide_env_values = true)]
    pub server: String,
    #[arg(long, global = true, value_name = "NAME", default_value = "default")]
    #[arg(value_parser = parse_profile)]
    pub profile: String,
    #[arg(long, global = true)]
    pub name: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    Host {
        #[command(flatten)]
        start: StartArgs,
        #[command(flatten)]
        terms: TermsArgs,
        #[arg(long)]
        private: bool,
        #[command(flatten)]
        duel: DuelArgs,
    },
    Challenge {
        #[arg(value_name = "PLAYER")]
        person: String,
        #[command(flatten)]
        start: StartArgs,
        #[command(flatten)]
        terms: TermsArgs,
        #[command(flatten)]
        duel: DuelArgs,
        #[arg(long)]
        no_wait: bool,
    },
    Inbox {
        #[arg(long)]
        clear: bool,
        #[arg(long)]
        json: bool,
    },
    Accept(OfferArgs),
    Decline(OfferArgs),
    Withdraw(OfferArgs),
    Join {
        lobby: String,
    },
    Watch {
        game: String,
    },
    Pair {
        #[arg(long, default_value = "5+3", value_parser = parse_clock)]
        clock: Clock,
        #[arg(long)]
        rated: bool,
        #[arg(long)]
        head_start: bool,
    },
    Computer {
        #[command(flatten)]
        start: StartArgs,
        #[command(flatten)]
        terms: TermsArgs,
        #[arg(long, default_value_t = 3, value_parser = value_parser!(u8).range(1..=6))]
        level: u8,
        #[arg(long, conflicts_with_all = ["clock", "days", "watchers"])]
        offline: bool,
    },
    Local {
        #[command(flatten)]
        start: StartArgs,
    },
    Tournaments {
        #[arg(long)]
        finished: bool,
        #[arg(long = "mine")]
        own_tournaments: bool,
        #[command(flatten)]
        list: ListArgs,
    },
    Tournament(TournamentArgs),
    Puzzle(PuzzleArgs),
    History(HistoryArgs),
    Replay {
        #[arg(value_name = "GAME|FILE")]
        record: String,
        #[arg(long, value_name = "N")]
        number: Option<usize>,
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
        search: SearchArgs,
        #[arg(long)]
        each: bool,
    },
    Hint {
        #[command(flatten)]
        search: SearchArgs,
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
        list: ListArgs,
    },
    Settings {
        #[arg(long, value_name = "WHO")]
        #[arg(value_parser = one_of::<Challengers>(&["anybody", "followed"]))]
        challenges: Option<Challengers>,
        #[arg(long, value_name = "yes|no")]
        #[arg(value_parser = PossibleValuesParser::new(["yes", "no"]).map(|answer| answer == "yes"))]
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
        list: ListArgs,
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

// Where a game starts: its house, and the position in that house.
#[derive(clap::Args)]
pub struct StartArgs {
    #[arg(default_value = DEFAULT_HOUSE)]
    pub house: String,
    #[arg(long, value_name = "SIZE", conflicts_with = "house")]
    #[arg(value_parser = one_of::<HouseSize>(&["small", "medium", "large"]))]
    pub fresh: Option<HouseSize>,
    #[arg(long)]
    pub head_start: bool,
    #[arg(long, value_name = "WALLS", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["fresh", "head_start"])]
    pub opening: Vec<u16>,
}

// The user's role, the time for moves, and who may watch.
#[derive(clap::Args)]
pub struct TermsArgs {
    #[arg(long, default_value = "random")]
    #[arg(value_parser = one_of::<RoleChoice>(&["gangster", "sheriff", "random"]))]
    pub role: RoleChoice,
    #[arg(long, default_value = "none", value_parser = parse_clock)]
    pub clock: Clock,
    #[arg(long, value_name = "N", conflicts_with = "clock", value_parser = parse_days)]
    pub days: Option<u8>,
    #[arg(long, value_name = "WHO", value_parser = ["anybody", "link"])]
    pub watchers: Option<String>,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct DuelArgs {
    #[arg(long)]
    pub duel: bool,
    #[arg(long, conflicts_with_all = ["house", "fresh"])]
    pub rated: bool,
}

// Names a challenge or a rematch offer.
#[derive(clap::Args)]
pub struct OfferArgs {
    #[arg(value_name = "PLAYER|ID")]
    pub offer: Option<String>,
}

#[derive(clap::Args, Default)]
pub struct TournamentArgs {
    pub tournament: String,
    #[arg(long)]
    pub join: bool,
    #[arg(long = "as", value_name = "NAME", requires = "join")]
    pub entry_name: Option<String>,
    #[command(flatten)]
    pub list: ListArgs,
}

#[derive(clap::Args)]
pub struct PuzzleArgs {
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
pub struct HistoryArgs {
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
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub from: Option<String>,
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub to: Option<String>,
    #[command(flatten)]
    pub list: ListArgs,
}

// Which page of a list to print, and how.
#[derive(clap::Args, Default)]
pub struct ListArgs {
    #[arg(long, value_name = "N")]
    pub limit: Option<u32>,
    #[arg(long, value_name = "NEXT", allow_hyphen_values = true)]
    pub after: Option<String>,
    #[arg(long)]
    pub json: bool,
}

// A position, and the limits of the engine's search in it.
#[derive(clap::Args)]
pub struct SearchArgs {
    pub file: PathBuf,
    #[arg(long, value_name = "1,4,8", value_parser = parse_moves)]
    pub moves: Option<Moves>,
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = parse_seconds)]
    pub time: Duration,
    #[arg(long, value_name = "MIB", default_value_t = 512)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub memory: u32,
    #[arg(long)]
    pub json: bool,
}

// clap takes a field of type `Option<T>` for an optional argument, and `Vec<T>` for a repeated one.
// Under these aliases, each is one value that its parser returns whole.
type Clock = Option<TimeControl>;
type Moves = Vec<WallId>;

/// Parses one of `names` into the protocol's enum, which spells its variants the same way.
fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value::<T>(name.into()))
}

/// A profile's name becomes a folder's, so it may not have a dot or a slash.
fn parse_profile(name: &str) -> Result<String, String> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    let has_good_length = (1..=40).contains(&name.chars().count());
    if is_plain && has_good_length { Ok(name.to_owned()) } else { Err(say!("bad-profile")) }
}

fn parse_clock(text: &str) -> Result<Clock, String> {
    if text == "none" {
        return Ok(None);
    }
    parse_time_control(text).map(Some).ok_or_else(|| say!("bad-clock"))
}

/// `5+3` is five minutes, and three seconds more for each move. `30s` is thirty seconds and no more.
fn parse_time_control(text: &str) -> Option<TimeControl> {
    let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
    let initial_s = match initial.trim().strip_suffix('s') {
        Some(seconds) => seconds.parse().ok()?,
        None => {
            let minutes_read_as_seconds = parse_seconds(initial).ok()?;
            minutes_read_as_seconds.checked_mul(60)?.as_secs().try_into().ok()?
        }
    };
    Some(TimeControl { initial_s, increment_s: increment.trim().parse().ok()? })
}

fn parse_days(text: &str) -> Result<u8, String> {
    match text.parse() {
        Ok(days) if DAYS_PER_MOVE.contains(&days) => Ok(days),
        _ => Err(say!("bad-days")),
    }
}

/// A fraction may have a point or, as in Russian, a comma.
fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().replace(',', ".").parse().map_err(|_| say!("bad-seconds"))?;
    Duration::try_from_secs_f64(seconds).map_err(|_| say!("bad-seconds"))
}

fn parse_moves(text: &str) -> Result<Moves, String> {
    let numbers = text.split([',', ' ']).filter(|number| !number.is_empty());
    numbers.map(|number| number.parse().map(WallId).map_err(|_| say!("bad-moves"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_are_minutes_unless_marked() {
        let timed = |initial_s, increment_s| Ok(Some(TimeControl { initial_s, increment_s }));
        assert_eq!(parse_clock("5+3"), timed(300, 3));
        assert_eq!(parse_clock("0,5"), timed(30, 0));
        assert_eq!(parse_clock("20s+1"), timed(20, 1));
        assert_eq!(parse_clock("none"), Ok(None));
        for text in ["-1", "5+", "1e30", ""] {
            assert!(parse_clock(text).is_err(), "{text}");
        }
    }
}
