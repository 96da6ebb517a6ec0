//! Other players, in words.

use catchme_protocol::{Contact, PlayerStats, Role, Settings, Tally};

use super::{player, role};

/// The name, whether they are here, and whether the user follows them.
pub fn contact(contact: &Contact) -> [String; 3] {
    let presence = match (contact.playing, contact.online) {
        (true, _) => say!("is-playing"),
        (_, true) => say!("is-online"),
        _ => say!("is-offline"),
    };
    let followed = if contact.followed { say!("is-followed") } else { String::new() };
    [player(&contact.player), presence, followed]
}

pub fn tallies(stats: &PlayerStats) -> [String; 2] {
    Role::BOTH.map(|side| {
        let tally = &stats.results[side];
        say!("tally", role = role(side), won = tally.won, lost = tally.lost)
    })
}

/// The user's games against one player.
pub fn score(score: &Tally) -> String {
    say!("your-score", won = score.won, lost = score.lost)
}

/// The name and the value of each setting: who may challenge, and who may see.
pub fn settings(settings: Settings) -> [[String; 2]; 2] {
    [
        [say!("setting-challenges"), say!("challenges-from", who = settings.challenges)],
        [
            say!("setting-hidden"),
            say!(if settings.hidden { "you-are-hidden" } else { "you-are-shown" }),
        ],
    ]
}

/// The code on a line of its own, and what to do with it.
pub fn recovery_code(code: &str) -> String {
    format!("{}\n\n    {code}\n\n{}", say!("recovery-code"), say!("recovery-advice"))
}
