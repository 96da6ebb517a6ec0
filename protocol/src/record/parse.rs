//! Reads a record, checking every move against the rules.

use catchme_rules::{House, Position, text};
use jiff::Timestamp;
use serde_json::json;

use super::layout::{self, Entry, Layout};
use super::lines::{self, Found, Line, squeezed};
use super::variations::{self, Played};
use super::{Record, RecordError, Version, quotes, title};
use crate::{ByRole, Outcome, Reason, Remark, Role, TimeControl};

/// No reason's name, such as `abandoned`, has more bytes than this.
const LONGEST_REASON: usize = 16;

impl Record {
    /// Reads the first record in a file, in any encoding that a house file may have. It may have
    /// been quoted, fenced or wrapped on its way, and have other text round it.
    pub fn read(bytes: &[u8]) -> Result<Record, RecordError> {
        Record::read_with_notices(bytes).map(|(record, _)| record)
    }

    /// Like [`Record::read`], and also gives a notice if the file holds a second record.
    pub fn read_with_notices(bytes: &[u8]) -> Result<(Record, Vec<Remark>), RecordError> {
        let text = text::without_marks(&text::decode(bytes).0);
        let Found { version, lines, next_record } = lines::first_record(&text)?;
        // Curled quotation marks are straightened only if the record cannot be read as it is,
        // because a name may have curled marks of its own.
        let record = Record::read_lines(version, &lines).or_else(|error| {
            let texts = quotes::straightened(&lines).ok_or(error)?;
            let mended = lines.iter().zip(&texts).map(|(line, text)| Line { text, ..*line });
            Record::read_lines(version, &mended.collect::<Vec<_>>())
        })?;
        let notice = |line| Remark::worded(json!({"code": "more_records", "line": line}));
        Ok((record, next_record.map(notice).into_iter().collect()))
    }

    fn read_lines(version: Version, lines: &[Line]) -> Result<Record, RecordError> {
        let layout = Layout::of(version, lines)?;
        let cut_at = layout.cut_at();
        let is_cut = cut_at.is_some();
        // `cut_at` needs two cut lines to tell. A single cut inside a JSON key or number shows only by
        // spoiling the house, so a refused house is tried again as cut.
        let house = read_house(&layout.house, is_cut)
            .or_else(|error| read_house(&layout.house, true).map_err(|_| error))?;
        let mut record = Record::empty(house);
        if let Some(title) = &layout.title {
            record.title = title.text(cut_at)?;
        }
        for entry in &layout.headers {
            record.read_header(entry, is_cut).ok_or_else(|| entry[entry.len() - 1].unreadable())?;
        }
        let Played { moves, end, positions } = variations::play(&layout, &record.house)?;
        record.moves = moves;
        // `Opening` and `Days a move` were added to version 1 later, and an older record may use
        // those names for anything. So a value that does not fit the game is ignored.
        if record.opening > record.moves.len() {
            record.opening = 0;
        }
        record.days_per_move.take_if(|days| *days == 0 || record.time_control.is_some());
        let last = layout.result[0];
        record.result = read_result(&layout.result).ok_or_else(|| last.unreadable())?;
        if !record.result_fits(&end) {
            return Err(RecordError::WrongResult { line: last.number });
        }
        record.with_positions(positions).map_err(|_| RecordError::TooLarge)
    }

    fn read_header(&mut self, entry: &[Line], is_cut: bool) -> Option<()> {
        let (key, value) = key_and_value(entry, is_cut)?;
        match key.as_str() {
            "game" => self.game_id = Some(value.into()),
            "gangster" => self.players.gangster = value,
            "sheriff" => self.players.sheriff = value,
            "started" => self.started_at = Some(read_time(&value)?),
            "daysamove" => self.days_per_move = squeezed(&value).parse().ok(),
            "opening" => self.opening = squeezed(&value).parse().unwrap_or(0),
            "clock" if squeezed(&value) != "none" => {
                let value = squeezed(&value);
                let (initial, increment) = value.split_once('+')?;
                let (initial_s, increment_s) = (initial.parse().ok()?, increment.parse().ok()?);
                self.time_control = Some(TimeControl { initial_s, increment_s });
            }
            _ => {}
        }
        Some(())
    }

