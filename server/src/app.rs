//! The parts of a running server, and how they are wired together.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use catchme_engine::Level;
use tokio::runtime::Handle;

use crate::accounts::Accounts;
use crate::accounts::passwords::Passwords;
use crate::base::client::Client;
use crate::base::config::Config;
use crate::base::error::Result;
use crate::base::ids::TokenHash;
use crate::base::metrics::Metrics;
use crate::base::rates::Rates;
use crate::base::workers::{Pool, Room, Share, Shares, cores};
use crate::broker::Broker;
use crate::delivery::{Hub, Ignores};
use crate::homework::Homeworks;
use crate::houses::Houses;
use crate::inbox::Inboxes;
use crate::lobby::Lobbies;
use crate::matches::{Matches, Parts};
use crate::moderation::Moderation;
use crate::people::People;
use crate::push::Push;
use crate::puzzles::Puzzles;
use crate::storage::Store;
use crate::studies::{Computer, Stock, Studies, Workers, computer_id};
use crate::tournaments::{self, Tournaments};

/// How many downloads one client, and one address, may have under way. Their jobs always have room.
const DOWNLOADS: Room = Room { per_client: 2, per_network: 6 };

/// How much each client may have under way at once. A flood of one kind holds up no other kind.
pub struct ClientShares {
    /// Socket messages, other than what players do in games that are in memory.
    pub messages: Shares,
    /// Pages, and requests to the API that only read.
    reads: Shares,
    pub downloads: Shares,
    /// Lookups of tokens, for each token and for each address. They come before the client is known.
    pub lookups: Shares<TokenHash>,
}

impl ClientShares {
    /// Waits for the client's turn to read a page or an answer.
    pub async fn read(&self, client: &Client) -> Share {
        let share = self.reads.take(client).await;
        // A request that never has to wait would free its share before the client's next one asked.
        // All of them would then run ahead of everybody else's.
        tokio::task::yield_now().await;
        share
    }
}

/// Only `web` and the wiring see this. Each part is built from the parts that it needs.
pub struct App {
    pub config: Config,
    /// The name of the cookie that holds a browser's token.
    pub cookie: Arc<str>,
    /// Set once it serves.
    pub listening: OnceLock<SocketAddr>,
    pub broker: Option<Broker>,
    pub metrics: Arc<Metrics>,
    pub rates: Arc<Rates>,
    pub shares: ClientShares,
    /// Writes spreadsheets and zip files.
    pub file_writers: Pool,
    /// The threads that serve sockets and matches.
    pub socket_threads: Handle,
    pub store: Arc<Store>,
    pub hub: Arc<Hub>,
    pub workers: Arc<Workers>,
    pub stock: Arc<Stock>,
    pub studies: Arc<Studies>,
    pub puzzles: Arc<Puzzles>,
    pub homework: Homeworks,
    pub matches: Arc<Matches>,
    pub houses: Houses,
    pub lobbies: Arc<Lobbies>,
    pub people: People,
    pub push: Arc<Push>,
    pub inboxes: Arc<Inboxes>,
    pub tournaments: Arc<Tournaments>,
    pub accounts: Arc<Accounts>,
    pub moderation: Moderation,
}

impl App {
    /// Stores what comes with the server, and loads what must be in memory.
    pub async fn load(config: Config, store: Store, broker: Option<Broker>) -> Result<Arc<App>> {
        let computers = Level::all().map(|level| (computer_id(level), level.number())).collect();
        tokio::try_join!(
            store.note_start(),
            store.refold_names(),
            store.add_builtin_houses(),
            store.add_computers(computers)
        )?;

        let (store, waits) = (Arc::new(store), Arc::new(config.waits));
        let (metrics, rates) =
            (Arc::<Metrics>::default(), Arc::new(Rates::new(config.rate_limits)));
        let ignores = Ignores::new(store.ignores(None).await?);
        let hub = Arc::new(Hub::new(&config, ignores, metrics.clone()));
        let workers = Arc::new(Workers::new(broker.clone(), &config, metrics.clone()));
        let stock = Arc::new(Stock::load(store.clone(), &workers, config.house_stock).await?);
        let matches = Matches::new(Parts {
            store: store.clone(),
            hub: hub.clone(),
            computer: Computer::new(&workers),
            stock: stock.clone(),
            rates: rates.clone(),
            metrics: metrics.clone(),
            waits: waits.clone(),
            chat_is_on: config.chat,
            phrases_only: config.children,
        });
        let lobbies = Lobbies::load(
            store.clone(),
            hub.clone(),
            matches.clone(),
            stock.clone(),
            rates.clone(),
            waits,
        );
        let lobbies = Arc::new(lobbies.await?);
        let push = Arc::new(Push::load(store.clone(), metrics.clone(), &config).await?);
        let inboxes = Inboxes::new(
            store.clone(),
            hub.clone(),
            matches.clone(),
            lobbies.clone(),
            push.clone(),
            rates.clone(),
            config.waits,
        );
        let studies = Arc::new(Studies::new(store.clone(), rates.clone(), &workers));
        let parts = tournaments::Parts {
            store: store.clone(),
            hub: hub.clone(),
            matches: matches.clone(),
            stock: stock.clone(),
            studies: studies.clone(),
            rates: rates.clone(),
            waits: config.waits,
        };
        let tournaments = Tournaments::new(parts, config.rate_limits);
        let passwords = Passwords::new(store.clone(), rates.clone(), config.rate_limits);
        let accounts = Accounts::new(
            passwords,
            store.clone(),
            hub.clone(),
            matches.clone(),
            lobbies.clone(),
            inboxes.clone(),
            tournaments.clone(),
            rates.clone(),
        );
        let accounts = Arc::new(accounts);
        let moderation = Moderation {
            store: store.clone(),
            hub: hub.clone(),
            matches: matches.clone(),
            lobbies: lobbies.clone(),
            tournaments: tournaments.clone(),
            accounts: accounts.clone(),
            rates: rates.clone(),
            members_only: config.members_only,
            obeying: Default::default(),
        };
        let puzzles = Arc::new(Puzzles::new(store.clone(), studies.pool().clone()));
        Ok(Arc::new(App {
            cookie: format!("catchme_token_{}", store.server_id().await?).into(),
            listening: OnceLock::new(),
            shares: ClientShares {
                messages: Shares::new(4, 32),
                reads: Shares::new(4, 32),
                downloads: Shares::new(DOWNLOADS.per_client, DOWNLOADS.per_network),
                lookups: Shares::new(2, 16),
            },
            file_writers: Pool::new(cores().div_ceil(2), DOWNLOADS),
            socket_threads: Handle::current(),
            houses: Houses::new(store.clone(), rates.clone()),
            people: People::new(store.clone(), hub.clone(), rates.clone()),
            homework: Homeworks::new(store.clone(), puzzles.clone(), rates.clone()),
            puzzles,
            config,
            broker,
            metrics,
            rates,
            store,
            hub,
            workers,
            stock,
            matches,
            lobbies,
            push,
            inboxes,
            studies,
            tournaments,
            accounts,
            moderation,
        }))
    }
}
