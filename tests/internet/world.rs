//! A small internet: one machine with the servers, and homes behind routers.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::lan::{Host, Lan, Quality, Service};
use crate::peer::{PARLOR, Peer};

pub(crate) const RELAY: &str = "ws://203.0.113.1:7447";
pub(crate) const RENDEZVOUS: &str = "ws://203.0.113.1:3536";
pub(crate) const TURN: &str = "203.0.113.1";
/// Two that answer, after one that does not and a name that cannot be looked up.
const STUN: &str = "203.0.113.99,stun.invalid,203.0.113.1,203.0.113.2";

#[derive(Clone, Copy)]
pub(crate) enum Nat {
    /// One outside port for each inside one, which takes packets only from where it has sent some.
    Ordinary,
    /// Another outside port for each destination.
    Symmetric,
    /// No router: the machine has a public address.
    None,
}

pub(crate) struct World {
    _servers: [Service; 2],
    /// For each home, the machine behind its router, if it has one.
    inside: Vec<Option<Host>>,
    backbone: Lan,
}

impl World {
    pub(crate) fn new(homes: &[Nat], quality: Quality) -> Self {
        let backbone = Lan::with(1 + homes.len(), quality);
        for (number, host) in (0..).zip(&backbone.hosts) {
            host.sh(&format!(
                "ip address flush dev eth0; ip address add 203.0.113.{}/24 dev eth0
                 ip route replace default dev eth0",
                1 + 10 * number
            ));
        }
        let servers = &backbone.hosts[0];
        servers.sh("ip address add 203.0.113.2/24 dev eth0");
        let coturn = "turnserver -n --no-cli --no-tls --no-dtls --no-tcp -L 203.0.113.1 -L 203.0.113.2 \
                      -E 203.0.113.1 -m 1 -a -r parlor -u ann:secret -b db -l stdout --pidfile pid";
        let relay = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/internet/relay.py");
        let relay = format!("python3 '{}'", relay.display());
        let routers = backbone.hosts[1..].iter().zip(homes);
        Self {
            _servers: [
                servers.serve(coturn, "ss -Hlnu | grep 203.0.113.2:3478"),
                servers.serve(&relay, "ss -Hlnt | grep :7447"),
            ],
            inside: routers.map(|(router, &nat)| behind(router, nat)).collect(),
            backbone,
        }
    }

    pub(crate) fn start_rendezvous(&self) -> Service {
        self.backbone.hosts[0].serve("matchbox_server 0.0.0.0:3536", "ss -Hlnt | grep :3536")
    }

    pub(crate) fn home(&self, index: usize) -> &Host {
        let router = &self.backbone.hosts[1 + index];
        self.inside[index].as_ref().unwrap_or(router)
    }

    /// `parlor ARGUMENTS` at a home, with this world's STUN servers.
    pub(crate) fn parlor(&self, home: usize, arguments: &[&str]) -> Command {
        let mut command = self.home(home).command(PARLOR);
        command.args(arguments).args(["--stun", STUN]);
        command
    }

    /// A headless peer, named by its home's index.
    pub(crate) fn peer(&self, home: usize, arguments: &[&str]) -> Peer {
        let folder = tempfile::tempdir().unwrap();
        let mut command = self.parlor(home, arguments);
        command.stderr(File::create(folder.path().join("said")).unwrap());
        Peer::start_in(
            folder,
            command,
            &["--name", &home.to_string(), "--bot", "easy"],
        )
    }

    /// Hosts at the first home, for a guest from each of the others. Returns the invite too.
    pub(crate) fn host(&self, arguments: &[&str]) -> (Peer, String) {
        let peers = self.inside.len().to_string();
        let mut host = self.peer(0, &[&["host", "--peers", &peers], arguments].concat());
        let invite = host.expect("hosting")["invite"]
            .as_str()
            .unwrap()
            .to_owned();
        (host, invite)
    }
}

/// What a peer of [`World::peer`] has written to standard error.
pub(crate) fn said(peer: &Peer) -> String {
    fs::read_to_string(peer.folder.path().join("said")).unwrap()
}

/// Every home has the same private addresses, as real ones do.
fn behind(router: &Host, nat: Nat) -> Option<Host> {
    let ports = match nat {
        Nat::Ordinary => "",
        Nat::Symmetric => "fully-random",
        Nat::None => return None,
    };
    let machine = Host::new();
    router.sh(&format!(
        "ip link add name inside type veth peer name eth0 netns {}
         ip address add 192.168.1.1/24 dev inside; ip link set inside up
         echo 1 >/proc/sys/net/ipv4/ip_forward
         nft 'add table ip home
           add chain ip home out {{ type nat hook postrouting priority 100; }}
           add rule ip home out oifname eth0 masquerade {ports}
           add chain ip home in {{ type filter hook input priority 0; }}
           add rule ip home in iifname eth0 drop'",
        machine.id()
    ));
    machine.sh("ip address add 192.168.1.2/24 dev eth0; ip link set eth0 up
                ip route add default via 192.168.1.1");
    Some(machine)
}
