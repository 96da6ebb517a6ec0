//! Players, their results and their settings, in words.

use catchme_protocol::{Contact, PlayerStats, Role, Settings, Tally};

use super::{rated_name, role};

/// Playing, online or offline.
pub fn presence(contact: &Contact) -> String {
    if contact.playing {
        say!("is-playing")
    } else if contact.online {
        say!("is-online")
    } else {
        say!("is-offline")
    }
}

/// The name, the presence, and a mark if the user follows them.
pub fn contact_row(contact: &Contact) -> Vec<String> {
    let mut row = vec![rated_name(&contact.player), presence(contact)];
    if contact.followed {
        row.push(say!("is-followed"));
    }
    row
}

/// For printed lists, from which the user copies an id into their next command.
pub fn contact_row_with_id(contact: &Contact) -> Vec<String> {
    [vec![contact.player.id.to_string()], contact_row(contact)].concat()
}

/// A line for each role, with the games won and lost in it.
pub fn results_by_role(stats: &PlayerStats) -> [String; 2] {
    Role::BOTH.map(|side| {
        let tally = &stats.results[side];
        say!("tally", role = role(side), won = tally.won, lost = tally.lost)
    })
}

/// The user's games against one player.
pub fn my_score(score: &Tally) -> String {
    say!("your-score", won = score.won, lost = score.lost)
}

/// The name and the value of the setting for who may challenge the user.
pub fn challenges_setting(settings: Settings) -> [String; 2] {
    [say!("setting-challenges"), say!("challenges-from", who = settings.challenges)]
}

/// The name and the value of the setting that hides the user from searches and online lists.
pub fn hidden_setting(settings: Settings) -> [String; 2] {
    let value = if settings.hidden { say!("you-are-hidden") } else { say!("you-are-shown") };
    [say!("setting-hidden"), value]
}

/// The code on a line of its own, and advice on keeping it.
pub fn recovery_code(code: &str) -> String {
    format!("{}\n\n    {code}\n\n{}", say!("recovery-code"), say!("recovery-advice"))
}
