//! An operator's commands for recurring arenas.

use std::error::Error;

use catchme_protocol::{HouseId, HouseSize, PairingSystem, TimeControl, TournamentTerms};
use clap::{Args, ValueEnum};
use jiff::civil::{Time, Weekday};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::db::Db;
use crate::features::tournaments;
use crate::features::tournaments::{Schedule, check_terms};

#[derive(Args)]
pub struct NewArena {
    /// The time of day at which it starts, such as 19:00
    #[arg(long, value_name = "TIME", value_parser = time)]
    at: Time,
    /// Hold it on this day of each week, and not daily
    #[arg(long, value_name = "DAY", ignore_case = true)]
    on: Option<Day>,
    /// The time zone, such as Europe/Moscow [default: this machine's]
    #[arg(long, value_parser = TimeZone::get)]
    zone: Option<TimeZone>,
    /// What it is called
    #[arg(long, default_value = "Arena")]
    name: String,
    /// How long it lasts
    #[arg(long, default_value_t = 60)]
    minutes: u32,
    /// Minutes for each player, and seconds added for each move
    #[arg(long, default_value = "3+2", value_parser = clock)]
    clock: TimeControl,
    /// Play in this house, and not in fresh ones
    #[arg(long, value_name = "HOUSE_ID")]
    house: Option<HouseId>,
    /// Begin each duel from a head start
    #[arg(long)]
    head_start: bool,
    /// Let bots enter
    #[arg(long)]
    bots: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Day {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
    Sat,
    Sun,
}

fn time(text: &str) -> Result<Time, &'static str> {
    Time::strptime("%H:%M", text).map_err(|_| "give hours and minutes, such as 19:00")
}

fn clock(text: &str) -> Result<TimeControl, &'static str> {
    let read = |(minutes, seconds): (&str, &str)| {
        let initial_s = minutes.parse::<u32>().ok()?.checked_mul(60)?;
        Some(TimeControl { initial_s, increment_s: seconds.parse().ok()? })
    };
    text.split_once('+').and_then(read).ok_or("give minutes and seconds, such as 3+2")
}

pub async fn add(db: &Db, arena: NewArena) -> Result<String, Box<dyn Error>> {
    let mut terms = TournamentTerms {
        name: arena.name,
        system: PairingSystem::Arena,
        minutes: Some(arena.minutes),
        clock: Some(arena.clock),
        fresh_house: arena.house.is_none().then_some(HouseSize::Medium),
        house_id: arena.house,
        head_start: arena.head_start,
        bots: arena.bots,
        ..TournamentTerms::default()
    };
    check_terms(db, &mut terms).await?;

    let zone = arena.zone.unwrap_or_else(TimeZone::system);
    let mut date = ZonedDateTime::new(Timestamp::now(), zone.clone()).date();
    if let Some(day) = arena.on {
        date = date.yesterday()?.nth_weekday(1, Weekday::from_monday_zero_offset(day as i8)?)?;
    }
    let first_start = date.to_datetime(arena.at).to_zoned_datetime(zone)?;
    let every_days = if arena.on.is_some() { 7 } else { 1 };
    let mut schedule = Schedule { seq: 0, terms, first_start, every_days };
    schedule.seq = tournaments::add_schedule(db, &schedule).await?;
    describe(&schedule)
}

pub async fn list(db: &Db) -> Result<String, Box<dyn Error>> {
    let schedules = tournaments::list_schedules(db).await?;
    let lines = schedules.iter().map(describe).collect::<Result<Vec<_>, _>>()?;
    Ok(if lines.is_empty() { "No arena is scheduled.".to_owned() } else { lines.join("\n") })
}

fn describe(schedule: &Schedule) -> Result<String, Box<dyn Error>> {
    let Schedule { seq, terms, every_days, .. } = schedule;
    let next = schedule.start_after(Timestamp::now())?.strftime("%a %F at %R %:Q").to_string();
    let often = if *every_days == 1 { "daily" } else { "weekly" };
    let minutes = terms.minutes;
    Ok(format!(
        "{seq}: {}, {often} for {} minutes, next on {next}",
        terms.name,
        minutes.unwrap_or(0)
    ))
}
