//! The one list of the tables that can name a player. Deleting a player, their download and a guest's move
//! to an account all go by it.
//!
//! A feature that has such a table describes it in its `sql/player_data.rs`, and has one line here.

use std::sync::Arc;

use crate::features::homework::HomeworkSets;
use crate::features::journey::Journeys;
use crate::features::player_data::PlayerData;
use crate::features::puzzles::Puzzles;
use crate::features::{
    accounts, classes, games, homework, houses, insights, journey, lobby, matches, moderation,
    moderation_log, people, players, push, puzzles, studies, tournaments,
};

pub fn list(
    puzzles: &Arc<Puzzles>,
    homework_sets: &Arc<HomeworkSets>,
    journeys: &Arc<Journeys>,
) -> PlayerData {
    let tables_by_feature = [
        accounts::player_tables(),
        classes::player_tables(),
        games::player_tables(),
        homework::player_tables(homework_sets.clone()),
        houses::player_tables(),
        insights::player_tables(),
        journey::player_tables(journeys.clone()),
        lobby::player_tables(),
        matches::player_tables(),
        moderation::player_tables(),
        moderation_log::player_tables(),
        people::player_tables(),
        players::player_tables(),
        push::player_tables(),
        puzzles::player_tables(puzzles.clone()),
        studies::player_tables(),
        tournaments::player_tables(),
    ];
    PlayerData { tables: tables_by_feature.into_iter().flatten().collect() }
}

#[cfg(test)]
mod tests {
    use crate::app::App;
    use crate::features::player_data::tables_that_can_name_a_player;
    use crate::{Config, Server};

    /// Where the list and the database's schema disagree.
    async fn faults(app: &App) -> Vec<String> {
        let listed = super::list(&app.puzzles, &app.homework, &app.journeys).tables;
        let in_schema = tables_that_can_name_a_player(&app.db).await;
        let mut faults = Vec::new();
        for name in &in_schema {
            let times = listed.iter().filter(|table| table.name == name).count();
            if times != 1 {
                faults.push(format!("{name} can name a player, and is listed {times} times"));
            }
        }
        for table in &listed {
            if !in_schema.iter().any(|name| name == table.name) {
                faults
                    .push(format!("{} is listed, but no such table can name a player", table.name));
            }
            if table.in_download.is_empty() {
                faults.push(format!("{} does not say what it adds to a download", table.name));
            }
        }
        faults
    }

    #[tokio::test]
    async fn each_table_that_can_name_a_player_is_listed_once() {
        let folder = tempfile::tempdir().unwrap();
        let config = Config { house_stock: 0, ..Config::new(folder.path().join("catchme.db")) };
        let server = Server::open(config).await.unwrap();
        let app = &server.app;
        assert_eq!(faults(app).await, [""; 0]);

        for table in [
            "CREATE TABLE badges (owner TEXT REFERENCES players)",
            "CREATE TABLE notes (author_id TEXT)",
            "CREATE TABLE streaks (subject TEXT)",
            "CREATE TABLE themes (house_id TEXT REFERENCES houses (id))",
        ] {
            app.db.write(move |tx| Ok(tx.run(table, ())?)).await.unwrap();
        }
        let unlisted = ["badges", "notes", "streaks"];
        let expected =
            unlisted.map(|name| format!("{name} can name a player, and is listed 0 times"));
        assert_eq!(faults(app).await, expected);
    }
}
