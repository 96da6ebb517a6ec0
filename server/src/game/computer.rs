//! How the computer is told from other players. It has one player for each of its levels.

use catchme_protocol::Player;

/// What the id of each of the computer's players begins with, as in `computer-3`.
///
/// This is a macro so that SQL can be built from it. A stored index spells it out, so it cannot change.
macro_rules! computer_id_prefix {
    () => {
        "computer-"
    };
}
pub(crate) use computer_id_prefix;

/// Whether the server itself makes this player's moves. A bot is not the computer.
pub fn is_computer(player: &Player) -> bool {
    player.level.is_some()
}
