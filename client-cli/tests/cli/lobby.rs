//! The pages that the lobby leads to, with no id typed.

use crate::support::*;

#[test]
fn a_finished_game_is_found_in_the_history_and_replayed() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let ([gangster, sheriff], _) = start_game(&ann, &bob, &[]);
    play([&gangster, &sheriff], &CLASSIC_GAME);
    gangster.sees(ESCAPE);
    let lobby = ann.opens_lobby();
    lobby.types("v").sees("‹ All ›").sees("▸ Ann – Bob").types(RIGHT).types(RIGHT);
    lobby.sees("‹ Lost ›").sees("Nothing found").types(LEFT).sees("▸ Ann – Bob").types("\r");
    lobby.sees("Move 0 of 11").types(END).sees(ESCAPE).types("p").sees("Your score: 1–0");
    lobby.types("q").sees("Move 11 of 11").types("q").sees("‹ Won ›");
}

#[test]
fn somebody_elses_house_is_found_and_hosted() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    bob.writes("shed.txt", "# Garden shed\nAAB\nCCB");
    let id = bob.runs_json(&["house", "upload", "shed.txt"])["id"].take();
    bob.runs(&["house", "publish", id.as_str().unwrap()]);
    let lobby = ann.opens_lobby();
    lobby
        .types("b")
        .sees("Castle")
        .types(RIGHT)
        .sees("▸ Garden shed")
        .types(RIGHT)
        .sees("Nothing found");
    lobby.types("sshed\r").sees("Garden shed: 3 rooms").types("o").sees("Your move, Gangster");
    lobby.types("q").sees("Search: shed").types("h").sees("‹ Garden shed ›").types("\r");
    bob.opens(&["join", &lobby.link()]).sees("Garden shed · 14 days a move");
}

#[test]
fn registering_signing_out_and_signing_in_change_whose_inbox_it_is() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    bob.runs(&["challenge", "Ann"]);
    let id = ann.id();
    let lobby = ann.opens_lobby();
    lobby.types("a").sees("Ann, a guest").types(DOWN).types("\r").sees("New password:");
    lobby.types("Annie\ra quiet secret\ranother one\r").sees("▸ ‹ yes or no? ›");
    lobby.types(" ").sees("▸ ‹ yes ›").types("\r").sees("The two passwords differ.");
    let typed = lobby.types("a quiet secret\ra quiet secret!").screen_with(&"•".repeat(15));
    assert!(!typed.contains("quiet"), "{typed}");
    lobby.types("\x7f\r\r").sees("Your recovery code is").sees("Write it down");
    lobby.types("\x1b").sees("Signed in as Annie.").sees("Inbox (i): 1");
    assert_eq!(ann.id(), id);

    lobby.types("a").sees("Annie").sees("▸ Sign out").types("\r").sees("Sign out?").types("y");
    lobby.sees("Annie is signed out.").stops_seeing("Inbox (i)").types("a").sees("▸ Sign in");
    lobby.types("\r").sees("Password:").types("Annie\rnot the secret\r").sees("password is wrong");
    lobby.types("a quiet secret\r").sees("Signed in as Annie.").sees("Inbox (i): 1");
    assert_eq!(ann.id(), id);
}

#[test]
fn no_page_shows_a_key_in_place_of_its_russian_words() {
    let server = Server::start();
    let (mut ann, bob) = (server.guest("Аня"), server.guest("Боря"));
    ann.runs(&["follow", "боря"]);
    bob.runs(&["challenge", "Аня"]);
    ann.locale = "ru_RU.UTF-8";
    let lobby = ann.opens(&[]);
    lobby.is_titled("(1) Поймай меня, если сможешь");
    let pages = [
        ("ш", "Вызов: 14 дней"),
        ("а", "вы подписаны"),
        ("м", "Ничего не найдено"),
        ("и", "встроенный"),
        ("е", "Текущие"),
        ("я", "ходит и выигрывает"),
        ("ф", "Кто угодно"),
        ("к", "Ничьих нет"),
    ];
    for (key, text) in pages {
        let page = lobby.sees("Создать партию").types(key).screen_with(text);
        let help = lobby.types("?").screen_with("Ctrl-C");
        for screen in [page, help] {
            let is_key = |it: &[u8]| {
                it[1] == b'-' && it[0].is_ascii_lowercase() && it[2].is_ascii_lowercase()
            };
            assert!(!screen.as_bytes().windows(3).any(is_key), "{screen}");
        }
        lobby.types(" й");
    }
}

#[test]
fn somebody_who_searches_is_listed_and_is_joined_with_enter() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let waiting = ann.opens(&["pair", "--clock", "10+5"]);
    waiting.sees("Looking for an opponent");
    let lobby = bob.opens_lobby();
    lobby.sees("Ann").types(&DOWN.repeat(4)).sees("▸ Ann").types("\r").sees("You are the");
    waiting.sees("You are the");
}

#[test]
fn a_search_or_a_second_host_meets_an_open_lobby() {
    let server = Server::start();
    for command in ["pair", "host"] {
        let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
        let host = ann.opens(&["host", "--clock", "5+3"]);
        host.link();
        bob.opens(&[command, "--clock", "5+3"]).sees("You are the").sees("Ann");
        host.sees("You are the");
    }
}

#[test]
fn a_search_goes_on_under_a_game_against_the_computer() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let waiting = ann.opens(&["pair"]);
    waiting.sees("Looking for an opponent").types("c").sees("Your move");
    bob.opens(&["pair"]).sees("You are the").sees("Ann");
    waiting.sees("Press g").types("g").sees("Bob");
}