    /// Whether the recorded result can follow from `position`, the game's last. Once both players
    /// have moved, only a tournament's organiser can abort a game.
    fn result_fits(&self, position: &Position) -> bool {
        if let Some(ending) = position.ending(&self.house) {
            return self.result == Some(ending.into());
        }
        self.result.is_none_or(|Outcome { winner, reason }| match reason {
            Reason::Aborted => winner.is_none() && !self.both_have_moved(),
            Reason::Ruling => true,
            Reason::Resigned | Reason::Abandoned => winner.is_some(),
            Reason::Timeout => winner.map(Role::other) == position.turn(&self.house),
            _ => false,
        })
    }
}

/// What a list says of a record. Reading this is quick, because it skips the house and the moves.
pub(super) struct Summary {
    pub title: Option<String>,
    pub players: ByRole<String>,
    pub started_at: Option<Timestamp>,
    pub result: Option<Outcome>,
}

impl Summary {
    pub fn read(text: &str) -> Result<Summary, RecordError> {
        let text = text::without_marks(text);
        let Found { version, lines, .. } = lines::first_record(&text)?;
        let layout = Layout::of(version, &lines)?;
        let cut_at = layout.cut_at();
        let is_cut = cut_at.is_some();
        let mut summary = Summary {
            title: layout.title.as_ref().and_then(|title| title.text(cut_at).ok()?),
            players: ByRole::from_fn(|role| title(role).to_owned()),
            started_at: None,
            result: read_result(&layout.result).ok_or_else(|| layout.result[0].unreadable())?,
        };
        for (key, value) in layout.headers.iter().filter_map(|entry| key_and_value(entry, is_cut)) {
            match key.as_str() {
                "gangster" => summary.players.gangster = value,
                "sheriff" => summary.players.sheriff = value,
                "started" => summary.started_at = read_time(&value),
                _ => {}
            }
        }
        Ok(summary)
    }
}

/// A header's squeezed key, and its value on one line.
fn key_and_value(entry: &[Line], is_cut: bool) -> Option<(String, String)> {
    let key = layout::key(&entry[0])?;
    let is_name = ["gangster", "sheriff"].contains(&key.as_str());
    let line = match is_name {
        true => layout::join(entry, is_cut),
        false => entry.iter().map(Line::trimmed).collect(),
    };
    let value = text::one_line(line.split_once(':')?.1);
    Some((key, value))
}

fn read_time(value: &str) -> Option<Timestamp> {
    value.replace(lines::is_dash, "-").parse().ok()
}

/// Reads the house. Its text is padded with blank lines, so that a fault names the line's number in
/// the record, and not in the house alone.
fn read_house(entries: &[Entry], is_cut: bool) -> Result<House, RecordError> {
    let (mut source, mut next_line, mut is_json) = (String::new(), 1, false);
    for entry in entries {
        source += &"\n".repeat(entry[0].number - next_line);
        next_line = entry[0].number;
        source += &if layout::is_row(entry) {
            entry.iter().map(|line| line.barred().unwrap_or(line.text).trim()).collect()
        } else {
            // JSON keeps its indentation, so that a fault names the right column too. A grid's row
            // with a slip in it loses the margin, or it would be refused as indented.
            let line = layout::join(entry, is_cut).trim_start().replacen('|', " ", 1);
            is_json |= line.trim_start().starts_with('{');
            if is_json { line } else { line.trim_start().to_owned() }
        };
    }
    Ok(House::read(source.as_bytes(), None).map_err(RecordError::BadHouse)?.house)
}

/// Reads the result, and ignores any text after it. `None` if it cannot be read, and
/// `Some(None)` for an unfinished game.
fn read_result(entry: &[Line]) -> Option<Option<Outcome>> {
    let text: String = entry.iter().map(|line| squeezed(line.text)).collect();
    let text = text.split_once(':')?.1;
    if text.starts_with("unfinished") {
        return Some(None);
    } else if text.starts_with("abortedbytheorganiser") {
        return Some(Some(Outcome::ruling(None)));
    } else if text.starts_with("aborted") {
        return Some(Some(Outcome::ABORTED));
    }
    let (name, rest) = text.split_once("wins")?;
    let winner = Role::BOTH.into_iter().find(|role| role.as_str() == name)?;
    let rest = rest.trim_start_matches(',');
    // Squeezed text has no spaces, so the reason's end is found by trying each length.
    let beginnings = (1..=rest.len().min(LONGEST_REASON)).filter_map(|length| rest.get(..length));
    let reason = beginnings.map(Reason::from_name).find(|reason| *reason != Reason::Unknown)?;
    Some(Some(Outcome { winner: Some(winner), reason }))
}
