//! `solve` and `hint`.

use serde_json::{Value, json};

use crate::support::{Person, answers};

fn line(moves: &Value) -> String {
    moves.to_string().trim_matches(['[', ']']).to_owned()
}

#[test]
fn solve_and_hint_give_the_known_answers() {
    let person = Person::offline();
    for (house, answers) in answers() {
        for known in answers["positions"].as_array().unwrap() {
            let position = [house.as_str(), "--moves", &line(&known["after"])];
            let ask = |command, more: &[&str]| {
                person.runs_json(&[&[command], &position[..], more].concat())
            };
            assert_eq!(ask("solve", &[]), json!({"winner": known["winner"]}), "{position:?}");
            let each = json!({"winner": known["winner"], "plies": known["plies"], "moves": known["moves"]});
            assert_eq!(ask("solve", &["--each"]), each, "{position:?}");

            for (n, scores) in known["lookahead"].as_object().unwrap() {
                let hint = ask("hint", &["--lookahead", n]);
                let by_wall = hint["scores"].as_array().unwrap().iter();
                let by_wall =
                    by_wall.map(|entry| (entry["wall"].to_string(), entry["score"].clone()));
                assert_eq!(&by_wall.collect::<Value>(), scores, "{position:?} at {n}");
            }
        }
    }
}

#[test]
fn a_finished_game_has_its_reason_and_no_hint() {
    let person = Person::offline();
    for (house, answers) in answers() {
        for game in answers["games"].as_array().unwrap() {
            let moves = line(&game["moves"]);
            let ending = json!({"winner": game["winner"], "reason": game["reason"]});
            assert_eq!(person.runs_json(&["solve", &house, "--moves", &moves]), ending);
            assert_eq!(
                person.fails(&["hint", &house, "--moves", &moves]),
                "The game is already over.\n"
            );
        }
    }
}

#[test]
fn a_hint_takes_the_lowest_of_the_best_walls() {
    assert_eq!(Person::offline().runs_json(&["hint", "five-rooms", "--lookahead", "1"])["wall"], 2);
}

#[test]
fn a_search_out_of_time_shows_progress_and_names_no_winner() {
    let args = ["solve", "castle", "--each", "--time", "1.5", "--memory", "8", "--json"];
    let output = Person::offline().pipes("", &args);
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success());
    assert_eq!((&answer["winner"], &answer["plies"]), (&Value::Null, &Value::Null));
    assert_eq!(answer["moves"][0], json!({"wall": 1, "winner": null, "plies": null}));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("Searching: "));
}

#[test]
fn failures_name_their_cause_in_the_locale() {
    let mut person = Person::offline();
    let repeated = ["solve", "five-rooms", "--moves", "1,1"];
    assert_eq!(person.fails(&repeated), "Move 2: wall 1 has already been crossed.\n");
    person.locale = "ru_RU.UTF-8";
    let missing = person.fails(&["solve", "plan.txt"]);
    assert_eq!(missing, "Не удаётся прочитать plan.txt: такого файла нет.\n");
}
