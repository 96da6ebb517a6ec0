//! Deletions and a ban while something holds a read of the database, as a backup does.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use reqwest::Client;
use sqlx::Connection;
use tokio::process::Command;
use tokio::time::sleep;

use super::{beside, database, server};
use crate::process::CATCHME;
use crate::socket::Socket;

const DELETIONS: usize = 20;
const LENGTH: Duration = Duration::from_secs(5);

pub async fn run() {
    let server = server().await;
    let leavers = join_all((0..DELETIONS).map(|_| server.guest())).await;
    let (rogue, address, db) = (server.guest().await, server.address.clone(), server.db());
    let mut reader = database(&server).await;
    sqlx::raw_sql("BEGIN; SELECT count(*) FROM players").execute(&mut reader).await.unwrap();
    println!("while a backup reads:");
    beside(&server, "no deletions", || sleep(LENGTH)).await;

    let load = async move || {
        let http = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let mut socket = Socket::open(&address, Some(&rogue.token)).await;
        for leaver in leavers {
            let request = http.delete(format!("http://{address}/api/v1/me"));
            request.bearer_auth(leaver.token).send().await.unwrap().error_for_status().unwrap();
        }
        let (mut ban, began) = (Command::new(CATCHME), Instant::now());
        let banned = ban.arg("--db").arg(db).args(["ban", &rogue.player.id]).output().await;
        assert!(banned.unwrap().status.success());
        while socket.text().await.is_ok() {}
        let took = began.elapsed();
        sleep(LENGTH).await;
        took
    };
    let ban = beside(&server, &format!("{DELETIONS} deletions"), load).await;
    println!("  an operator's ban after them closed its socket in {ban:.0?}");

    reader.close().await.unwrap();
    let (log, began) = (server.db().with_extension("db-wal"), Instant::now());
    let full = log.metadata().unwrap().len();
    while log.metadata().unwrap().len() >= full {
        assert!(began.elapsed() < LENGTH * 2, "the log was not emptied");
        sleep(Duration::from_millis(10)).await;
    }
    println!("  the log was emptied {:.0?} after the backup", began.elapsed());
}
