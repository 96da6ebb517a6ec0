//! Who a piece of work is counted against.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use catchme_protocol::PlayerId;
use serde::{Deserialize, Serialize};

/// Rate limits and shares of the engine go by both parts. Guests are free to make, so the address
/// comes first; a classroom shares one address, so the player counts too.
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
    /// Whether it is the server's own loopback. That of IPv6 has lost its last bit.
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
