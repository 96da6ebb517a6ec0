//! `puzzle`.

use super::{member, play};
use crate::args::{PuzzleChoice, Who};
use crate::failure::Result;
use crate::phrases::puzzle as words;
use crate::screens::{Puzzles, WhichPuzzle};
use crate::server::{Address, Identity, PuzzleWish};
use crate::{output, tty};

/// Opens a puzzle. In a pipe, it prints the puzzle's link and the user's progress instead.
pub async fn solve(who: &Who, choice: PuzzleChoice) -> Result<()> {
    let wish = PuzzleWish { grade: choice.grade, role: choice.solver, theme: choice.theme };
    let (address, which) = match &choice.puzzle {
        Some(target) => match Address::locate(target, &who.server)? {
            (address, id) if id == "daily" => (address, WhichPuzzle::Daily),
            (address, id) => (address, WhichPuzzle::Named(id.into())),
        },
        None if choice.daily => (Address::parse(&who.server)?, WhichPuzzle::Daily),
        None => (Address::parse(&who.server)?, WhichPuzzle::Next(None)),
    };
    let me = member(Identity::on(address, who)?).await?;
    if tty::is_interactive() && !choice.json {
        return play::visit(me, Puzzles::place(which, wish)).await;
    }
    let card = which.card(&me.api, wish).await?;
    if choice.json {
        return output::json(&card);
    }
    let link = me.api.address.page(&["puzzles", &card.puzzle.id]).into();
    let about = [words::task(&card), words::facts(&card), link, String::new()];
    output::print(&[about, words::progress(&card)].concat().join("\n"))
}
