//! Puzzles, solved at the keyboard.

use catchme_engine::{Limits, solve};
use catchme_protocol::{PuzzleCard, WallId};
use catchme_rules::Position;

use crate::support::*;

/// An easy puzzle for the Sheriff, whose walls never need a yes.
fn easy(person: &Person) -> PuzzleCard {
    serde_json::from_value(person.runs_json(&["puzzle", "--grade", "easy", "--role", "sheriff"]))
        .unwrap()
}

/// Best play, and a first wall that loses.
fn walls(PuzzleCard { puzzle, .. }: &PuzzleCard) -> (Vec<WallId>, WallId) {
    let house = catchme_houses::get(&puzzle.house_id).unwrap();
    let mut position = Position::after(house, &puzzle.moves).unwrap();
    let solved = |position: &Position| solve(house, position, &Limits::default()).unwrap();
    let wrong = solved(&position).moves.iter().find(|it| it.winner != puzzle.role).unwrap().wall;
    let mut line = Vec::new();
    while position.turn(house).is_some() {
        let best = solved(&position);
        let value = best.moves.iter().find(|it| (it.winner, it.plies) == (best.winner, best.plies));
        line.push(value.unwrap().wall);
        position = position.play(house, value.unwrap().wall).unwrap();
    }
    (line, wrong)
}

fn cross(terminal: &Terminal, wall: WallId) -> &Terminal {
    let choice = format!(": {wall} →");
    terminal
        .types(&wall.to_string())
        .sees(&choice)
        .types("\r")
        .stops_seeing(&choice)
        .stops_seeing("Loading")
}

fn win<'a>(terminal: &'a Terminal, line: &[WallId]) -> &'a Terminal {
    line.iter().step_by(2).fold(terminal, |terminal, &wall| cross(terminal, wall))
}

#[test]
fn a_puzzle_is_solved_and_the_progress_follows_its_guest_into_an_account() {
    let server = Server::start();
    server.stranger().registers("Annie");
    let ann = server.guest("Ann");
    let card = easy(&ann);
    let terminal = ann.opens(&["puzzle", &format!("{}/puzzles/{}", server.url(), card.puzzle.id)]);
    terminal.sees("The Sheriff to move and win").sees("Puzzle rating 1500?");
    win(&terminal, &walls(&card).0).sees("Solved!").sees("Solved 1 of").sees("Streak 1").sees("(+");
    terminal.types("n").sees("Find the wall that wins").types("d").sees("Today's puzzle ·");
    terminal.types("t").sees("t Going outside").stops_seeing("Today's puzzle ·");

    assert!(
        ann.pipes("a long password\n", &["sign-in", "Annie", "--bring-guest"]).status.success()
    );
    assert!(ann.runs(&["puzzle", "--daily"]).contains("Solved 1 of"));
    assert!(
        ann.fails(&["puzzle", "--role", "gangster", "--theme", "chase"]).contains("No puzzle has")
    );
    assert!(ann.fails(&["puzzle", "nothing"]).contains("no such puzzle"));
}

#[test]
fn a_wrong_wall_is_refuted_and_a_win_after_the_solution_does_not_count() {
    let server = Server::start();
    let ann = server.guest("Ann");
    let card = easy(&ann);
    let ((line, wrong), terminal) = (walls(&card), ann.opens(&["puzzle", &card.puzzle.id]));
    cross(terminal.sees("Find the wall"), wrong).sees(&format!("Wall {wrong} loses.")).sees("(-");
    terminal.types(END).sees(ESCAPE).types("s").sees("The solution.").types(END).types(LEFT);
    terminal
        .sees(&format!("Move {} of {}", line.len() - 1, line.len()))
        .types("r")
        .sees("practice");
    win(&terminal, &line).sees("only a first try counts").sees("Solved 0 of");
}

#[test]
fn todays_puzzle_follows_the_machines_time_zone() {
    let server = Server::start();
    let ann = server.guest("Ann");
    // These two zones, 12 hours behind UTC and 14 ahead of it, never have the same date.
    let [west, east] = ["WEST12", "EAST-14"].map(|zone| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_catchme"));
        command.args(["puzzle", "--daily", "--json"]).env_clear();
        command.env("HOME", ann.home()).env("CATCHME_SERVER", server.url()).env("TZ", zone);
        serde_json::from_slice::<PuzzleCard>(&command.output().unwrap().stdout).unwrap()
    });
    assert!(west.progress.today < east.progress.today);
    assert_ne!(west.puzzle.id, east.puzzle.id);
}
