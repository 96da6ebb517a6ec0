//! The addresses at which other machines can open a server that listens on all of its own.

use std::net::{IpAddr, Ipv4Addr};

use url::{Host, Url};

use super::site::Site;

impl Site {
    /// This site as another machine must name it. `None` if none can reach it, as far as is known.
    pub fn for_others(&self) -> Option<Site> {
        let is_local = |address: IpAddr| address.is_loopback() || address.is_unspecified();
        let names_own_machine = match Url::parse(&self.origin).ok()?.host()? {
            Host::Domain(name) => name == "localhost" || name.ends_with(".localhost"),
            Host::Ipv4(address) => is_local(address.into()),
            Host::Ipv6(address) => is_local(address.into()),
        };
        if !names_own_machine {
            return Some(self.clone());
        }
        // With a public URL, the server refuses every other origin, so no other is of use. And this
        // machine's addresses are told only to a browser on this machine.
        let is_free = self.config().public_url.is_none() && self.network.is_own_machine();
        let listening = self
            .context
            .listening
            .get()
            .filter(|address| is_free && address.ip().is_unspecified())?;
        let mut site = self.clone();
        site.origin = Site::network_origins(listening.port()).into_iter().next()?;
        Some(site)
    }

    /// The link to `path` that other machines can open, or else the one that this request's sender can.
    pub fn link_for_others(&self, path: &str) -> String {
        self.for_others().as_ref().unwrap_or(self).link(path)
    }

    /// This machine's origin on each network that it is on, the likeliest first.
    pub fn network_origins(port: u16) -> Vec<String> {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let addresses = interfaces
            .iter()
            .filter(|interface| interface.is_oper_up())
            .map(|interface| interface.ip());
        by_likelihood(addresses).iter().map(|address| format!("http://{address}:{port}")).collect()
    }
}

/// Sorts IPv4 addresses by how likely people in the room can reach them. Homes and schools mostly
/// use 192.168, and then 10. Containers and tunnels mostly use the rest.
fn by_likelihood(addresses: impl Iterator<Item = IpAddr>) -> Vec<Ipv4Addr> {
    let usable = addresses.filter_map(|address| match address {
        IpAddr::V4(address) if !address.is_loopback() => Some(address),
        _ => None,
    });
    let mut usable: Vec<_> = usable.collect();
    usable.sort_by_key(|address| match address.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        [169, 254, ..] => 4,
        _ if address.is_private() => 3,
        _ => 2,
    });
    usable
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rooms_network_is_chosen_over_a_containers() {
        let choice = |addresses: &[&str]| {
            super::by_likelihood(addresses.iter().map(|address| address.parse().unwrap()))
                .first()
                .map(|address| address.to_string())
        };
        let all = ["127.0.0.1", "fe80::1", "169.254.3.4", "172.17.0.1", "10.1.2.3", "192.168.0.7"];
        assert_eq!(choice(&all[..2]), None);
        for known in 3..=all.len() {
            assert_eq!(choice(&all[..known]).as_deref(), Some(all[known - 1]));
        }
    }
}
