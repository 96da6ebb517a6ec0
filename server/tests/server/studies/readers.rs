//! Who may read a study: its page and picture, moderators' acts, classes and members.

use super::*;
use crate::moderation::moderator;

impl Saved {
    /// Checks that no address of the study shows the reader anything of it.
    async fn is_kept_from(&self, reader: &Person) {
        reader.get(&self.path).await.refused(404, "study_not_found");
        for address in [self.path.clone(), format!("{}/picture.png", self.path)] {
            assert_eq!(reader.fetch(&address, &[]).await.status, 404, "{address}");
        }
    }

    async fn report(&self, reporter: &Person) -> Answer {
        reporter.post("/reports", json!({"subject": "study", "id": self.id})).await
    }
}

async fn act(moderator: &Person, kind: &str, target_id: &str) -> String {
    let request = json!({"kind": kind, "target_id": target_id, "minutes": 5});
    text(&moderator.post("/moderation/acts", request).await.ok()["act"]["id"])
}

async fn undo(moderator: &Person, act_id: &str) -> Answer {
    moderator.post(&format!("/moderation/acts/{act_id}/undo"), json!({})).await
}

#[tokio::test]
async fn a_studys_page_holds_the_study_and_has_a_preview_with_a_picture() {
    let server = Server::start().await;
    let study = Saved::by(&server.account("Fox").await, "</script>Xylophone").await;
    let page = server.stranger().fetch(&study.path, &[]).await.text;
    let picture = format!("{}/picture.png", study.path);
    for part in ["<title>Lesson", "A study by Fox", &picture, "Xylophone", "/houses/five-rooms"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("</script>Xylophone"));

    let before = server.stranger().fetch(&picture, &[]).await;
    assert_eq!(before.header("content-type"), "image/png");
    study.put(1, json!([])).await.ok();
    assert_ne!(server.stranger().fetch(&picture, &[]).await.bytes, before.bytes);
}

#[tokio::test]
async fn a_reported_study_is_hidden_from_all_but_its_author_and_moderators() {
    let server = Server::start().await;
    let (owl, reader) = (moderator(&server, "Owl").await, server.guest().await);
    let study = Saved::by(&server.guest().await, "Rude words").await;
    study.report(&study.author).await.refused(422, "bad_report");
    study.report(&reader).await.ok();
    study.put(1, commented("Kind words")).await.ok();

    let hiding = act(&owl, "hide_study", &study.id).await;
    let report = owl.get("/moderation/reports").await.ok()["items"][0].take();
    assert_eq!((&report["quote"], &report["hidden"]), (&json!("Lesson\nRude words"), &json!(true)));
    act(&owl, "close_report", &text(&report["id"])).await;
    let log = owl.get("/moderation/acts?limit=2").await.ok();
    assert_eq!(column(&log["items"], "/detail"), json!(["Lesson", "Lesson"]));
    let dossier = owl.get(&format!("/moderation/players/{}", study.author.id)).await.ok();
    assert_eq!(dossier["studies"], json!([{"id": study.id, "title": "Lesson", "hidden": true}]));

    study.is_kept_from(&reader).await;
    reader.call("DELETE", &study.path, json!({})).await.refused(404, "study_not_found");
    assert_eq!(owl.get(&study.path).await.ok(), study.view().await);
    assert_eq!(study.view().await["hidden"], true);
    assert_eq!(study.author.get("/me/studies").await.ok()["items"][0]["hidden"], true);
    study.put(2, json!([])).await.refused(403, "study_hidden");

    undo(&owl, &hiding).await.ok();
    assert_eq!(reader.get(&study.path).await.ok()["positions"], commented("Kind words"));
    server.operate(&["hide-study", &study.id]).await.unwrap();
    study.is_kept_from(&server.stranger()).await;
    server.operate(&["hide-study", &study.id, "--undo"]).await.unwrap();
    study.put(2, json!([])).await.ok();

    let hiding = act(&owl, "hide_study", &study.id).await;
    study.delete().await.ok();
    undo(&owl, &hiding).await.refused(404, "study_not_found");
    let complaint = server.operate(&["hide-study", &study.id, "--undo"]).await.unwrap_err();
    assert!(complaint.contains("no such study"), "{complaint}");
}

#[tokio::test]
async fn a_silence_stops_new_comments_and_a_ban_hides_the_study() {
    let server = Server::start().await;
    let owl = moderator(&server, "Owl").await;
    let study = Saved::by(&server.guest().await, "Earlier").await;
    act(&owl, "silence", &study.author.id).await;
    study.put(1, commented("New")).await.refused(403, "silenced");
    try_to_save(&study.author, "five-rooms", commented("New")).await.refused(403, "silenced");
    study.put(1, commented("Earlier")).await.ok();

    let ban = act(&owl, "ban", &study.author.id).await;
    study.is_kept_from(&server.stranger()).await;
    owl.get(&study.path).await.ok();
    undo(&owl, &ban).await.ok();
    server.get(&study.path).await;
}

#[tokio::test]
async fn a_pupils_study_stays_in_the_class_and_goes_with_the_pupil() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let [ann, bob] = &class.pupils[..] else { panic!() };
    let (owl, stranger) = (moderator(&server, "Owl").await, server.guest().await);
    let (anns, bobs) = (Saved::by(ann, "Mine").await, Saved::by(bob, "Mine").await);
    for reader in [bob, &class.teacher] {
        reader.get(&anns.path).await.ok();
    }
    for reader in [&server.stranger(), &stranger, &owl] {
        anns.is_kept_from(reader).await;
    }
    anns.report(&stranger).await.refused(404, "study_not_found");

    anns.report(bob).await.ok();
    owl.get(&anns.path).await.ok();
    anns.is_kept_from(&stranger).await;
    Saved::by(ann, "Not reported").await;
    let dossier = owl.get(&format!("/moderation/players/{}", ann.id)).await.ok();
    assert_eq!(ids(&dossier["studies"]), [anns.id.as_str()]);

    let credentials = json!({"name": "Falcon", "password": PASSWORD});
    class.call("POST", &format!("/pupils/{}/account", bob.id), credentials.clone()).await.ok();
    let falcon = server.stranger().sign("/sessions", credentials).await;
    bobs.is_kept_from(&stranger).await;
    class.call("DELETE", "", json!({})).await.ok();
    eventually(async || server.count("SELECT count(*) FROM studies").await == 1).await;
    bobs.is_kept_from(&class.teacher).await;
    let copy = falcon.post("/studies", falcon.get(&bobs.path).await.ok()).await.ok();
    server.get(&format!("/studies/{}", text(&copy["id"]))).await;
}

#[tokio::test]
async fn a_site_for_members_shows_an_outsider_no_study() {
    let server = Server::with(|config| config.members_only = true).await;
    let study = Saved::by(&moderator(&server, "Owl").await, "Xylophone").await;
    server.stranger().get(&study.path).await.refused(403, "members_only");
    for address in [study.path.clone(), format!("{}/picture.png", study.path)] {
        let answer = server.stranger().fetch(&address, &[]).await;
        assert!(answer.status == 403 && !answer.text.contains("Xylophone"), "{address}");
    }
}
