//! A site on several machines. These need `nats-server`, so they run only with `--ignored`.

mod access;
mod gateways;
mod rivals;
mod tap;
mod workers;

use catchme_server::Nats;

use self::tap::Tap;
use crate::support::*;

/// A core that takes nobody for dead because this machine is slow.
async fn core(broker: &Broker) -> Server {
    core_with(broker, |nats| nats.timeout = PATIENCE).await
}

async fn core_with(broker: &Broker, change: impl FnOnce(&mut Nats)) -> Server {
    let mut nats = Nats::new(broker.url().parse().unwrap());
    change(&mut nats);
    Server::with(|config| config.nats = Some(nats)).await
}

/// A gateway, once it has found its core.
async fn gateway(url: &str, flags: &[&str]) -> Machine {
    let gateway = Machine::gateway(url, flags).await;
    eventually(async || gateway.metric("core_linked").await == 1).await;
    gateway
}

async fn reaches(server: &Server, metric: &str, value: u64) {
    eventually(async || server.metric(metric).await == value).await;
}

/// A version that this one cannot work with.
fn future() -> Value {
    json!({"wire": 9999, "release": "99.0.0"})
}
