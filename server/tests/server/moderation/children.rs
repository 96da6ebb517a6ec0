//! Ready-made phrases in place of free chat.

use super::*;

#[tokio::test]
async fn only_the_phrases_are_said_or_shown() {
    let mut server = Server::process().await;
    let mut game = Game::start(&server, json!({})).await;
    for words in ["Where do you live?", "Hello!"] {
        game.gangster.say(&game.id, words).await;
    }
    server.stop().await;
    server.spawn(&["--children"]).await;
    game.reconnect().await;
    let shown = game.sheriff.heard.last().unwrap().to_string();
    assert!(shown.contains("Hello!") && !shown.contains("Where"), "{shown}");

    for (typed, said) in [("  good LUCK :-(", "Good luck!"), ("сыграем еще", "Сыграем ещё?")]
    {
        game.gangster.say(&game.id, typed).await;
        assert_eq!(game.sheriff.next("chat").await["line"]["text"], said);
    }
    for words in ["Hello! Call me", "Hello 12", ":-("] {
        let refusal = game.gangster.ask(chat(&game, words), "error").await;
        assert_eq!(refusal["code"], "phrases_only");
        assert!(text(&refusal["message"]).contains("Good move!"));
    }
}
