//! Today's server on a copy of a release's database.

use std::time::Duration;

use catchme_server::Config;

use super::*;

const CENTURY: Duration = Duration::from_hours(100 * 365 * 24);

pub struct Upgraded {
    pub server: Server,
    pub names: Value,
}

impl Upgraded {
    pub async fn from(release: Release) -> Upgraded {
        Upgraded::with(release, |_| {}).await
    }

    pub async fn with(release: Release, change: impl FnOnce(&mut Config)) -> Upgraded {
        let (mut server, names) = (Server::stopped(), release.json("names.json"));
        std::fs::write(server.db(), std::fs::read(release.file("catchme.sqlite")).unwrap())
            .unwrap();
        if let Some(pinned_at) = names["pinned_at_ms"].as_i64() {
            let age = jiff::Timestamp::now().as_millisecond() - pinned_at;
            let renewal = release.text("renewal.sql").replace(":age", &age.to_string());
            sqlx::Connection::close(server.sql(&renewal).await).await.unwrap();
        }
        let mut config = Config::new(server.db());
        (config.rate_limits, config.house_stock, config.waits.tick) = (false, 0, ms(20));
        // Games are not charged for downtime, but an invitation goes by the calendar.
        config.waits.invitation = CENTURY;
        // A tournament's absent players must not forfeit while a slow machine runs the test.
        (config.waits.claim, config.waits.first_move) = (PATIENCE * 10, PATIENCE * 10);
        config.backups.every = None;
        change(&mut config);
        server.run_here(config).await;
        Upgraded { server, names }
    }

    /// The id or the code at that place in `names.json`, such as `/games/slow`.
    pub fn name(&self, pointer: &str) -> String {
        text(self.names.pointer(pointer).unwrap_or_else(|| panic!("{pointer} is not pinned")))
    }

    pub fn person(&self, name: &str) -> Person {
        let known = &self.names["people"][name];
        let mut person = self.server.stranger().with_token(&text(&known["token"]));
        person.id = text(&known["id"]);
        person
    }

    /// Brings both players back to a game.
    pub async fn resume(&self, name: &str, gangster: &str, sheriff: &str) -> Game {
        let id = text(&self.names["games"][name]);
        let mut gangster = self.person(gangster).connect().await;
        let mut sheriff = self.person(sheriff).connect().await;
        assert!(items(&gangster.next("your_games").await["game_ids"]).contains(&json!(id)));
        gangster.watch(&id).await;
        let found = sheriff.watch(&id).await;
        let (version, plies) = (found["version"].as_u64().unwrap(), items(&found["moves"]).len());
        Game { id, version, plies, gangster, sheriff }
    }

    /// Brings the pinned people who play in that game to it, and to no other.
    pub async fn sit(&self, id: &str) -> Game {
        let found = self.server.get(&format!("/games/{id}")).await;
        let seated = async |role: &str| {
            let mut people = members(&self.names["people"]);
            let (name, _) =
                people.find(|(_, it)| it["id"] == found["players"][role]["id"]).unwrap();
            let mut socket = self.person(name).open_page().await;
            socket.watch(id).await;
            socket
        };
        let (gangster, sheriff) = (seated("gangster").await, seated("sheriff").await);
        let (version, plies) = (found["version"].as_u64().unwrap(), items(&found["moves"]).len());
        Game { id: id.to_owned(), version, plies, gangster, sheriff }
    }
}
