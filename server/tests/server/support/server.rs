//! A server on a free port, in this process or in one of its own.

use std::path::PathBuf;
use std::process::{ExitStatus, Stdio};
use std::sync::{Arc, RwLock};
use std::time::Duration;

use catchme_server::Config;
use futures_util::FutureExt;
use rustix::process::Signal;
use sqlx::{AssertSqlSafe, ConnectOptions, SqliteConnection};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpListener;
use tokio::process::{Child, Command};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::*;

pub struct Server {
    pub folder: TempDir,
    /// Shared with every person, so that they find the server again after a restart.
    address: Arc<RwLock<Addresses>>,
    running: Option<Running>,
    front: Option<Front>,
}

enum Running {
    Here(Box<Config>, oneshot::Sender<()>, JoinHandle<()>),
    Process(Child),
}

/// The binary, with none of this machine's settings.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_catchme-server"));
    command.env_clear().kill_on_drop(true);
    command
}

impl Server {
    pub fn stopped() -> Server {
        let (folder, front) = (TempDir::new().unwrap(), Front::if_wanted());
        Server { folder, address: Arc::default(), running: None, front }
    }

    pub async fn start() -> Server {
        Server::with(|_| {}).await
    }

    /// Without rate limits, backups or a stock of fresh houses, and with quick rounds, unless `change`
    /// says otherwise.
    pub async fn with(change: impl FnOnce(&mut Config)) -> Server {
        let mut server = Server::stopped();
        let mut config = Config::new(server.db());
        (config.rate_limits, config.house_stock, config.waits.tick) = (false, 0, ms(20));
        config.backups.every = None;
        change(&mut config);
        server.run_here(config).await;
        server
    }

    pub async fn process() -> Server {
        let mut server = Server::stopped();
        server.spawn(&[]).await;
        server
    }

    pub async fn run_here(&mut self, mut config: Config) {
        // A test that names a broker has gateways of its own.
        self.front.take_if(|front| {
            config.nats.as_ref().is_some_and(|it| it.site != front.settings().site)
        });
        config.nats = self.front.as_ref().map(Front::settings).or(config.nats);
        let server = catchme_server::Server::open(config.clone()).await.unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (stop, stopped) = oneshot::channel();
        let task = tokio::spawn(server.run(listener, async { drop(stopped.await) }).map(drop));
        self.running = Some(Running::Here(Box::new(config), stop, task));
        self.open_doors(address).await;
    }

    async fn open_doors(&mut self, core: String) {
        let mut gateways = Vec::new();
        if let Some(front) = &mut self.front {
            front.start().await;
            gateways.extend(front.gateways.iter().map(Machine::address));
        }
        *self.address.write().unwrap() = Addresses { core, gateways, ..Addresses::default() };
    }

    async fn close_doors(&mut self, signal: Signal) {
        if let Some(front) = &mut self.front {
            front.stop(signal).await;
        }
    }

    pub async fn spawn(&mut self, flags: &[&str]) {
        self.spawn_from(command(), flags).await;
    }

    /// Like [`Server::spawn`], for a [`command`] that has been given variables.
    pub async fn spawn_from(&mut self, command: Command, flags: &[&str]) {
        self.launch(command, &[&["--no-rate-limits"], flags].concat()).await;
    }

    /// Like [`Server::spawn`], with the limits that a host gets by default.
    pub async fn spawn_with_limits(&mut self) {
        self.launch(command(), &[]).await;
    }

    async fn launch(&mut self, mut command: Command, flags: &[&str]) {
        let log = std::fs::File::options()
            .create(true)
            .append(true)
            .open(self.folder.path().join("log"))
            .unwrap();
        command.args(["--listen", "127.0.0.1:0", "--db"]).arg(self.db()).args(flags);
        self.front.take_if(|_| flags.iter().any(|flag| flag.starts_with("--nats")));
        command.args(self.front.iter().flat_map(Front::flags)).env("CATCHME_HOUSE_STOCK", "0");
        command.env("CATCHME_BACKUP_EVERY", "0");
        let mut child =
            command.env("RUST_LOG", "trace").stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next_line().await.unwrap();
        let line = line.unwrap_or_else(|| panic!("the server did not start: {}", self.log()));
        self.running = Some(Running::Process(child));
        self.open_doors(line.strip_prefix("listening on http://").unwrap().to_owned()).await;
    }

