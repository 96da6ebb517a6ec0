//! Recovery codes.

use crate::support::*;

async fn register(server: &Server, name: &str) -> (Person, String) {
    let made =
        server.stranger().post("/accounts", json!({"name": name, "password": PASSWORD})).await.ok();
    (server.stranger().with_token(&text(&made["token"])), text(&made["recovery_code"]))
}

async fn recover(server: &Server, name: &str, code: &str, password: &str) -> Answer {
    let request = json!({"name": name, "recovery_code": code, "new_password": password});
    server.stranger().post("/recoveries", request).await
}

#[tokio::test]
async fn a_code_sets_a_password_once_and_signs_everybody_else_out() {
    let server = Server::start().await;
    let ((fox, code), (_, hares)) =
        (register(&server, "Fox").await, register(&server, "Hare").await);
    let mut socket = fox.connect().await;
    for (name, code) in [("Fox", &*hares), ("Fox", ""), ("Nobody", &code)] {
        recover(&server, name, code, "a new password").await.refused(401, "wrong_recovery_code");
    }
    recover(&server, "Fox", &code, "short").await.refused(422, "bad_password");

    let typed = format!(" {}\n", code.replace('-', " – "));
    let press = || recover(&server, "fox", &typed, "a new password");
    let (one, other) = tokio::join!(press(), press());
    let (won, lost) = if one.status == 200 { (one, other) } else { (other, one) };
    lost.refused(401, "wrong_recovery_code");
    let recovered = won.ok();
    assert_eq!(socket.close_code().await, 4401);
    fox.get("/me").await.refused(401, "bad_token");
    fox.with_token(&text(&recovered["token"])).get("/me").await.ok();
    server
        .stranger()
        .post("/sessions", json!({"name": "Fox", "password": "a new password"}))
        .await
        .ok();

    let next = text(&recovered["recovery_code"]);
    assert!(!server.has_on_disk(&next).await && !server.has_on_disk(&next.replace('-', "")).await);
    server.operate(&["ban", "Fox"]).await.unwrap();
    recover(&server, "Fox", &next, PASSWORD).await.refused(403, "banned");
    server.operate(&["ban", "Fox", "--undo"]).await.unwrap();
    recover(&server, "Fox", &next, PASSWORD).await.ok();
}

#[tokio::test]
async fn a_new_code_takes_the_password_and_ends_the_old_one() {
    let server = Server::start().await;
    let (fox, old) = register(&server, "Fox").await;
    let renew = async |person: &Person, password| {
        person.post("/me/recovery", json!({"password": password})).await
    };
    renew(&fox, "a wrong guess").await.refused(401, "wrong_password");
    renew(&server.guest().await, "").await.refused(403, "account_required");
    let new = text(&renew(&fox, PASSWORD).await.ok()["recovery_code"]);
    recover(&server, "Fox", &old, PASSWORD).await.refused(401, "wrong_recovery_code");
    let fox = fox.with_token(&text(&recover(&server, "Fox", &new, PASSWORD).await.ok()["token"]));

    assert_eq!(fox.get("/me/recovery").await.ok()["exists"], true);
    // As an account from the first release is.
    server.sql("DELETE FROM recovery_codes").await;
    assert_eq!(fox.get("/me/recovery").await.ok()["exists"], false);
}
