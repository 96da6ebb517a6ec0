//! The wiring: the only folder that knows every feature.
//!
//! [`App`] builds each feature from the parts that it needs. The files beside this one connect the
//! features to the outside: [`router`] to HTTP, [`socket`] to WebSockets, [`chores`] to the passing of
//! time, and [`orders`] to changes that are already stored. Two more connect the features to each other:
//! [`player_changes`] tells them what has happened to a player, and [`player_data`] lists their tables that
//! name one. [`updates`] tells sockets when the features' answers change.

mod chores;
mod contract;
mod hidden_things;
mod keep_running;
mod monitoring;
mod orders;
mod player_changes;
mod player_data;
mod router;
mod server;
mod socket;
#[cfg(test)]
mod tests;
mod updates;

use std::sync::Arc;

use catchme_engine::Level;
use tokio::runtime::Handle;

use self::hidden_things::ClassPrivacy;
pub use self::server::Server;
use self::updates::Updates;
use crate::base::config::Config;
use crate::base::error::Result;
use crate::base::metrics::Metrics;
use crate::base::rates::Rates;
use crate::cluster::broker::Broker;
use crate::cluster::workers::RemoteWorkers;
use crate::db::Db;
use crate::delivery::Hub;
use crate::features::accounts::Accounts;
use crate::features::classes::Classes;
use crate::features::embeds::Embeds;
use crate::features::engine::{Computer, SearchPools, computer_id};
use crate::features::export::Exports;
use crate::features::game_setup::Setups;
use crate::features::history::History;
use crate::features::homework::HomeworkSets;
use crate::features::houses::{self, Houses};
use crate::features::inbox::Inboxes;
use crate::features::insights::PlayerInsights;
use crate::features::journey::Journeys;
use crate::features::lobby::{Lobbies, OpenLobbies};
use crate::features::matches::{self, Matches};
use crate::features::members::Members;
use crate::features::moderation::Moderation;
use crate::features::orders::Orders;
use crate::features::people::{self, People};
use crate::features::players;
use crate::features::players::RenameRule;
use crate::features::previews::Previews;
use crate::features::profiles::Profiles;
use crate::features::push::Push;
use crate::features::puzzles::Puzzles;
use crate::features::reviews::Reviews;
use crate::features::studies::Studies;
use crate::features::tournaments::{self, Tournaments};
use crate::http;

/// Every part of a running server. No feature sees this.
pub struct App {
    config: Arc<Config>,
    metrics: Arc<Metrics>,
    rates: Arc<Rates>,
    db: Arc<Db>,
    hub: Arc<Hub>,
    http: Arc<http::Context>,
    /// The threads that serve sockets and matches.
    socket_threads: Handle,
    broker: Option<Broker>,
    workers: Arc<RemoteWorkers>,
    search_pools: SearchPools,
    updates: Updates,

    accounts: Arc<Accounts>,
    classes: Arc<Classes>,
    class_privacy: Arc<ClassPrivacy>,
    embeds: Arc<Embeds>,
    exports: Arc<Exports>,
    history: Arc<History>,
    homework: Arc<HomeworkSets>,
    houses: Arc<Houses>,
    inboxes: Arc<Inboxes>,
    insights: Arc<PlayerInsights>,
    journeys: Arc<Journeys>,
    lobbies: Arc<Lobbies>,
    matches: Arc<Matches>,
    members: Arc<Members>,
    moderation: Arc<Moderation>,
    orders: Arc<Orders>,
    people: Arc<People>,
    previews: Arc<Previews>,
    profiles: Arc<Profiles>,
    push: Arc<Push>,
    puzzles: Arc<Puzzles>,
    rename_rule: RenameRule,
    reviews: Arc<Reviews>,
    setups: Arc<Setups>,
    studies: Arc<Studies>,
    tournaments: Arc<Tournaments>,
}

