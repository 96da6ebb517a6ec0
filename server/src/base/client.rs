//! Who a piece of work is counted against.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use catchme_protocol::PlayerId;
use serde::{Deserialize, Serialize};

/// An address and a player. Rate limits and turns at the engine go by both. The address counts
/// because anybody can make more guests, and the player because a whole class shares one address.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Client {
    pub network: Network,
    /// `None` for somebody without a token.
    pub player: Option<PlayerId>,
}

impl Client {
    /// The server's own work, which no request is waiting for.
    pub const SERVER: Client =
        Client { network: Network(IpAddr::V4(Ipv4Addr::UNSPECIFIED)), player: None };
}

/// An IPv4 address or an IPv6 /64, which is what one subscriber gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Network(IpAddr);

impl Network {
    /// Whether this is the server's own loopback address. IPv6's `::1` has become `::` here,
    /// because only the first 64 bits of an address are kept.
    pub fn is_own_machine(self) -> bool {
        self.0.is_loopback() || self.0 == Ipv6Addr::UNSPECIFIED
    }
}

impl From<IpAddr> for Network {
    fn from(address: IpAddr) -> Self {
        Network(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}
