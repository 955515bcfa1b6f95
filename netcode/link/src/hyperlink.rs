//! The links that take a browser to a table.

use crate::{Destination, Invite};

impl Invite {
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
            Self::Invite(invite) => {
                invite.link_at(&format!("http://{}/", invite.addresses().next()?))
            }
            Self::Address(address) => format!("http://{address}/"),
        })
    }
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
}
