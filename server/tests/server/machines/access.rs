//! Getting onto the broker, and sharing it.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use nkeys::KeyPair;
use tempfile::TempDir;

use super::*;

const PASSWORD_SETTINGS: &str = "authorization { user: club, password: sesame }";
/// On Linux this address leads to the same machine, and yet it is no loopback address.
const BEYOND_LOOPBACK: &str = "nats://club:sesame@0.0.0.0:PORT";

/// Starts a core, a gateway and a worker with these flags, and has all three serve a game.
async fn play_through(url: &str, flags: &[&str]) -> Server {
    let mut core = Server::stopped();
    core.spawn(&[&["--nats", url, "--nats-timeout-ms=60000"], flags].concat()).await;
    let (gateway, worker) = (gateway(url, flags).await, Machine::worker(url, flags).await);
    reaches(&core, "workers", 1).await;
    let [one, other] = [core.guest().await, core.guest().await].map(|it| it.at(&gateway));
    Game::between(&one, &other, json!({})).await.play(&SURRENDER).await;
    one.post("/analysis", json!({"house_id": "five-rooms"})).await.ok();
    assert_eq!(core.metric("worker_jobs_total").await, 1);
    assert!(![core.log(), gateway.log(), worker.log()].concat().contains("sesame"));
    core
}

/// Each kind of process must exit, saying those words and no password.
async fn all_refuse(url: &str, flags: &[&str], words: &str) {
    let folder = TempDir::new().unwrap();
    let db = format!("--db={}/db", folder.path().display());
    let listen = "--listen=127.0.0.1:0";
    for kind in [&[listen, &db][..], &["gateway", listen], &["worker"]] {
        let said = Machine::try_start(&[kind, &["--nats", url], flags].concat()).await.err();
        let said = said.unwrap_or_else(|| panic!("{kind:?} got in"));
        assert!(said.contains(words) && !said.contains("sesame"), "{kind:?}: {said}");
    }
}

fn write(folder: &Path, name: &str, text: &str) -> String {
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name).display().to_string()
}

/// Makes the authorities `ca` and `other`. The first signs `own`, and `expired` for the same key.
async fn make_certificates(folder: &Path) {
    let new = |name| {
        format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -keyout {name}.key -out {name}.pem"
        )
    };
    let signed = "-CA ca.pem -CAkey ca.key";
    let uses = "-addext basicConstraints=CA:false -addext subjectAltName=IP:127.0.0.1";
    let own = format!("{} {signed} {uses}", new("own"));
    let request = format!("req -new -key own.key -subj /CN=own {uses} -out request");
    let expired =
        format!("x509 -req -in request -copy_extensions copy {signed} -days 0 -out expired.pem");
    for words in [new("ca"), new("other"), own, request, expired] {
        let mut openssl = tokio::process::Command::new("openssl");
        let made = openssl.args(words.split_whitespace()).current_dir(folder).output().await;
        assert!(made.unwrap().status.success(), "{words}");
    }
    // A certificate for no days is still good within the second in which it was made.
    let made_in = jiff::Timestamp::now().as_second();
    eventually(async || jiff::Timestamp::now().as_second() > made_in).await;
}

/// A core, a gateway and a worker that have all found each other, and their broker's settings file.
struct Site {
    folder: TempDir,
    broker: Broker,
    core: Server,
    helpers: [Machine; 2],
}

impl Site {
    /// `url` has `PORT` in place of the broker's.
    async fn start(folder: TempDir, settings: &str, url: &str, flags: &[&str]) -> Site {
        let broker = Broker::with(&["--config", &write(folder.path(), "conf", settings)]).await;
        let (url, mut core) = (url.replace("PORT", &broker.port.to_string()), Server::stopped());
        core.spawn(&[&["--nats", &url], flags].concat()).await;
        let helpers = [gateway(&url, flags).await, Machine::worker(&url, flags).await];
        reaches(&core, "workers", 1).await;
        Site { folder, broker, core, helpers }
    }