impl App {
    /// Stores what comes with the server, and builds the features with what they keep in memory.
    async fn load(config: Config, db: Db, broker: Option<Broker>) -> Result<Arc<App>> {
        let computers = Level::all().map(|level| (computer_id(level), level.number())).collect();
        tokio::try_join!(
            db.note_start(),
            players::refold_names(&db, houses::refold_names),
            houses::add_builtin_houses(&db),
            players::add_computers(&db, computers)
        )?;

        let config = Arc::new(config);
        let db = Arc::new(db);
        let waits = Arc::new(config.waits);
        let metrics = Arc::new(Metrics::default());
        let rates = Arc::new(Rates::new(config.rate_limits));
        let ignores = people::load_ignores(&db).await?;
        let hub = Arc::new(Hub::new(&config, ignores, db.changes(), metrics.clone()));
        let workers = Arc::new(RemoteWorkers::new(broker.clone(), &config));
        let search_pools = SearchPools::new(workers.clone(), metrics.clone());

        let orders = Arc::new(Orders::new(db.clone()));
        let rename_rule = RenameRule::new(db.clone(), &config);
        let setups = Arc::new(Setups::load(db.clone(), &search_pools, config.house_stock).await?);
        let open_lobbies = OpenLobbies::load(&db, hub.clone(), &waits).await?;
        let matches = Matches::load(matches::Dependencies {
            start_hook: open_lobbies.start_hook(),
            db: db.clone(),
            hub: hub.clone(),
            computer: Computer::new(&search_pools),
            setups: setups.clone(),
            rates: rates.clone(),
            metrics: metrics.clone(),
            waits: waits.clone(),
            rename_rule: rename_rule.clone(),
            chat_is_on: config.chat,
            is_for_children: config.children,
        })
        .await?;
        let houses =
            Arc::new(Houses::new(db.clone(), rename_rule.clone(), orders.clone(), rates.clone()));
        let reviews =
            Arc::new(Reviews::new(db.clone(), houses.clone(), rates.clone(), &search_pools));
        let puzzles = Arc::new(Puzzles::new(db.clone(), &search_pools));
        let homework = Arc::new(HomeworkSets::new(db.clone(), puzzles.clone(), rates.clone()));
        let insights = Arc::new(PlayerInsights::new(db.clone(), reviews.clone(), puzzles.clone()));
        let journeys = Arc::new(Journeys::new(db.clone(), puzzles.clone()));
        let lobbies = Arc::new(Lobbies::new(
            open_lobbies,
            db.clone(),
            hub.clone(),
            matches.clone(),
            setups.clone(),
            rates.clone(),
            &config,
        ));
        let push = Arc::new(Push::load(db.clone(), metrics.clone(), &config).await?);
        let inboxes = Inboxes::new(
            db.clone(),
            hub.clone(),
            matches.clone(),
            lobbies.clone(),
            push.clone(),
            rates.clone(),
            config.waits,
        );
        let dependencies = tournaments::Dependencies {
            endings: tournaments::Endings::listen_to(&matches),
            db: db.clone(),
            hub: hub.clone(),
            matches: matches.clone(),
            setups: setups.clone(),
            reviews: reviews.clone(),
            rates: rates.clone(),
            rename_rule: rename_rule.clone(),
            waits: config.waits,
        };
        let tournaments = Tournaments::new(dependencies, config.rate_limits);
        let player_data = Arc::new(player_data::list(&puzzles, &homework, &journeys));
        let accounts =
            Accounts::new(db.clone(), orders.clone(), player_data.clone(), rates.clone(), &config);
        let accounts = Arc::new(accounts);
        let history = Arc::new(History::new(db.clone(), matches.clone(), houses.clone()));
        let classes = Arc::new(Classes {
            db: db.clone(),
            hub: hub.clone(),
            rates: rates.clone(),
            orders: orders.clone(),
            player_data: player_data.clone(),
            accounts: accounts.clone(),
            history: history.clone(),
            homework: homework.clone(),
            insights: insights.clone(),
            journeys: journeys.clone(),
            puzzles: puzzles.clone(),
            tournaments: tournaments.clone(),
        });
        let class_privacy = Arc::new(ClassPrivacy { db: db.clone(), lobbies: lobbies.clone() });
        let http = http::Context::new(
            config.clone(),
            &db.server_id().await?,
            metrics.clone(),
            rates.clone(),
            hub.clone(),
            accounts.clone(),
            class_privacy.clone(),
        );

        let app = Arc::new(App {
            exports: Arc::new(Exports::new(db.clone(), player_data)),
            members: Arc::new(Members::new(db.clone())),
            moderation: Arc::new(Moderation::new(
                db.clone(),
                hub.clone(),
                orders.clone(),
                rates.clone(),
            )),
            people: Arc::new(People::new(db.clone(), hub.clone(), orders.clone(), rates.clone())),
            previews: Arc::new(Previews::new(db.clone(), lobbies.clone(), rates.clone())),
            profiles: Arc::new(Profiles::new(db.clone())),
            embeds: Arc::new(Embeds::new(db.clone())),
            studies: Arc::new(Studies::new(db.clone(), rates.clone())),
            updates: Updates::load(&db, &matches).await?,
            http: Arc::new(http),
            socket_threads: Handle::current(),
            config,
            metrics,
            rates,
            db,
            hub,
            broker,
            workers,
            search_pools,
            accounts,
            classes,
            class_privacy,
            history,
            homework,
            houses,
            inboxes,
            insights,
            journeys,
            lobbies,
            matches,
            orders,
            push,
            puzzles,
            rename_rule,
            reviews,
            setups,
            tournaments,
        });
        app.orders.set_obeyer(Arc::<App>::downgrade(&app));
        Ok(app)
    }
}
