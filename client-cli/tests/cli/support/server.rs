//! A real server on a free port.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread::JoinHandle;

use catchme_server::{Config, Waits};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use super::Person;

pub struct Server {
    folder: TempDir,
    config: Config,
    pub(super) address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub fn start() -> Server {
        Server::with_waits(|_| {})
    }

    pub fn with_waits(shorten: impl FnOnce(&mut Waits)) -> Server {
        let folder = TempDir::new().unwrap();
        let mut config = Config::new(folder.path().join("catchme.db"));
        (config.rate_limits, config.house_stock) = (false, 0);
        config.backups.every = None;
        shorten(&mut config.waits);
        let mut server =
            Server { folder, config, address: ([127, 0, 0, 1], 0).into(), running: None };
        server.resume();
        server
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Somebody who has never been here.
    pub fn stranger(&self) -> Person {
        let mut person = Person::offline();
        person.server = self.url();
        person
    }

    /// A new guest of that name.
    pub fn guest(&self, name: &str) -> Person {
        let person = self.stranger();
        person.runs(&["whoami", "--name", name]);
        person
    }

    /// Somebody signed in to a new bot's account.
    pub fn bot(&self, name: &str) -> Person {
        let account = json!({"name": name, "password": "a long password", "bot": true});
        ask(self.address, "POST", "accounts", None, &account);
        let person = self.stranger();
        assert!(person.pipes("a long password\n", &["sign-in", name]).status.success());
        person
    }

    pub fn stop(&mut self) {
        if let Some((shutdown, thread)) = self.running.take() {
            drop(shutdown);
            thread.join().unwrap();
        }
    }

    /// Starts again on the same port and database.
    pub fn resume(&mut self) {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let server = runtime.block_on(catchme_server::Server::open(self.config.clone())).unwrap();
        let listener = runtime.block_on(TcpListener::bind(self.address)).unwrap();
        self.address = listener.local_addr().unwrap();
        let (shutdown, stopped) = oneshot::channel();
        let serve = move || {
            runtime.block_on(server.run(listener, async { stopped.await.unwrap_or(()) })).unwrap()
        };
        self.running = Some((shutdown, std::thread::spawn(serve)));
    }

    /// Makes every game start that many hours earlier, as if the server had run meanwhile.
    pub fn age_games(&mut self, hours: u32) {
        self.stop();
        let sql = "UPDATE games SET started_at = started_at - ? * 3600000";
        rusqlite::Connection::open(&self.config.db).unwrap().execute(sql, [hours]).unwrap();
        self.resume();
    }

    /// Starts again for members only, and returns the link of an invitation.
    pub fn become_members_only(&mut self) -> String {
        self.stop();
        let sql = "INSERT INTO invitations (id, code, label, created_at) VALUES ('i', 'k3', '', 0)";
        rusqlite::Connection::open(&self.config.db).unwrap().execute(sql, ()).unwrap();
        self.config.members_only = true;
        self.resume();
        format!("{}/invite/k3", self.url())
    }

    /// Each report that the moderators have, as its subject, its quote and its note.
    pub fn reports(&mut self) -> String {
        self.stop();
        let sql = "SELECT group_concat(concat_ws(' ', subject, quote, note), '; ') FROM complaints";
        let db = rusqlite::Connection::open(&self.config.db).unwrap();
        db.query_row(sql, (), |row| row.get(0)).unwrap()
    }

    /// How many private lobbies are open.
    pub fn stored_lobbies(&self) -> u32 {
        let db = rusqlite::Connection::open(&self.config.db).unwrap();
        db.query_row("SELECT count(*) FROM lobbies", (), |row| row.get(0)).unwrap()
    }

    /// Starts again on the same port, knowing nobody.
    pub fn forget_everything(&mut self) {
        self.stop();
        self.config.db = self.folder.path().join("another.db");
        self.resume();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The answer to a request that must succeed, for what the terminal cannot do.
#[track_caller]
pub(super) fn ask(
    address: SocketAddr,
    method: &str,
    route: &str,
    token: Option<&str>,
    body: &Value,
) -> Value {
    let (body, mut answer) = (body.to_string(), String::new());
    let mut head = format!("{method} /api/v1/{route} HTTP/1.0\r\nContent-Type: application/json");
    head.extend(token.map(|token| format!("\r\nAuthorization: Bearer {token}")));
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.0 2"), "{route}: {answer}");
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap_or_default()
}
