//! A front that makes a real server act as the first release did.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{accept_async, connect_async};

use super::{Person, Server};

const LATER_ROUTES: [&str; 9] = [
    "/inbox",
    "/settings",
    "/following",
    "/players?",
    "/bots",
    "/contact",
    "/score/",
    "/tournaments",
    "/codes",
];

type Fallible = Result<(), Box<dyn std::error::Error + Send + Sync>>;

pub struct OldServer {
    url: String,
    _front: Runtime,
    _server: Server,
}

impl OldServer {
    pub fn start() -> OldServer {
        let (server, front) = (Server::start(), Runtime::new().unwrap());
        let listener = front.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, behind) = (format!("http://{}", listener.local_addr().unwrap()), server.address);
        front.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(serve(client, behind));
            }
        });
        OldServer { url, _front: front, _server: server }
    }

    pub fn guest(&self, name: &str) -> Person {
        let mut person = Person::offline();
        person.server.clone_from(&self.url);
        person.runs(&["whoami", "--name", name]);
        person
    }
}

/// The client makes one request on each connection, and writes its head at once.
async fn serve(mut client: TcpStream, behind: std::net::SocketAddr) -> Fallible {
    let mut head = [0; 4096];
    let length = client.peek(&mut head).await?;
    let head = String::from_utf8_lossy(&head[..length]).into_owned();
    let line = head.lines().next().unwrap_or_default();
    if line.contains("/api/v1/ws") {
        let token = head.lines().find_map(|line| line.split_once("Bearer ")).ok_or("no token")?.1;
        return relay(client, behind, token).await;
    }
    if LATER_ROUTES.iter().any(|route| line.contains(route)) {
        let body = json!({"code": "not_found", "message": ""}).to_string();
        let answer = format!("HTTP/1.1 404 \r\nContent-Length: {}\r\n\r\n{body}", body.len());
        client.write_all(answer.as_bytes()).await?;
        client.read_to_end(&mut Vec::new()).await?;
    } else {
        tokio::io::copy_bidirectional(&mut client, &mut TcpStream::connect(behind).await?).await?;
    }
    Ok(())
}

/// Drops `follow=asked`, and the later messages both ways.
async fn relay(client: TcpStream, behind: std::net::SocketAddr, token: &str) -> Fallible {
    let mut request = format!("ws://{behind}/api/v1/ws").into_client_request()?;
    request.headers_mut().insert("authorization", format!("Bearer {token}").parse()?);
    let (mut server, mut client) = (connect_async(request).await?.0, accept_async(client).await?);
    let read = |frame: &Message| -> Value {
        serde_json::from_str(frame.to_text().unwrap_or_default()).unwrap_or_default()
    };
    loop {
        tokio::select! {
            frame = client.next() => {
                let frame = frame.ok_or("closed")??;
                let sent = read(&frame);
                if sent["type"] == "watch_inbox" || sent["type"] == "attention" {
                    let error = json!({"type": "error", "code": "bad_message", "message": "", "ref": sent["ref"]});
                    client.send(Message::text(error.to_string())).await?;
                } else {
                    server.send(frame).await?;
                }
            }
            frame = server.next() => {
                let frame = frame.ok_or("closed")??;
                if read(&frame)["type"] != "deadline" {
                    client.send(frame).await?;
                }
            }
        }
    }
}
