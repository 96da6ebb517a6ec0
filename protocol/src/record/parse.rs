//! Reads a record, checking every move against the rules.

use catchme_rules::{House, IllegalLine, Position, Refusal, text};
use serde_json::json;

use super::{HEADING, Record, RecordedMove, VERSION, title};
use crate::{ByRole, Outcome, Problem, Reason, Role, TimeControl, WallId};

/// Why a file is not the record of a legal game. Lines count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", Problem::from(self.clone()).message)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum RecordError {
    NotARecord,
    NewerVersion {
        version: u32,
    },
    BadLine {
        line: usize,
        text: String,
    },
    BadHouse(Refusal),
    IllegalMove(IllegalLine),
    /// The line's number, role or destination is not what the move gives.
    WrongMove {
        line: usize,
        expected: String,
    },
    /// The result is not what the moves give.
    WrongResult {
        line: usize,
    },
    /// The result, which comes last, is missing.
    CutShort,
}

impl From<RecordError> for Problem {
    fn from(error: RecordError) -> Self {
        let details = match error {
            RecordError::BadHouse(refusal) => return refusal.into(),
            RecordError::IllegalMove(line) => return line.into(),
            RecordError::NotARecord => json!({"why": "not_a_record"}),
            RecordError::NewerVersion { version } => json!({"why": "newer", "version": version}),
            RecordError::BadLine { line, text } => {
                json!({"why": "bad_line", "line": line, "text": text})
            }
            RecordError::WrongMove { line, expected } => {
                json!({"why": "wrong_move", "line": line, "expected": expected})
            }
            RecordError::WrongResult { line } => json!({"why": "wrong_result", "line": line}),
            RecordError::CutShort => json!({"why": "cut_short"}),
        };
        Problem::new("bad_record", details)
    }
}

type Line<'a> = (usize, &'a str);

fn bad((line, text): Line) -> RecordError {
    RecordError::BadLine { line, text: text::excerpt(text) }
}

impl Record {
    /// Reads one record, in any encoding and with any line ends that a house file may have.
    pub fn read(bytes: &[u8]) -> Result<Record, RecordError> {
        let (text, _) = text::decode(bytes);
        let mut lines =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, l)| !l.is_empty()).peekable();
        let version =
            lines.next().and_then(|(_, line)| line.strip_prefix(HEADING)?.trim().parse().ok());
        match version {
            Some(VERSION) => {}
            Some(version) if version > VERSION => {
                return Err(RecordError::NewerVersion { version });
            }
            _ => return Err(RecordError::NotARecord),
        }

        let mut headers = Vec::new();
        while let Some(line) = lines.next_if(|(_, line)| !line.starts_with('|')) {
            headers.push(line);
        }
        let mut source = String::new();
        while let Some((_, line)) = lines.next_if(|(_, line)| line.starts_with('|')) {
            source.extend([&line[1..], "\n"]);
        }
        let body: Vec<Line> = lines.collect();
        let end = body.iter().position(|(_, line)| line.starts_with("Result:"));
        let end = end.ok_or(RecordError::CutShort)?;
        if let Some(&extra) = body.get(end + 1) {
            return Err(bad(extra));
        }

        let mut record = Record {
            game_id: None,
            players: ByRole::from_fn(|role| title(role).to_owned()),
            started_at: None,
            time_control: None,
            house: House::read(source.as_bytes(), None).map_err(RecordError::BadHouse)?.house,
            moves: Vec::new(),
            result: None,
        };
        for line in headers {
            record.read_header(line.1).ok_or_else(|| bad(line))?;
        }
        let mut position = Position::start();
        for &line in &body[..end] {
            position = record.read_move(line, &position)?;
        }
        record.result = read_result(body[end].1).ok_or_else(|| bad(body[end]))?;
        if !record.result_fits(&position) {
            return Err(RecordError::WrongResult { line: body[end].0 });
        }
        Ok(record)
    }

    /// Unknown headers are passed over, so that later versions can add some.
    fn read_header(&mut self, line: &str) -> Option<()> {
        let (key, value) = line.split_once(':')?;
        let value = text::one_line(value);
        match key {
            "Game" => self.game_id = Some(value),
            "Gangster" => self.players.gangster = value,
            "Sheriff" => self.players.sheriff = value,
            "Started" => self.started_at = Some(value.parse().ok()?),
            "Clock" if value != "none" => {
                let (initial, increment) = value.split_once('+')?;
                let (initial_s, increment_s) = (initial.parse().ok()?, increment.parse().ok()?);
                self.time_control = Some(TimeControl { initial_s, increment_s });
            }
            _ => {}
        }
        Some(())
    }

    fn read_move(&mut self, line: Line, position: &Position) -> Result<Position, RecordError> {
        let (rest, left_ms) = take_time(line.1, "| left ");
        let (words, took_ms) = take_time(rest, "| took ");
        let wall = words.split_whitespace().nth(2).and_then(|wall| wall.parse().ok());
        let wall = WallId(wall.ok_or_else(|| bad(line))?);

        let ply = self.moves.len() + 1;
        let illegal = |why| RecordError::IllegalMove(IllegalLine { ply, wall, why });
        let next = position.play(&self.house, wall).map_err(illegal)?;
        let role = Role::to_move_after(ply - 1);
        let expected =
            format!("{ply}. {} {wall} to {}", title(role), self.house.space_id(next.at(role)));
        if !words.split_whitespace().eq(expected.split_whitespace()) {
            return Err(RecordError::WrongMove { line: line.0, expected });
        }
        self.moves.push(RecordedMove { wall, took_ms: took_ms.unwrap_or(0), left_ms });
        Ok(next)
    }

    fn result_fits(&self, position: &Position) -> bool {
        if let Some(ending) = position.ending(&self.house) {
            return self.result == Some(ending.into());
        }
        self.result.is_none_or(|Outcome { winner, reason }| match reason {
            Reason::Aborted => winner.is_none() && self.moves.len() < 2,
            Reason::Resigned | Reason::Abandoned => winner.is_some(),
            Reason::Timeout => winner.map(Role::other) == position.turn(&self.house),
            _ => false,
        })
    }
}

/// Splits off a closing `label` and the seconds after it, as milliseconds.
fn take_time<'a>(line: &'a str, label: &str) -> (&'a str, Option<u64>) {
    let split = line.rsplit_once(label).and_then(|(rest, time)| {
        let seconds = time.trim().parse::<f64>().ok().filter(|s| s.is_finite() && *s >= 0.0)?;
        Some((rest, Some((seconds * 1000.0).round() as u64)))
    });
    split.unwrap_or((line, None))
}

fn read_result(line: &str) -> Option<Option<Outcome>> {
    match line.strip_prefix("Result:")?.trim() {
        "unfinished" => Some(None),
        "aborted" => Some(Some(Outcome::ABORTED)),
        won => {
            let (name, reason) = won.split_once(" wins,")?;
            let winner = Role::BOTH.into_iter().find(|&role| title(role) == name)?;
            Some(Some(Outcome { winner: Some(winner), reason: Reason::from_name(reason.trim()) }))
        }
    }
}
