//! Records with variations, comments and marks.

use serde_json::json;

use crate::support::*;

const RECORD: &str = "Catch Me If You Can record 2
Title: A lesson
| # Five rooms
| AABBCC
| DDDEEE
{Start \x1b[2Jhere.}
1. Gangster 1 to A
   Marks: red wall 8, room A to outside
2. Sheriff 4 to A
(
   2. Sheriff 2 to B {The other way in.}
   3. Gangster 8 to D {Running on.}
   (3. Gangster 5 to B {Giving up.})
)
{One}{Two}{Three}{Four}{Five}{Six}{Seven}{Eight}{The last line.}
Result: unfinished
";

#[test]
fn a_replay_shows_comments_and_walks_into_and_out_of_variations() {
    let person = Person::offline();
    person.writes("lesson.txt", RECORD);
    let terminal = person.opens(&["replay", "lesson.txt"]);
    terminal.resizes(80, 24).sees("A lesson · Replay").sees("Start [2Jhere.");
    terminal.types("v").sees("Move 1 of 2").sees("Next: [4] 2");
    terminal.sees("Marks: wall 8 (red), room A → outside (green)");
    terminal.types("v").sees("Next: 4 [2]").sees("A lesson · Variation");
    terminal.types(RIGHT).sees("The other way in.").sees("Next: [8] 5");
    terminal.types("5\r").sees("Giving up.");
    terminal.types(ESC).sees("Next: [8] 5").types(RIGHT).sees("Running on.");
    terminal.types(ESC).sees("Next: [4] 2").sees("A lesson · Replay");
    terminal
        .types(RIGHT)
        .sees("c 1/3")
        .types("cc")
        .sees("The last line.")
        .types("s")
        .sees("Saved as");

    let files = person.home().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let opened: Vec<_> = files
        .map(|path| person.runs_json(&["replay", path.to_str().unwrap()]))
        .map(|all| json!([all["title"], all["positions"]]))
        .collect();
    assert_eq!((&opened[0], &opened[0][0]), (&opened[1], &json!("A lesson")));
}

#[test]
fn a_pipe_gets_the_comments_and_variations_after_the_game() {
    let person = Person::offline();
    person.writes("lesson.txt", RECORD);
    let printed = person.runs(&["replay", "lesson.txt"]);
    assert!(printed.starts_with("A lesson\n"), "{printed}");
    for part in ["At the start\n  Start [2Jhere.\n", "Variation 1 2 5\n  Giving up."] {
        assert!(printed.contains(part), "{printed}");
    }
}
