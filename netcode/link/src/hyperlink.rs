//! The links that take a browser to a table.

use std::fmt::Display;
use std::net::SocketAddr;

use crate::{Destination, Invite, Site};

impl Invite {
    /// Where a browser gets the web build for this table: at the `published` site, or the release's,
    /// if the table is online, or else at this peer's own `address` if it has a web build to serve.
    pub fn site(&self, published: Option<&Site>, address: SocketAddr) -> Option<String> {
        match published
            .or(Site::of_release())
            .filter(|_| self.is_online())
        {
            Some(site) => Some(site.to_string()),
            None => serves_web_build().then(|| page_at(address)),
        }
    }

    /// The link to this table through the web build at `site`. A browser keeps what follows the `#`
    /// to itself, so the site does not learn the invite.
    pub fn link_at(&self, site: &str) -> String {
        format!("{site}#{self}")
    }
}

impl Destination {
    /// The link to this table through the page that its host serves, if the host has an address.
    pub fn hosts_page(&self) -> Option<String> {
        Some(match self {
            Self::Invite(invite) => invite.link_at(&page_at(invite.addresses().next()?)),
            Self::Address(address) => page_at(address),
        })
    }
}

fn page_at(address: impl Display) -> String {
    format!("http://{address}/")
}

#[cfg(not(target_arch = "wasm32"))]
fn serves_web_build() -> bool {
    crate::native::has_web_build()
}

#[cfg(target_arch = "wasm32")]
fn serves_web_build() -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hosts_page_is_at_its_address_and_leads_to_the_same_table() {
        let invite = Invite::new([7; 16], "[fd00::2]:4000".parse().unwrap());
        let by_address = Destination::Address("[fd00::2]:4000".into());
        for table in [Destination::Invite(invite), by_address] {
            let link = table.hosts_page().unwrap();
            assert!(link.starts_with("http://[fd00::2]:4000/"), "{link}");
            assert_eq!(link.parse(), Ok(table));
        }
    }

    #[test]
    fn only_an_online_table_is_linked_through_the_published_site() {
        let address = "10.0.0.2:4000".parse().unwrap();
        let published = "example.org".parse().unwrap();
        let site = |invite: &Invite| invite.site(Some(&published), address);
        let near = Invite::new([7; 16], address);
        assert_eq!(site(&near), near.site(None, address));
        let far = near.online(&[]).unwrap();
        assert_eq!(site(&far).unwrap(), "https://example.org/");
    }
}
