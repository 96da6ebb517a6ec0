//! Released flags, variables and commands.

use super::*;

#[tokio::test]
async fn every_flag_variable_and_command_is_still_in_the_help() {
    for release in RELEASES {
        for (name, words) in members(&release.json("help.json")) {
            let output = command().args(name.split_whitespace()).arg("--help").output().await;
            let help = String::from_utf8(output.unwrap().stdout).unwrap();
            for word in items(words).iter().map(text) {
                // A command starts its line, which tells it from a word in a sentence.
                let is_there = if word.starts_with(char::is_lowercase) {
                    help.lines().any(|line| line.split_whitespace().next() == Some(&word))
                } else {
                    help.split([' ', '\n', ',', '=', '[', ']']).any(|said| said == word)
                };
                assert!(is_there, "`{word}` of {release:?} is not in:\n{help}");
            }
        }
    }
}
