//! Which news is worth a push, and its words.
//!
//! An alert waits a round, and then looks again. So a reload, or a page on its way to the game,
//! causes none, and neither does a challenge that is withdrawn at once.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use catchme_protocol::{Catalog, Language, Outcome, Player, PlayerId, Role, TimeControl};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::Inboxes;
use crate::base::error::Result;
use crate::features::lobby::ChallengeNews;
use crate::features::matches::{Happening, News};
use crate::features::push::Notice;
use crate::features::{games, matches};
use crate::game::pace::Pace;

/// How long an alert about a game with a clock is worth delivering.
const TIMED_LASTS: Duration = Duration::from_mins(10);

static ENGLISH: LazyLock<Catalog> = LazyLock::new(|| {
    Catalog::new(Language::English, include_str!("../../../locales/alerts.en.ftl"))
});
static RUSSIAN: LazyLock<Catalog> = LazyLock::new(|| {
    Catalog::new(Language::Russian, include_str!("../../../locales/alerts.ru.ftl"))
});

struct Alert<'a> {
    /// Its title is the message `alert-` and this, and its body that and `-body`.
    key: &'static str,
    /// `games` or `lobbies`, and the id there.
    page: (&'static str, &'a str),
    opponent: &'a Player,
    clock: Option<TimeControl>,
    pace: Pace,
    /// How the game ended and the reader's role in it, if they have missed that.
    missed: Option<(Outcome, Role)>,
}

impl Inboxes {
    pub(super) fn alert_of_challenge(self: &Arc<Self>, news: ChallengeNews) {
        if let Some(reader) = news.opponent.clone()
            && news.is_new
            && self.push.may_reach(&reader)
        {
            tokio::spawn(self.clone().push_challenge(news, reader));
        }
    }

    pub(super) fn alert_of_game(self: &Arc<Self>, news: News) {
        let (only, key) = match news.event {
            Happening::Turn(role) => (Some(role), "turn"),
            Happening::DeadlineNear(role) => (Some(role), "deadline"),
            Happening::Called(role) => (Some(role), if news.timed { "waiting" } else { "start" }),
            // With a clock, the offer lapses before a phone is out of its pocket.
            Happening::RematchOffered(role) if !news.timed => (Some(role), "rematch"),
            Happening::Ended if !news.timed => (None, "ended"),
            _ => return,
        };
        for role in Role::BOTH {
            if only.is_none_or(|only| only == role) && self.push.may_reach(&news.players[role]) {
                tokio::spawn(self.clone().push_game(news.clone(), role, key));
            }
        }
    }

    async fn push_challenge(self: Arc<Self>, news: ChallengeNews, reader: PlayerId) -> Result<()> {
        sleep(self.waits.tick).await;
        let open = self.lobbies.find(&news.lobby).await?;
        if self.is_looking(&reader, &news.lobby, true) {
            return Ok(());
        }
        self.rates.invitations.check(&(news.host, reader.clone()))?;
        let (clock, pace) = (open.terms.clock, Pace::of(open.terms.days_per_move));
        let (page, opponent) = (("lobbies", &*news.lobby), &open.host);
        let alert = Alert { key: "challenge", page, opponent, clock, pace, missed: None };
        self.push.send(&reader, |language| alert.word(language)).await
    }

    async fn push_game(self: Arc<Self>, news: News, role: Role, key: &'static str) -> Result<()> {
        sleep(self.waits.tick).await;
        let (player, is_offer) =
            (&news.players[role], news.event == Happening::RematchOffered(role));
        // A count in the header is too quiet for a turn: that page may have been open for days.
        if self.is_looking(player, &news.game, is_offer || news.event == Happening::Called(role)) {
            return Ok(());
        }
        let sheet = games::game(&self.db, &news.game).await?;
        let missed =
            sheet.result.filter(|_| sheet.missed_ending[role]).map(|result| (result, role));
        let still_stands = if is_offer || news.event == Happening::Ended {
            let (offerer, _) =
                matches::rematch_offers(&self.db, sheet.seq, self.waits.untimed_move).await?;
            let is_offered = offerer == Some(role.other());
            let pair = (news.players[role.other()].clone(), player.clone());
            if is_offer {
                is_offered && self.rates.invitations.check(&pair).is_ok()
            } else {
                // The alert about the offer has the result too.
                missed.is_some() && !is_offered
            }
        } else {
            // After a move, the news of that move has its own alert.
            sheet.result.is_none() && sheet.version == news.version
        };
        let opponent = &sheet.players[role.other()];
        if !still_stands || opponent.level.is_some() {
            return Ok(());
        }
        let (page, clock) = (("games", &*news.game), sheet.time_control);
        let alert = Alert { key, page, opponent, clock, pace: sheet.pace, missed };
        self.push.send(player, |language| alert.word(language)).await
    }

    pub(super) fn is_looking(&self, player: &str, game: &str, inbox_is_enough: bool) -> bool {
        self.hub.attention(player, game).iter().filter(|it| it.looking).any(|it| {
            it.follows_topic || inbox_is_enough && self.is_watching(player, it.recipient.socket)
        })
    }
}

impl Alert<'_> {
    fn word(&self, language: Language) -> Notice {
        let words = if language == Language::Russian { &*RUSSIAN } else { &*ENGLISH };
        let time = match self.clock {
            Some(TimeControl { initial_s, increment_s }) => {
                let time = format!("{}:{:02}", initial_s / 60, initial_s % 60);
                words.say("alert-clock", &json!({"time": time, "increment": increment_s}))
            }
            None => words.say("clock-days", &json!({"days": self.pace.0})),
        };
        let hours = self.pace.warning(&Default::default()).as_secs() / 3600;
        let verdict = self.missed.map(|(result, role)| result.verdict_for(role));
        let name = words.player(self.opponent);
        let values: Value = json!({"name": name, "time": time, "hours": hours, "verdict": verdict});
        let mut body = words.say(&format!("alert-{}-body", self.key), &values);
        if let Some((result, _)) = self.missed {
            body = format!("{}. {body}", words.result(result));
        }
        // An ending is worded as in the inbox.
        let title =
            if self.key == "ended" { "game-ended".into() } else { format!("alert-{}", self.key) };
        let (section, id) = self.page;
        let is_fleeting = self.clock.is_some() && section == "games";
        Notice {
            title: words.say(&title, &values),
            body,
            path: format!("{section}/{id}"),
            tag: id.to_owned(),
            lasts: if is_fleeting { TIMED_LASTS } else { Duration::from_hours(24) },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_alert_is_worded_in_every_language() {
        let opponent = json!({"id": "p", "name": "Guest 1234", "kind": "guest", "rating": null});
        let opponent = &serde_json::from_value(opponent).unwrap();
        for key in ["challenge", "rematch", "start", "waiting", "turn", "deadline", "ended"] {
            for clock in [None, Some(TimeControl { initial_s: 180, increment_s: 2 })] {
                let missed = (key == "ended").then_some((Outcome::ABORTED, Role::Sheriff));
                let page = ("games", "g");
                let alert = Alert { key, page, opponent, clock, pace: Pace(3), missed };
                let [english, russian] = [Language::English, Language::Russian].map(|language| {
                    let Notice { title, body, .. } = alert.word(language);
                    title + &body
                });
                assert!(english.contains("Guest 1234") && !english.contains("alert-"), "{english}");
                assert!(!russian.contains(|c: char| c.is_ascii_alphabetic()), "{russian}");
            }
        }
    }
}
