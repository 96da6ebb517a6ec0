//! An alert's words, which are in `web/locales/alerts.*.ftl`.

use std::time::Duration;

use catchme_protocol::{GameId, Language, Outcome, Player, Role, TimeControl};
use serde_json::json;

use crate::base::config::Waits;
use crate::features::push::Notice;
use crate::game::days_per_move::DaysPerMove;
use crate::http::catalog;

/// How long an alert is worth delivering: one about a game with a clock, and any other.
const TIMED_ALERT_LASTS: Duration = Duration::from_mins(10);
const OTHER_ALERT_LASTS: Duration = Duration::from_hours(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlertKind {
    Challenge,
    Rematch,
    /// A game without a clock has started.
    Start,
    /// The opponent is waiting at a game with a clock.
    Waiting,
    Turn,
    Deadline,
    Ended,
}

pub struct Alert<'a> {
    pub kind: AlertKind,
    /// The challenge's or the game's.
    pub id: &'a GameId,
    pub opponent: &'a Player,
    pub clock: Option<TimeControl>,
    pub days_per_move: DaysPerMove,
    /// How the game ended and the reader's role in it, if they have not seen that.
    pub missed_ending: Option<(Outcome, Role)>,
}

impl AlertKind {
    /// The keys of the messages for the title and for the body.
    fn message_keys(self) -> (&'static str, &'static str) {
        match self {
            AlertKind::Challenge => ("alert-challenge", "alert-challenge-body"),
            AlertKind::Rematch => ("alert-rematch", "alert-rematch-body"),
            AlertKind::Start => ("alert-start", "alert-start-body"),
            AlertKind::Waiting => ("alert-waiting", "alert-waiting-body"),
            AlertKind::Turn => ("alert-turn", "alert-turn-body"),
            AlertKind::Deadline => ("alert-deadline", "alert-deadline-body"),
            // An ending has the same title as in the inbox.
            AlertKind::Ended => ("game-ended", "alert-ended-body"),
        }
    }
}

impl Alert<'_> {
    pub fn to_notice(&self, language: Language) -> Notice {
        let words = catalog(language);
        let time = match self.clock {
            Some(TimeControl { initial_s, increment_s }) => {
                let time = format!("{}:{:02}", initial_s / 60, initial_s % 60);
                words.say("alert-clock", &json!({"time": time, "increment": increment_s}))
            }
            None => words.say("clock-days", &json!({"days": self.days_per_move.0})),
        };
        let values = json!({
            "name": words.player(self.opponent),
            "time": time,
            "hours": self.days_per_move.time_left_at_warning(&Waits::default()).as_secs() / 3600,
            "verdict": self.missed_ending.map(|(result, role)| result.verdict_for(role)),
        });
        let (title_key, body_key) = self.kind.message_keys();
        let mut body = words.say(body_key, &values);
        if let Some((result, _)) = self.missed_ending {
            body = format!("{}. {body}", words.result(result));
        }
        let (section, lasts) = match (self.kind, self.clock) {
            (AlertKind::Challenge, _) => ("lobbies", OTHER_ALERT_LASTS),
            (_, Some(_)) => ("games", TIMED_ALERT_LASTS),
            (_, None) => ("games", OTHER_ALERT_LASTS),
        };
        Notice {
            title: words.say(title_key, &values),
            body,
            path: format!("{section}/{}", self.id),
            tag: self.id.to_string(),
            lasts,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::AlertKind::*;
    use super::*;

    #[test]
    fn every_alert_is_worded_in_every_language() {
        let opponent = json!({"id": "p", "name": "Guest 1234", "kind": "guest", "rating": null});
        let opponent = &serde_json::from_value(opponent).unwrap();
        let id = &GameId::from("game");
        for kind in [Challenge, Rematch, Start, Waiting, Turn, Deadline, Ended] {
            for clock in [None, Some(TimeControl { initial_s: 180, increment_s: 2 })] {
                let missed_ending = (kind == Ended).then_some((Outcome::ABORTED, Role::Sheriff));
                let alert = Alert {
                    kind,
                    id,
                    opponent,
                    clock,
                    days_per_move: DaysPerMove(3),
                    missed_ending,
                };
                let [english, russian] = [Language::English, Language::Russian].map(|language| {
                    let Notice { title, body, .. } = alert.to_notice(language);
                    title + &body
                });
                assert!(english.contains("Guest 1234") && !english.contains("alert-"), "{english}");
                assert!(!russian.contains(|c: char| c.is_ascii_alphabetic()), "{russian}");
            }
        }
    }
}