    /// A process gets `kill -9`. A server in this process shuts down, and its settings are returned.
    pub async fn stop(&mut self) -> Option<Config> {
        match self.running.take()? {
            Running::Here(config, stop, task) => {
                drop(stop);
                task.await.unwrap();
                self.close_doors(Signal::TERM).await;
                Some(*config)
            }
            Running::Process(mut child) => {
                child.kill().await.unwrap();
                self.close_doors(Signal::KILL).await;
                None
            }
        }
    }

    pub async fn restart(&mut self) {
        match self.stop().await {
            Some(config) => self.run_here(config).await,
            None => self.spawn(&[]).await,
        }
    }

    pub fn pid(&self) -> rustix::process::Pid {
        let Some(Running::Process(child)) = &self.running else { panic!("not a process") };
        rustix::process::Pid::from_raw(child.id().unwrap() as i32).unwrap()
    }

    /// To the process, and to any gateways that hold its sockets.
    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(self.pid(), signal).unwrap();
        self.front.iter().flat_map(|front| &front.gateways).for_each(|it| it.signal(signal));
    }

    /// Stops the process for that long, as when its laptop sleeps. `meanwhile` runs first.
    pub async fn freeze(&self, length: Duration, meanwhile: impl Future<Output = ()>) {
        self.signal(Signal::STOP);
        meanwhile.await;
        tokio::time::sleep(length).await;
        self.signal(Signal::CONT);
    }

    /// Stops a server in this process, and starts it as if that much time had passed. `columns` are
    /// the stored times that the test depends on, each like `lobbies.created_at`.
    pub async fn outage(&mut self, length: Duration, columns: &[&str]) {
        let config = self.stop().await.unwrap();
        let uptimes = ["uptimes.down_since", "uptimes.started_at", "uptimes.seen_at"];
        for (table, column) in columns.iter().chain(&uptimes).filter_map(|it| it.split_once('.')) {
            self.sql(&format!("UPDATE {table} SET {column} = {column} - {}", length.as_millis()))
                .await;
        }
        self.run_here(config).await;
    }

    pub async fn exit(&mut self) -> ExitStatus {
        let Some(Running::Process(mut child)) = self.running.take() else {
            panic!("not a process")
        };
        let status = child.wait().await.unwrap();
        self.close_doors(Signal::TERM).await;
        status
    }

    pub fn db(&self) -> PathBuf {
        self.folder.path().join("catchme.db")
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn address(&self) -> String {
        self.address.read().unwrap().core.clone()
    }

    /// A connection of the test's own to the database, which has run `sql`.
    pub async fn sql(&self, sql: &str) -> SqliteConnection {
        let mut connection =
            sqlx::sqlite::SqliteConnectOptions::new().filename(self.db()).connect().await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
        connection
    }

    /// The number that `sql` selects.
    pub async fn count(&self, sql: &str) -> i64 {
        sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(&mut self.sql("").await).await.unwrap()
    }

    /// Whether any file of the database has `word` in it, in either letter case.
    pub async fn has_on_disk(&self, word: &str) -> bool {
        // Another process reads them, since closing a database's file drops this one's locks on it.
        let mut grep = Command::new("grep");
        grep.args(["-qirF", "--include=catchme.db*", word]).arg(self.folder.path());
        grep.status().await.unwrap().success()
    }

    /// Runs an operator's command, and returns what it printed or why it failed.
    pub async fn operate(&self, words: &[&str]) -> Result<String, String> {
        let output = command().arg("--db").arg(self.db()).args(words).output().await.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().trim().to_owned();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    pub async fn metric(&self, name: &str) -> u64 {
        let mut value = metric_at(&self.address(), name).await;
        // Only the process that writes to a socket knows that it is slow.
        if name.starts_with("sockets_") {
            for gateway in self.front.iter().flat_map(|front| &front.gateways) {
                value += gateway.metric(name).await;
            }
        }
        value
    }

    /// Somebody without a token.
    pub fn stranger(&self) -> Person {
        Person::new(self.address.clone())
    }

    pub async fn guest(&self) -> Person {
        self.stranger().sign("/guests", json!({})).await
    }

    pub async fn account(&self, name: &str) -> Person {
        self.stranger().sign("/accounts", json!({"name": name, "password": PASSWORD})).await
    }

    pub async fn get(&self, path: &str) -> Value {
        self.stranger().get(path).await.ok()
    }

    /// A spectator's socket, and the game as they found it.
    pub async fn spectator(&self, game_id: &str) -> (Connection, Value) {
        let mut socket = self.stranger().connect().await;
        let game = socket.watch(game_id).await;
        (socket, game)
    }
}
