//! The two ways of holding sockets, and what each process spends on them.

use std::time::Instant;

use crate::network::Network;
use crate::process::Process;
use crate::server::Server;
use crate::site::{self, Site};

pub enum Way {
    /// The default server, with no broker, on the core's host.
    Direct(Box<Server>),
    Gateways(Box<Site>),
}

/// A reading of each process's CPU time, and of the core's traffic.
pub struct Meter {
    at: Instant,
    cpu_seconds: Vec<f64>,
    core_bytes: f64,
}

impl Way {
    pub async fn direct(network: &Network) -> Way {
        Way::Direct(Box::new(site::core(network, &[]).await))
    }

    pub async fn gateways(network: &Network) -> Way {
        Way::Gateways(Box::new(Site::start(network).await))
    }

    pub fn name(&self) -> &'static str {
        match self {
            Way::Direct(_) => "on the core",
            Way::Gateways(_) => "on two gateways",
        }
    }

    pub fn core(&self) -> &Server {
        match self {
            Way::Direct(core) => core,
            Way::Gateways(site) => &site.core,
        }
    }

    /// Where the socket of that number connects.
    pub fn address(&self, number: usize) -> &str {
        match self {
            Way::Direct(core) => &core.address,
            Way::Gateways(site) => &site.gateways[number % 2].address,
        }
    }

    /// The core comes first.
    fn processes(&self) -> Vec<(&'static str, &Process)> {
        let mut all = vec![("core", &self.core().process)];
        if let Way::Gateways(site) = self {
            all.extend(site.gateways.iter().map(|gateway| ("gateway", &gateway.process)));
            all.push(("broker", &site.broker.process));
        }
        all
    }

    pub fn resident_mib(&self) -> Vec<f64> {
        self.processes().iter().map(|(_, process)| process.resident_mib()).collect()
    }

    /// Prints how each process has grown since `before`, for each of the `sockets` that it serves.
    pub fn print_memory(&self, before: &[f64], sockets: usize) {
        let each = self.processes().into_iter().zip(before).map(|((name, process), before)| {
            let own = if name == "gateway" { sockets / 2 } else { sockets };
            format!("{name} {:.2} KiB", (process.resident_mib() - before) * 1024.0 / own as f64)
        });
        println!("    memory per socket: {}", each.collect::<Vec<_>>().join(", "));
    }

    pub fn meter(&self) -> Meter {
        let cpu_seconds = self.processes().iter().map(|(_, it)| it.cpu_seconds()).collect();
        Meter { at: Instant::now(), cpu_seconds, core_bytes: traffic(&self.core().process) }
    }

    /// Prints all that was used between two readings, for each of `moves`. Gives the core's CPU in µs.
    pub fn print_costs(&self, [from, to]: &[Meter; 2], moves: usize) -> f64 {
        let (seconds, moves) = ((to.at - from.at).as_secs_f64(), moves as f64);
        let used = |index: usize| to.cpu_seconds[index] - from.cpu_seconds[index];
        let each = self.processes().into_iter().enumerate().map(|(index, (name, _))| {
            format!(
                "{name} {:.0} µs ({:.3} cores)",
                used(index) * 1e6 / moves,
                used(index) / seconds
            )
        });
        println!("    CPU per move: {}", each.collect::<Vec<_>>().join(", "));
        let kib = (to.core_bytes - from.core_bytes) / 1024.0 / moves;
        println!("    the core's traffic per move: {kib:.1} KiB");
        used(0) * 1e6 / moves
    }
}

/// The bytes that the process's host has received and sent.
fn traffic(process: &Process) -> f64 {
    let links = process.proc_file("net/dev");
    let counts = links.lines().filter_map(|line| Some(line.split_once(':')?.1));
    let bytes = counts.flat_map(|counts| counts.split_whitespace().step_by(8));
    bytes.map(|bytes| bytes.parse::<f64>().unwrap()).sum()
}
