//! Several hosts on one machine: a network namespace each, joined by two bridges.
//!
//! Clients reach the core and the gateways over the front bridge, and the broker is on the back one.
//! All of it is inside namespaces that [`isolate`] makes. So its names and addresses can clash with
//! nobody's, and the kernel removes every link and process however the run ends.

use std::env;
use std::process::Command;

use crate::process::Process;

/// Set for the run inside the namespaces.
const INSIDE: &str = "CATCHME_ISOLATED";
const FRONT: Bridge = Bridge { name: "front", subnet: "10.1.0" };
const BACK: Bridge = Bridge { name: "back", subnet: "10.2.0" };

pub const BROKER: Host = Host { name: "broker", number: 2 };
pub const CORE: Host = Host { name: "core", number: 3 };
pub const GATEWAYS: [Host; 2] =
    [Host { name: "gateway1", number: 4 }, Host { name: "gateway2", number: 5 }];
pub const WORKERS: [Host; 2] =
    [Host { name: "worker1", number: 6 }, Host { name: "worker2", number: 7 }];

struct Bridge {
    name: &'static str,
    subnet: &'static str,
}

#[derive(Clone, Copy)]
pub struct Host {
    name: &'static str,
    number: u8,
}

/// Runs this program again with `arguments`, in new namespaces, and gives `None` once that run has
/// succeeded. In that run it gives the network instead.
pub fn isolate(arguments: &[&str]) -> Option<Network> {
    if env::var_os(INSIDE).is_some() {
        return Some(Network::build());
    }
    let mut unshare = Command::new("unshare");
    if !rustix::process::geteuid().is_root() {
        unshare.arg("--map-root-user");
    }
    unshare.args(["--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]);
    // `ip` keeps its names in /run. The shell stays, since a namespace's first process ignores Ctrl-C.
    unshare.args(["sh", "-c", r#"mount -t tmpfs tmpfs /run && "$@"; exit"#, "sh"]);
    unshare.arg(env::current_exe().unwrap()).args(arguments).env(INSIDE, "1");
    unshare.env("PATH", env::var("PATH").unwrap_or_default() + ":/usr/sbin:/sbin");
    assert!(unshare.status().expect("unshare").success(), "the run in namespaces failed");
    None
}

/// Proof that the program is running inside the namespaces. Only [`isolate`] makes one.
pub struct Network(());

impl Network {
    fn build() -> Network {
        for Bridge { name, .. } in [FRONT, BACK] {
            ip(&format!("link add name {name} up type bridge"));
        }
        ip(&format!("address add {}.1/24 dev {}", FRONT.subnet, FRONT.name));
        for host in [BROKER, CORE].iter().chain(&GATEWAYS).chain(&WORKERS) {
            ip(&format!("netns add {}", host.name));
            host.plug_into(&BACK);
        }
        GATEWAYS.iter().chain([&CORE]).for_each(|host| host.plug_into(&FRONT));
        Network(())
    }

    /// A process that will run on `host`.
    pub fn process(&self, host: Host, words: &[&str]) -> Process {
        Process::new(&[&["ip", "netns", "exec", host.name], words].concat())
    }

    /// Drops all packets between `host` and the broker. The link stays up, so neither end gets an
    /// error and each must notice the silence.
    pub fn cut(&self, host: Host) {
        ip(&format!("link set dev {} nomaster", host.cable(&BACK)));
    }

    pub fn mend(&self, host: Host) {
        ip(&format!("link set dev {} master {}", host.cable(&BACK), BACK.name));
    }
}

impl Host {
    pub fn front_ip(self) -> String {
        self.ip_on(&FRONT)
    }

    pub fn back_ip(self) -> String {
        self.ip_on(&BACK)
    }

    fn ip_on(self, bridge: &Bridge) -> String {
        format!("{}.{}", bridge.subnet, self.number)
    }

    /// The bridge's end of this host's link to it.
    fn cable(self, bridge: &Bridge) -> String {
        format!("{}-{}", self.name, bridge.name)
    }

    fn plug_into(self, bridge: &Bridge) {
        let (host, cable, link) = (self.name, self.cable(bridge), bridge.name);
        ip(&format!("link add name {cable} type veth peer name {link} netns {host}"));
        ip(&format!("link set dev {cable} master {link} up"));
        ip(&format!("-netns {host} address add {}/24 dev {link}", self.ip_on(bridge)));
        ip(&format!("-netns {host} link set dev {link} up"));
    }
}

fn ip(words: &str) {
    let status = Command::new("ip").args(words.split(' ')).status().expect("iproute2");
    assert!(status.success(), "ip {words} failed");
}
