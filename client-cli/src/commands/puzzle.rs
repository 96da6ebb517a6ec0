//! `puzzle`.

use super::user;
use crate::args::{GlobalArgs, PuzzleArgs};
use crate::failure::Result;
use crate::server::{Address, Identity, PuzzleFilter, WhichPuzzle};
use crate::ui::Destination;
use crate::{output, phrases, tty};

/// Opens a puzzle. In a pipe, it prints the puzzle's link and the user's progress instead.
pub async fn open(global: &GlobalArgs, args: PuzzleArgs) -> Result<()> {
    let filter = PuzzleFilter { grade: args.grade, role: args.solver, theme: args.theme };
    let (address, which) = match &args.puzzle {
        Some(id_or_link) => match Address::split_link(id_or_link, &global.server)? {
            (address, id) if id == "daily" => (address, WhichPuzzle::Daily),
            (address, id) => (address, WhichPuzzle::WithId(id.into())),
        },
        None if args.daily => (Address::parse(&global.server)?, WhichPuzzle::Daily),
        None => (Address::parse(&global.server)?, WhichPuzzle::Next { leaving: None }),
    };
    let me = user::for_printing(Identity::load_for(address, global)?).await?;
    if tty::is_interactive() && !args.json {
        return user::show_screen(me, Destination::Puzzles(which, filter)).await;
    }
    let card = me.api.puzzle(&which, filter).await?;
    if args.json {
        return output::print_json(&card);
    }
    let mut lines = vec![
        phrases::puzzle::task(&card),
        phrases::puzzle::description(&card),
        me.api.address.page_url(&["puzzles", &card.puzzle.id]).into(),
        String::new(),
    ];
    lines.extend(phrases::puzzle::progress(&card));
    output::print(&lines.join("\n"))
}
