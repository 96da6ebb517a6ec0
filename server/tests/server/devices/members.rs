//! A shared device on a site for members.

use super::*;

/// Returns the code of a new invitation.
async fn invite(server: &Server, label: &str) -> String {
    let link = server.operate(&["invite", label, "--public-url", "https://example.org"]).await;
    link.unwrap().rsplit('/').next().unwrap().to_owned()
}

async fn revoke(server: &Server, code: &str) {
    server.sql(&format!("UPDATE invitations SET revoked = 1 WHERE code = '{code}'")).await;
}

async fn for_members() -> (Server, String) {
    let server = Server::with(|config| config.members_only = true).await;
    let code = invite(&server, "Class 5").await;
    (server, code)
}

async fn newcomer(server: &Server, code: &str) -> Person {
    server.stranger().sign("/members", json!({"code": code})).await
}

#[tokio::test]
async fn a_guests_membership_never_revives_an_account_whose_invitation_was_revoked() {
    let (server, old) = for_members().await;
    let fox = newcomer(&server, &old).await;
    let made = fox.post("/accounts", bringing("Fox")).await.ok();
    revoke(&server, &old).await;
    let guest = newcomer(&server, &invite(&server, "Class 6").await).await;

    let signed_in = guest.sign("/sessions", bringing("Fox")).await;
    signed_in.get("/games").await.refused(403, "members_only");
    let recovery = json!({"name": "Fox", "recovery_code": made["recovery_code"], "new_password": PASSWORD, "bring_guest": true});
    let recovered = guest.sign("/recoveries", recovery).await;
    recovered.get("/games").await.refused(403, "members_only");
    recovered.post("/guests", json!({})).await.refused(403, "members_only");
}

#[tokio::test]
async fn an_account_that_was_never_invited_gets_the_membership_only_of_a_guest_whom_it_brings() {
    let mut server = Server::start().await;
    let fox = server.account("Fox").await;
    let mut config = server.stop().await.unwrap();
    config.members_only = true;
    server.run_here(config).await;
    let guest = newcomer(&server, &invite(&server, "Class 5").await).await;

    guest.post("/sessions", json!({"name": "Fox", "password": PASSWORD})).await.ok();
    fox.get("/games").await.refused(403, "members_only");
    guest.post("/sessions", bringing("Fox")).await.ok();
    fox.get("/games").await.ok();
}

#[tokio::test]
async fn the_next_child_gets_in_until_the_invitation_is_revoked() {
    let ((server, code), mut jar) = (for_members().await, Jar::default());
    jar.api(&server, "POST /members", json!({"code": code})).await.ok();
    jar.api(&server, "POST /accounts", bringing("Fox")).await.ok();
    sign_out(&mut jar, &server).await;
    jar.api(&server, "GET /games", json!({})).await.refused(403, "members_only");
    assert!(jar.open(&server, "/").await.text.contains("Who is there?"));
    jar.become_guest(&server, "Ann").await.get("/games").await.ok();

    // A browser that came in under an earlier release holds no invitation, but its guests have theirs.
    jar.0.retain(|name, _| !name.ends_with("_invitation"));
    sign_out(&mut jar, &server).await;
    let bob = jar.become_guest(&server, "Bob").await;
    let not_bob = json!({"name": "Owl", "password": PASSWORD, "bring_guest": false});
    assert_ne!(jar.api(&server, "POST /accounts", not_bob).await.ok()["player"]["id"], bob.id);
    jar.api(&server, "GET /games", json!({})).await.ok();

    revoke(&server, &code).await;
    sign_out(&mut jar, &server).await;
    assert_eq!(jar.api(&server, "GET /device", json!({})).await.ok()["admits_newcomers"], false);
    // The name is an account's, which an outsider must not learn.
    jar.api(&server, "POST /guests", json!({"name": "Fox"})).await.refused(403, "members_only");
    jar.come_back(&server, &bob.id).await.ok();
    jar.api(&server, "GET /games", json!({})).await.refused(403, "members_only");
}

#[tokio::test]
async fn a_member_who_signs_in_at_a_library_does_not_leave_the_door_open() {
    let ((server, code), mut jar) = (for_members().await, Jar::default());
    newcomer(&server, &code).await.post("/accounts", bringing("Fox")).await.ok();
    jar.sign_in(&server, "Fox").await;
    sign_out(&mut jar, &server).await;
    jar.api(&server, "POST /guests", json!({})).await.refused(403, "members_only");
}
