//! The pictures in link previews.

use tiny_skia::Pixmap;

use crate::support::*;

const GANGSTER: [u8; 3] = [0x22, 0xb0, 0x66];
const SHERIFF: [u8; 3] = [0xe5, 0x40, 0x2f];
const USED_WALL: [u8; 3] = [0x33, 0x26, 0x2a];

/// The picture that a page names.
async fn preview(server: &Server, path: &str) -> Pixmap {
    let page = server.stranger().fetch(path, &[]).await.text;
    let link = page.split("property=\"og:image\" content=\"").nth(1).unwrap();
    let link = link.split('"').next().unwrap();
    let path = link.strip_prefix(&format!("http://{}", server.address())).unwrap();
    let answer = server.stranger().fetch(path, &[]).await;
    assert_eq!((answer.status, answer.header("content-type")), (200, "image/png"));
    let picture = Pixmap::decode_png(&answer.bytes).unwrap();
    assert_eq!([picture.width(), picture.height()], [1200, 630]);
    picture
}

/// The middle of all that has that colour.
fn place(picture: &Pixmap, colour: [u8; 3]) -> Option<[usize; 2]> {
    let pixels = picture.data().chunks(4).enumerate().filter(|(_, pixel)| pixel[..3] == colour);
    let (x, y, count) =
        pixels.fold((0, 0, 0), |(x, y, count), (at, _)| (x + at % 1200, y + at / 1200, count + 1));
    (count > 100).then(|| [x / count, y / count])
}

#[tokio::test]
async fn a_games_picture_follows_its_moves() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let path = format!("/games/{}", game.id);
    assert_eq!(place(&preview(&server, &path).await, USED_WALL), None);

    // Into A at the top left, and into E at the bottom right.
    game.play(&[1, 16]).await;
    let picture = preview(&server, &path).await;
    let [gangster, sheriff] = [GANGSTER, SHERIFF].map(|it| place(&picture, it).unwrap());
    assert!((84..428).contains(&gangster[0]) && (143..315).contains(&gangster[1]), "{gangster:?}");
    assert!((600..1116).contains(&sheriff[0]) && (315..487).contains(&sheriff[1]), "{sheriff:?}");
    assert!(place(&picture, USED_WALL).is_some());
}

#[tokio::test]
async fn a_house_is_shown_empty_and_an_invitation_with_its_players() {
    let server = Server::start().await;
    let house = preview(&server, "/houses/castle").await;
    assert_eq!(place(&house, GANGSTER), None);
    assert!(house != preview(&server, "/houses/farm").await);

    let mut host = server.guest().await.connect().await;
    let id = host.host(json!({"house_id": "castle", "private": true})).await;
    let invitation = preview(&server, &format!("/lobbies/{id}")).await;
    assert!(place(&invitation, GANGSTER).is_some());
    server.guest().await.connect().await.join(&id).await;
    let taken = server.stranger().fetch(&format!("/lobbies/{id}/picture.png"), &[]).await;
    assert!(Pixmap::decode_png(&taken.bytes).unwrap() == invitation);

    // A house that is still to be generated has the picture that all other pages have.
    let fresh = host.host(json!({"house_id": null, "fresh_house": "small"})).await;
    assert!(preview(&server, &format!("/lobbies/{fresh}")).await == preview(&server, "/").await);
    for kind in ["games", "houses", "lobbies"] {
        let path = format!("/{kind}/nothing/picture.png");
        assert_eq!(server.stranger().fetch(&path, &[]).await.status, 404);
    }
}

#[tokio::test]
async fn a_house_of_any_proportions_can_be_drawn() {
    let server = Server::start().await;
    let author = server.guest().await;
    let speck = json!({"rooms": [
        {"id": "A", "outline": [[0, 0], [1, 0], [0, 1]]},
        {"id": "B", "outline": [[9999, 10000], [10000, 10000], [10000, 9999]]}]});
    for file in [speck.to_string(), "A".repeat(200), "A\n".repeat(200), "AAA\nABA\nAAA".into()] {
        let house = author.upload("/houses", file).await.ok()["id"].take();
        let mut game = Game::start(&server, json!({"house_id": house})).await;
        game.both_move().await;
        let picture = preview(&server, &format!("/games/{}", game.id)).await;
        assert!(place(&picture, GANGSTER).is_some() && place(&picture, SHERIFF).is_some());
    }
}
