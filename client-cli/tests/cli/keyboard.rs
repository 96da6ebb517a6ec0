//! Offline games, replays of files, and the terminal itself.

use crate::support::*;

#[test]
fn two_at_one_keyboard_play_save_and_replay_the_classic_game() {
    let person = Person::offline();
    let mut terminal = person.opens(&["local"]);
    play([&terminal; 2], &CLASSIC_GAME);
    terminal.sees(ESCAPE).types("s").sees("Saved as").types("q");
    assert_eq!(terminal.exits(), 0);

    let record = person.home().read_dir().unwrap().next().unwrap().unwrap().path();
    let replay = person.opens(&["replay", record.to_str().unwrap()]);
    replay.sees("The Sheriff wins in 14 moves.").types("m").sees("Move 9 of 11").sees("2??");
    replay.sees("━━ then the Gangster wins").types("?").sees("is green if").types(" ");
    replay.types("b").sees("Trying other moves").sees("Move 10 of 10").sees("The Sheriff wins in");
    replay.types(ESC).sees("Move 9 of 11").types(" ").sees(ESCAPE);

    let text = std::fs::read_to_string(&record).unwrap();
    person.writes("forged.txt", &text.replace("Sheriff 2 to B", "Sheriff 2 to C"));
    assert!(person.fails(&["replay", "forged.txt"]).contains("“10. Sheriff 2 to B”"));
}

#[test]
fn a_needless_surrender_and_a_wrong_wall_are_not_played() {
    let person = Person::offline();
    let terminal = person.opens(&["local"]);
    play([&terminal; 2], &[1, 4, 8, 5, 9]);
    terminal.sees("Wall 9 leads straight to the Sheriff").types("\r").sees("Your move, Gangster");
    terminal.types("3\r").sees("Wall 3 cannot be crossed now. These can: 9 12 13 15");
    terminal.sees("┄×1┄").sees("×4").sees("┄×8┄");
    terminal.types(UP).sees("15 → outside").types("\r").sees("Your move, Sheriff");
    terminal.types(LEFT).sees("Looking back at move 4 of 5").types(END).clicks("10━");
    terminal.sees("6. 10 E").types("t").stops_seeing("6. 10 E").sees("Your move, Sheriff");
}

#[test]
fn the_computer_replies_and_gives_a_rematch_with_the_roles_swapped() {
    let args = ["computer", "--offline", "--level", "6", "--role", "gangster"];
    let person = Person::offline();
    let terminal = person.opens(&args);
    terminal
        .crosses(1)
        .sees(" 2. ")
        .sees("Your move")
        .types("r")
        .sees("Resign this game?")
        .types("y");
    terminal.sees("the Gangster resigned").types("m").sees("Your move, Sheriff").sees(" 1. ");
}

#[test]
fn the_largest_house_fits_a_standard_terminal_and_survives_smaller_ones() {
    let person = Person::offline();
    let terminal = person.opens(&["local", "castle"]);
    play([&terminal; 2], &[4, 58, 26]);
    let screen = terminal.sees("3. 26 Y").screen_with("Your move, Sheriff: 48 53 54");
    insta::assert_snapshot!(
        "castle",
        screen.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    );

    terminal.resizes(10, 4).sees("larger.");
    terminal.resizes(44, 14).sees("Shift ").sees("53").crosses(48).sees("Your move, Gangster");
}

#[test]
fn the_screen_follows_the_locale_and_takes_a_russian_layout() {
    let mut person = Person::offline();
    person.locale = "ru_RU.UTF-8";
    let mut terminal = person.opens(&["local"]);
    terminal.sees("Ваш ход, Гангстер").sees("(Г)").sees("[Ш]").types("?").sees("уже пройдена");
    terminal.types(" ").stops_seeing("уже пройдена").types("й");
    assert_eq!(terminal.exits(), 0);
}

#[test]
fn the_terminal_is_restored_after_an_interrupt_or_a_signal() {
    let person = Person::offline();
    let mut interrupted = person.opens(&["local"]);
    interrupted.sees("Your move").types("\x03");
    assert_eq!(interrupted.exits(), 130);

    for signal in [1, 15] {
        let mut terminal = person.opens(&["local"]);
        terminal.sees("Your move").signals(signal);
        assert_eq!(terminal.exits(), 128 + signal);
    }
    assert!(person.fails(&["local"]).contains("needs a terminal"));
}

#[test]
fn a_game_from_a_position_takes_back_no_further_and_its_mistake_can_be_tried_again() {
    let person = Person::offline();
    let terminal = person.opens(&["local", "--opening", "1,4,8,5,13,10,11,14,6"]);
    terminal.sees("From move 10").sees("Your move, Sheriff").types("t");
    play([&terminal; 2], &CLASSIC_GAME[9..]);
    terminal.sees(ESCAPE).types("v").sees("1 mistake").types("r");
    terminal.sees("find a better wall for the Sheriff").stops_seeing("wins:");
    terminal.types("2\r").sees("Wall 2 loses too").types("12\r").sees("Wall 12 keeps the win");
    assert!(person.fails(&["local", "--opening", "1,1"]).contains("wall 1"));
}

#[test]
fn a_review_with_nothing_to_try_again_stays_put_and_can_be_played_on_from() {
    let person = Person::offline();
    let terminal = person.opens(&["local", "--opening", "1,3,5,6"]);
    play([&terminal; 2], &[2, 9]);
    terminal.sees("r resign").types("r").sees("Resign this game?").types("y");
    terminal.sees("v review").types("v").sees("Best play").types("r");
    terminal.sees("Nobody threw a win away").sees("Move 6 of 6").types("o");
    terminal.sees("Marshal").sees("From move 7").sees("Your move, Gangster");
}

#[test]
fn a_head_start_is_played_out_before_the_first_move() {
    let person = Person::offline();
    let terminal = person.opens(&["local", "cottage", "--head-start"]);
    terminal.sees("is being played out").sees("Your move, Gangster").sees("From move");
}

#[test]
fn a_summary_of_estimated_positions_is_worded_as_an_estimate() {
    let person = Person::offline();
    let terminal = person.opens(&["local", "castle"]);
    play([&terminal; 2], &[4, 58, 26]);
    terminal.sees("3. 26 Y").types("ry").sees("resigned").sees("v review");
    // Of a key and a resize that come together, crossterm may notice only one.
    terminal.types("v").stops_seeing("v review").resizes(200, 60);
    let screen = terminal.screen_with("estimated");
    assert!(!screen.contains("thrown") && !screen.contains("Never had"), "{screen}");
}
