//! Days on the player's own clock, and how many in a row they have solved a puzzle on.
//!
//! A day is a date, counted from 1970. Clients say how far their clock is from UTC at the moment, so
//! the server needs no table of time zones, and daylight saving is like a short journey.

use std::collections::HashSet;

use super::sql::PuzzleHistory;
use crate::base::time::timestamp;

const MINUTE_MS: i64 = 60 * 1000;
const DAY_MS: i64 = 24 * 60 * MINUTE_MS;

/// How many minutes a clock is ahead of UTC: 180 in Moscow, and -480 in California's winter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UtcOffset(i64);

impl UtcOffset {
    /// `None` if no place on Earth has such a clock.
    pub fn new(minutes: i64) -> Option<UtcOffset> {
        (-12 * 60..=14 * 60).contains(&minutes).then_some(UtcOffset(minutes))
    }

    pub fn minutes(self) -> i64 {
        self.0
    }

    /// The day that this clock shows at that time.
    pub fn day_at(self, ms: i64) -> i64 {
        (ms + self.0 * MINUTE_MS).div_euclid(DAY_MS)
    }

    fn noon_of(self, day: i64) -> i64 {
        day * DAY_MS + DAY_MS / 2 - self.0 * MINUTE_MS
    }
}

/// A day as a date, such as `2026-03-01`.
pub fn date_of(day: i64) -> String {
    timestamp(day * DAY_MS).strftime("%F").to_string()
}

/// A time, and the clock that the player went by then.
#[derive(Clone, Copy)]
pub struct Moment {
    pub at: i64,
    pub offset: UtcOffset,
}

impl Moment {
    pub fn day(self) -> i64 {
        self.offset.day_at(self.at)
    }

    /// Whether no whole day lies between the two, on at least one of their clocks. So a traveller keeps
    /// their days in a row even if the flight skips a date.
    fn follows(self, earlier: Moment) -> bool {
        let is_next_day = |clock: UtcOffset| clock.day_at(self.at) - clock.day_at(earlier.at) <= 1;
        is_next_day(self.offset) || is_next_day(earlier.offset)
    }
}

/// On how many days in a row the player has solved a puzzle. They can still solve one today, so a row
/// that reaches yesterday stands.
///
/// Earlier releases stored no clock, and counted in UTC. Such tries are read both in UTC and on the first
/// clock that the player has named since, and the longer row counts. So nobody's row gets shorter, and
/// one that was broken only by UTC is mended.
pub fn days_in_a_row(history: &PuzzleHistory, now: Moment) -> u32 {
    let first_named = history.tries.iter().find_map(|tried| UtcOffset::new(tried.utc_offset?));
    let row = |assumed| row_up_to(now, solved_moments(history, assumed));
    row(UtcOffset::default()).max(row(first_named.unwrap_or(now.offset)))
}

/// When the player has solved puzzles. `assumed` stands in wherever no clock is stored.
fn solved_moments(history: &PuzzleHistory, assumed: UtcOffset) -> Vec<Moment> {
    let tries = history.tries.iter().filter(|tried| tried.solved);
    let tries = tries.filter_map(|tried| Some((tried.tried_at?, tried.utc_offset)));
    let runs = history.runs.iter().filter(|run| run.score > 0);
    let mut moments = Vec::new();
    let mut days_as_stored = HashSet::new();
    for (at, minutes) in tries.chain(runs.map(|run| (run.started_at, run.utc_offset))) {
        let offset = minutes.and_then(UtcOffset::new);
        days_as_stored.insert(offset.unwrap_or_default().day_at(at));
        moments.push(Moment { at, offset: offset.unwrap_or(assumed) });
    }
    // A daily puzzle that the player had met before left no new try, and only its day is known.
    for daily in &history.dailies {
        if daily.solved && !days_as_stored.contains(&daily.day) {
            moments.push(Moment { at: assumed.noon_of(daily.day), offset: assumed });
        }
    }
    moments
}