    async fn restart_broker(&mut self, settings: &str) {
        self.broker.kill().await;
        write(self.folder.path(), "conf", settings);
        self.broker.revive().await;
    }

    async fn until_each_logs(&self, words: &str) {
        let logs = || [self.core.log(), self.helpers[0].log(), self.helpers[1].log()];
        let is_error = |line: &str| line.contains("ERROR") && line.contains(words);
        eventually(async || logs().iter().all(|log| log.lines().any(is_error))).await;
        assert!(!logs().concat().contains("sesame"));
    }

    async fn until_whole(&self) {
        eventually(async || self.helpers[0].metric("core_linked").await == 1).await;
        reaches(&self.core, "workers", 1).await;
    }
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_password_is_taken_from_the_address_and_never_logged() {
    let broker = Broker::with(&["--user", "club", "--pass", "open/sesame"]).await;
    let url = |password| broker.url().replace("//", &format!("//club:{password}@"));
    play_through(&url("open%2Fsesame"), &[]).await;
    all_refuse(&url("shut-sesame"), &[], "refused the credentials").await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_credentials_file_that_allows_only_the_sites_own_subjects_is_enough() {
    let token = |issuer: &KeyPair, subject: &KeyPair, mut nats: Value| {
        let part = |value: Value| URL_SAFE_NO_PAD.encode(value.to_string());
        nats["version"] = json!(2);
        let claims = json!({"iss": issuer.public_key(), "sub": subject.public_key(), "nats": nats});
        let head = json!({"typ": "JWT", "alg": "ed25519-nkey"});
        let signed = format!("{}.{}", part(head), part(claims));
        format!("{signed}.{}", URL_SAFE_NO_PAD.encode(issuer.sign(signed.as_bytes()).unwrap()))
    };
    let (operator, account, user) =
        (KeyPair::new_operator(), KeyPair::new_account(), KeyPair::new_user());
    let limits = json!({"conn": -1, "subs": -1, "data": -1, "payload": -1, "wildcards": true});
    let settings = format!(
        "operator: {}\nresolver: MEMORY\nresolver_preload: {{ {}: {} }}",
        token(&operator, &operator, json!({"type": "operator"})),
        account.public_key(),
        token(&operator, &account, json!({"type": "account", "limits": limits})),
    );
    let own = json!({"allow": ["catchme.main.>"]});
    let rights =
        json!({"type": "user", "pub": own, "sub": own, "subs": -1, "data": -1, "payload": -1});
    let block = |name, text| format!("-----BEGIN {name}-----\n{text}\n------END {name}------\n");
    let credentials = block("NATS USER JWT", token(&account, &user, rights))
        + &block("USER NKEY SEED", user.seed().unwrap());

    let folder = TempDir::new().unwrap();
    let broker = Broker::with(&["--config", &write(folder.path(), "conf", &settings)]).await;
    let file = write(folder.path(), "creds", &credentials);
    play_through(&broker.url(), &["--nats-creds", &file]).await;
    all_refuse(&broker.url(), &[], "refused the credentials").await;
    all_refuse(&broker.url(), &["--nats-creds", "/nowhere"], "Cannot use /nowhere").await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn the_broker_and_each_process_prove_themselves_by_certificates() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    make_certificates(folder.path()).await;
    let [authority, other, certificate, key] =
        ["ca.pem", "other.pem", "own.pem", "own.key"].map(path);
    let flags =
        ["--tlsverify", "--tlscacert", &authority, "--tlscert", &certificate, "--tlskey", &key];
    let broker = Broker::with(&flags).await;
    let url = broker.url().replace("nats:", "tls:");
    let trusting = |file| ["--nats-ca", file, "--nats-cert", &certificate, "--nats-key", &key];
    play_through(&url, &trusting(&authority)).await;
    all_refuse(&url, &trusting(&other), "certificate").await;

    let everywhere = Broker::with(&[&flags[..], &["--addr", "0.0.0.0"]].concat()).await;
    play_through(&everywhere.url(), &trusting(&authority)).await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn two_sites_share_a_broker_but_a_site_has_one_core() {
    let (broker, school) = (Broker::start().await, ["--nats-site=school"]);
    let url = broker.url();
    let (first, second) = (play_through(&url, &[]).await, play_through(&url, &school).await);
    let gateway = gateway(&url, &school).await;
    second.guest().await.at(&gateway).connect().await.next("your_games").await;
    assert_eq!(first.guest().await.at(&gateway).try_connect(&[]).await.err(), Some(401));

    let db = format!("--db={}/another", first.folder.path().display());
    let said = Machine::try_start(&["--listen=127.0.0.1:0", &db, "--nats", &url]).await.err();
    assert!(said.unwrap().contains("Another core is serving the site \"main\""));
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_broker_beyond_loopback_that_lets_anybody_in_is_refused() {
    let folder = TempDir::new().unwrap();
    let lenient = "authorization { users: [{user: club, password: sesame}] }\nno_auth_user: club";
    for settings in ["", lenient] {
        let broker = Broker::with(&["--config", &write(folder.path(), "conf", settings)]).await;
        let url = BEYOND_LOOPBACK.replace("PORT", &broker.port.to_string());
        all_refuse(&url, &[], "lets anybody in").await;
        all_refuse(&url.replace("club:sesame@", ""), &[], "lets anybody in").await;
    }
    // It is reached over loopback, but listens everywhere, as it does unless it is told otherwise.
    let everywhere = Broker::with(&["--addr", "0.0.0.0"]).await;
    all_refuse(&everywhere.url(), &[], "lets anybody in").await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_broker_that_comes_up_unguarded_is_not_used_until_it_is_mended() {
    let folder = TempDir::new().unwrap();
    let mut site = Site::start(folder, PASSWORD_SETTINGS, BEYOND_LOOPBACK, &[]).await;
    site.broker.kill().await;
    let url = BEYOND_LOOPBACK.replace("PORT", &site.broker.port.to_string());
    let mut early = Server::stopped();
    early.spawn(&["--nats", &url, "--nats-site=early"]).await;
    write(site.folder.path(), "conf", "");
    site.broker.revive().await;
    site.until_each_logs("lets anybody in").await;
    eventually(async || early.log().contains("lets anybody in")).await;
    assert!(!early.log().contains("connected to the broker"));
    let stranger = Tap::new(&site.broker).await;
    assert!(!stranger.is_heard("core.present").await && !stranger.is_heard("workers.hello").await);
    Game::start(&site.core, json!({})).await.play(&SURRENDER).await;

    site.restart_broker(PASSWORD_SETTINGS).await;
    site.until_whole().await;
    eventually(async || early.log().contains("connected to the broker")).await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_password_that_has_become_wrong_is_logged_on_reconnecting() {
    let url = "nats://club:sesame@localhost:PORT";
    let mut site = Site::start(TempDir::new().unwrap(), PASSWORD_SETTINGS, url, &[]).await;
    site.restart_broker(&PASSWORD_SETTINGS.replace("sesame", "barley")).await;
    site.until_each_logs("refused the credentials").await;
    site.restart_broker(PASSWORD_SETTINGS).await;
    site.until_whole().await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_certificate_that_has_expired_is_logged_on_reconnecting() {
    let folder = TempDir::new().unwrap();
    make_certificates(folder.path()).await;
    let at = folder.path().display().to_string();
    let settings =
        |name| format!("tls {{ cert_file: '{at}/{name}.pem', key_file: '{at}/own.key' }}");
    let trusting = ["--nats-ca", &format!("{at}/ca.pem")];
    let mut site = Site::start(folder, &settings("own"), "tls://127.0.0.1:PORT", &trusting).await;
    site.restart_broker(&settings("expired")).await;
    site.until_each_logs("expired").await;
    all_refuse(&site.broker.url(), &trusting, "expired").await;
    site.restart_broker(&settings("own")).await;
    site.until_whole().await;
}
