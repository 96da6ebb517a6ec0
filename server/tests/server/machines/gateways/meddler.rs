//! A line to the broker that loses or delays messages, while the connection itself stays well.

use std::sync::Arc;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use crate::support::*;

#[derive(Default)]
struct Orders {
    /// The next message with these words is lost, whichever way it goes.
    lose: Option<&'static str>,
    is_holding: bool,
    /// A message with these words never arrives, and nor does any that follows it the same way.
    stall: Option<&'static str>,
}

pub struct Meddler {
    pub url: String,
    orders: Arc<watch::Sender<Orders>>,
    _task: AbortOnDropHandle<()>,
}

impl Meddler {
    pub async fn before(broker: &Broker) -> Meddler {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (url, port) = (format!("nats://{}", listener.local_addr().unwrap()), broker.port);
        let orders = Arc::<watch::Sender<Orders>>::default();
        let shared = orders.clone();
        let task = tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                let Ok(far) = TcpStream::connect(("127.0.0.1", port)).await else { continue };
                [&near, &far].iter().for_each(|it| it.set_nodelay(true).unwrap());
                let (near, far) = (near.into_split(), far.into_split());
                tokio::spawn(pass(near.0, far.1, shared.clone()));
                tokio::spawn(pass(far.0, near.1, shared.clone()));
            }
        });
        Meddler { url, orders, _task: AbortOnDropHandle::new(task) }
    }

    pub fn lose(&self, words: &'static str) {
        self.orders.send_modify(|orders| orders.lose = Some(words));
    }

    pub fn stall_at(&self, words: &'static str) {
        self.orders.send_modify(|orders| orders.stall = Some(words));
    }

    /// Keeps every message until this is called with `false`, and then delivers them all.
    pub fn hold(&self, is_holding: bool) {
        self.orders.send_modify(|orders| orders.is_holding = is_holding);
    }
}

/// In NATS a message is a line that announces it, and then its body, which here is one line too.
async fn pass(
    from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    orders: Arc<watch::Sender<Orders>>,
) -> Option<()> {
    let (mut lines, mut changes) = (BufReader::new(from).lines(), orders.subscribe());
    let mut waiting = String::new();
    loop {
        tokio::select! {
            _ = changes.changed() => {}
            line = lines.next_line() => match line.ok()?? {
                head if head.starts_with("PUB ") || head.starts_with("MSG ") => {
                    let body = lines.next_line().await.ok()??;
                    let is_it = |orders: &mut Orders| orders.lose.take_if(|it| body.contains(*it)).is_some();
                    if !orders.send_if_modified(is_it) {
                        waiting += &format!("{head}\r\n{body}\r\n");
                    }
                }
                other => to.write_all(format!("{other}\r\n").as_bytes()).await.ok()?,
            },
        }
        let Orders { is_holding, stall, .. } = *orders.borrow();
        if !is_holding && stall.is_none_or(|words| !waiting.contains(words)) {
            to.write_all(std::mem::take(&mut waiting).as_bytes()).await.ok()?;
        }
    }
}