fn row_up_to(now: Moment, mut solved: Vec<Moment>) -> u32 {
    solved.sort_by_key(|moment| moment.at);
    let mut days = HashSet::new();
    let mut later = now;
    for moment in solved.into_iter().rev() {
        if !later.follows(moment) {
            break;
        }
        days.insert(moment.day());
        later = moment;
    }
    days.len() as u32
}

#[cfg(test)]
mod tests {
    use super::super::sql::{DailyTry, PuzzleTry};
    use super::*;

    /// A time such as `03-01T15:00-08`: a month and a day of 2026, a time, and the clock's offset.
    fn moment(text: &str) -> Moment {
        let at: jiff::Timestamp = format!("2026-{text}").parse().unwrap();
        let hours: i64 = text[text.len() - 3..].parse().unwrap();
        Moment { at: at.as_millisecond(), offset: UtcOffset(hours * 60) }
    }

    /// `old` puzzles were solved under a release that stored no clock.
    fn history(old: &[&str], new: &[&str]) -> PuzzleHistory {
        let tried = |text, has_clock: bool| PuzzleTry {
            puzzle_id: "a".into(),
            depth: 1,
            solved: true,
            tried_at: Some(moment(text).at),
            utc_offset: has_clock.then_some(moment(text).offset.0),
        };
        let old = old.iter().map(|text| tried(*text, false));
        let tries = old.chain(new.iter().map(|text| tried(*text, true))).collect();
        PuzzleHistory { tries, ..PuzzleHistory::default() }
    }

    fn days(old: &[&str], new: &[&str], now: &str) -> u32 {
        days_in_a_row(&history(old, new), moment(now))
    }

    const CALIFORNIAN: [&str; 3] = ["01-05T08:00-08", "01-06T20:00-08", "01-07T08:00-08"];

    #[test]
    fn a_row_lasts_until_the_end_of_the_players_next_day() {
        assert_eq!(days(&[], &CALIFORNIAN, "01-07T09:00-08"), 3);
        assert_eq!(days(&[], &CALIFORNIAN, "01-08T23:59-08"), 3);
        assert_eq!(days(&[], &CALIFORNIAN, "01-09T00:00-08"), 0);
        assert_eq!(days(&[], &["01-05T20:00-08", "01-07T08:00-08"], "01-07T09:00-08"), 1);
        assert_eq!(days(&[], &["01-05T08:00-08", "01-05T20:00-08"], "01-05T21:00-08"), 1);
    }

    #[test]
    fn daylight_saving_and_travel_break_no_row() {
        let spring = ["03-07T00:10-08", "03-08T23:50-07", "03-09T00:10-07"];
        assert_eq!(days(&[], &spring, "03-09T09:00-07"), 3);
        let to_sydney = ["01-05T20:00-08", "01-07T09:00+11", "01-08T09:00+11"];
        assert_eq!(days(&[], &to_sydney, "01-08T10:00+11"), 3);
        let and_back = ["01-07T09:00+11", "01-06T20:00-08", "01-07T20:00-08"];
        assert_eq!(days(&[], &and_back, "01-07T21:00-08"), 2);
    }

    #[test]
    fn a_row_from_an_earlier_release_is_mended_and_never_shortened() {
        assert_eq!(days(&CALIFORNIAN, &[], "01-07T09:00-08"), 3);
        assert_eq!(days(&CALIFORNIAN, &["01-08T20:00-08"], "01-08T21:00-08"), 4);
        let only_in_utc = ["01-05T20:00-08", "01-07T08:00-08", "01-07T20:00-08"];
        assert_eq!(days(&only_in_utc, &[], "01-08T09:00-08"), 3);
    }

    #[test]
    fn a_daily_puzzle_that_was_met_before_counts_for_its_day() {
        let mut history = history(&[], &["01-05T20:00-08", "01-07T20:00-08"]);
        history.dailies.push(DailyTry { day: moment("01-06T20:00-08").day(), solved: true });
        assert_eq!(days_in_a_row(&history, moment("01-07T21:00-08")), 3);
    }
}
