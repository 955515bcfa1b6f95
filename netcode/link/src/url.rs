//! Where a rendezvous or a relay is.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, destination};

const MAX_LENGTH: usize = 200;

/// A `ws://` or `wss://` URL that is short and plain enough for an invite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Url {
    pub(crate) secure: bool,
    pub(crate) after_scheme: String,
}

impl Url {
    pub(crate) fn new(secure: bool, after_scheme: &str) -> Option<Self> {
        let url = Self {
            secure,
            after_scheme: after_scheme.trim_end_matches('/').to_owned(),
        };
        let path = url.after_scheme.split_once('/').unwrap_or_default().1;
        let plain = |c: char| c.is_ascii_alphanumeric() || "/-._~%".contains(c);
        let valid =
            url.after_scheme.len() <= MAX_LENGTH && url.host().is_some() && path.chars().all(plain);
        valid.then_some(url)
    }

    /// `HOST:PORT`.
    fn host(&self) -> Option<String> {
        let host = self.after_scheme.split('/').next()?;
        destination::address(host, if self.secure { 443 } else { 80 })
    }

    /// Whether the URL itself shows that its server is on this machine or LAN.
    pub(crate) fn is_private(&self) -> bool {
        let host = self.host().unwrap_or_default();
        match host.parse().map(|address: SocketAddr| address.ip()) {
            Ok(IpAddr::V4(ip)) => ip.is_private() || ip.is_loopback() || ip.is_link_local(),
            Ok(IpAddr::V6(ip)) => ip.is_unique_local() || ip.is_loopback(),
            Err(_) => !host.contains('.') || host.contains(".local:") || host.contains(".lan:"),
        }
    }
}

impl FromStr for Url {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (scheme, rest) = text.trim().split_once("://").ok_or(Error::BadUrl)?;
        let url = match &*scheme.to_ascii_lowercase() {
            "ws" => Self::new(false, rest),
            "wss" => Self::new(true, rest),
            _ => None,
        };
        url.ok_or(Error::BadUrl)
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = if self.secure { "wss" } else { "ws" };
        write!(f, "{scheme}://{}", self.after_scheme)
    }
}

crate::text::stored_as_text!(Url);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_server_that_is_plainly_near_is_private() {
        let is_private = |host| Url::new(false, host).unwrap().is_private();
        let near = ["localhost:1", "10.0.0.2", "[::1]:2", "nas.local/a.b"];
        assert_eq!(near.map(is_private), [true; 4]);
        let far = ["203.0.113.1:9", "[2001:db8::1]", "a.local.example.org"];
        assert_eq!(far.map(is_private), [false; 3]);
    }
}
