//! What somebody who starts the server in a terminal is told: where others can open it.

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::Config;
use crate::http::Site;

/// A QR code must be dark on light whatever the terminal's theme. Themes leave these two colours
/// alone.
const BLACK_ON_WHITE: &str = "\x1b[38;5;16;48;5;231m";
const PLAIN: &str = "\x1b[0m";

/// Prints nothing unless standard error is a terminal.
pub fn print(config: &Config, listening: SocketAddr) {
    if io::stderr().is_terminal() {
        let has_colours = std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let text =
            greeting(config, listening, &Site::network_origins(listening.port()), has_colours);
        let _ = io::stderr().write_all(format!("\n{text}\n").as_bytes());
    }
}

fn greeting(
    config: &Config,
    listening: SocketAddr,
    network: &[String],
    has_colours: bool,
) -> String {
    let address = listening.ip().to_canonical();
    let port = listening.port();
    let links = match &config.public_url {
        Some(url) => vec![url.as_str().trim_end_matches('/').to_owned()],
        None if address.is_loopback() => {
            return format!(
                "Only this machine can open http://{listening}\n\
                To let others in, start the server with --listen 0.0.0.0:{port}\n"
            );
        }
        None if address.is_unspecified() => network.to_vec(),
        None => vec![format!("http://{listening}")],
    };
    let Some((first, others)) = links.split_first() else {
        return format!(
            "This machine is on no network, so only it can open http://localhost:{port}\n"
        );
    };
    let who = if config.members_only { "Those with an invitation" } else { "Others" };
    let mut text = format!("{who} can open {first}\n");
    if !others.is_empty() {
        text += &format!("From this machine's other networks: {}\n", others.join(" "));
    }
    if has_colours && let Ok(code) = QrCode::new(first) {
        text.push('\n');
        for line in code.render::<Dense1x2>().build().lines() {
            text += &format!("  {BLACK_ON_WHITE}{line}{PLAIN}\n");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_is_one_that_others_can_open() {
        let network = ["http://192.168.0.7:80".to_owned(), "http://172.17.0.1:80".to_owned()];
        let mut config = Config::new("");
        let said = |config: &Config, listen: &str, network: &[String]| {
            greeting(config, listen.parse().unwrap(), network, false)
        };
        assert!(said(&config, "127.0.0.1:81", &network).ends_with("--listen 0.0.0.0:81\n"));
        assert_eq!(said(&config, "10.0.0.5:80", &network), "Others can open http://10.0.0.5:80\n");
        let everywhere = said(&config, "0.0.0.0:80", &network);
        assert!(everywhere.starts_with("Others can open http://192.168.0.7:80\n"));
        assert!(everywhere.ends_with("networks: http://172.17.0.1:80\n"));
        assert!(said(&config, "[::]:80", &[]).contains("no network"));
        config.public_url = "https://a.test/sub/".parse().ok();
        assert_eq!(said(&config, "127.0.0.1:80", &[]), "Others can open https://a.test/sub\n");
    }

    #[test]
    fn every_line_of_the_code_sets_its_own_colours() {
        let text = greeting(&Config::new(""), "10.0.0.5:80".parse().unwrap(), &[], true);
        let code: Vec<_> = text.lines().skip(2).map(str::trim_start).collect();
        assert!(code.len() > 12 && text.contains('█'));
        assert!(code.iter().all(|line| line.starts_with(BLACK_ON_WHITE) && line.ends_with(PLAIN)));
    }
}
