//! A site on several machines: its core, broker, gateways and workers, each on its own host.

use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::time::{sleep, timeout};

use crate::network::{BROKER, CORE, GATEWAYS, Host, Network};
use crate::process::{CATCHME, Process};
use crate::server::Server;

/// Only something that has hung takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// The server refuses a broker beyond loopback that asks for no credentials, so this one has a
/// token. Nobody outside the namespaces can reach it.
const TOKEN: &str = "benchmark";

pub struct Site {
    pub core: Server,
    pub gateways: [Server; 2],
    pub broker: Broker,
}

impl Site {
    /// Returns once both gateways have found the core.
    pub async fn start(network: &Network) -> Site {
        let broker = Broker::new(network).await;
        let url = broker.url();
        let core = core(network, &["--nats", &url]).await;
        let gateway = async |host: Host| {
            let process = network.process(host, &[CATCHME, "gateway", "--nats", &url]);
            let gateway = Server::of(process, &host.front_ip(), None).await;
            until("a gateway's link", async || gateway.is_healthy().await).await;
            gateway
        };
        let gateways = [gateway(GATEWAYS[0]).await, gateway(GATEWAYS[1]).await];
        Site { core, gateways, broker }
    }

    /// Starts a worker on `host`, once the core counts no other. Returns when the core has counted
    /// the new one.
    pub async fn worker(&self, network: &Network, host: Host) -> Process {
        self.until_metric("workers", |workers| workers == 0).await;
        let mut worker = network.process(host, &[CATCHME, "worker", "--nats", &self.broker.url()]);
        assert_eq!(worker.start(&[]).await, "working");
        self.until_metric("workers", |workers| workers == 1).await;
        worker
    }

    pub async fn metric(&self, name: &str) -> u64 {
        let (all, start) = (self.core.get("/metrics").await, format!("catchme_{name} "));
        all.lines().find_map(|line| line.strip_prefix(&start)).expect(name).parse().unwrap()
    }

    pub async fn until_metric(&self, name: &str, is_so: impl Fn(u64) -> bool) {
        until(name, async || is_so(self.metric(name).await)).await;
    }
}

async fn until(what: &str, is_so: impl AsyncFn() -> bool) {
    let asking = async {
        while !is_so().await {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(PATIENCE, asking).await.expect(what);
}

/// Starts a core. It keeps no fresh houses, since making them would be counted as the cost of
/// something else.
pub async fn core(network: &Network, flags: &[&str]) -> Server {
    let words = [&[CATCHME, "--no-rate-limits", "--house-stock", "0"], flags].concat();
    Server::with_database(network.process(CORE, &words), &CORE.front_ip()).await
}

pub struct Broker {
    pub process: Process,
    port: String,
}

impl Broker {
    async fn new(network: &Network) -> Broker {
        let words = ["nats-server", "--addr", &BROKER.back_ip(), "--auth", TOKEN];
        let process = network.process(BROKER, &words);
        // This is how NATS spells any free port.
        let mut broker = Broker { process, port: "-1".to_owned() };
        broker.start().await;
        broker
    }

    fn url(&self) -> String {
        format!("nats://{TOKEN}@{}:{}", BROKER.back_ip(), self.port)
    }

    /// Starts the broker, on the same port as before if this is a restart. Returns once it is
    /// listening.
    pub async fn start(&mut self) {
        let child = self.process.spawn(&["--port", &self.port], Stdio::piped());
        let mut logs = BufReader::new(child.stderr.take().unwrap()).lines();
        self.port = loop {
            let line = logs.next_line().await.unwrap().expect("nats-server");
            if line.contains("Listening for client connections") {
                break line.rsplit(':').next().unwrap().to_owned();
            }
        };
        tokio::spawn(async move {
            while let Ok(Some(line)) = logs.next_line().await {
                // Authentication errors are expected: each process checks that the broker turns a
                // stranger away.
                let is_error = line.contains("[ERR]") && !line.contains("authentication error");
                if line.contains("Slow Consumer") || is_error {
                    eprintln!("{line}");
                }
            }
        });
    }
}
