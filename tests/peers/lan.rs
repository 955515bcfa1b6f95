//! A LAN made of network namespaces. It touches nothing outside them, and goes with the
//! processes that hold them. Needs root, or `tests/isolated`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// One machine.
pub(crate) struct Host(Child);

impl Host {
    pub(crate) fn new() -> Self {
        let mut holder = Command::new("unshare");
        holder.args([
            "--net",
            "sh",
            "-c",
            "ip link set lo up && echo ready && exec cat",
        ]);
        let mut holder = holder
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let ready = BufReader::new(holder.stdout.take().unwrap()).lines().next();
        assert!(ready.is_some(), "cannot make a network namespace");
        Self(holder)
    }

    /// The process whose namespace it is.
    pub(crate) fn id(&self) -> u32 {
        self.0.id()
    }

    /// A command that runs `program` on this machine.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command
            .arg(format!("--net=/proc/{}/ns/net", self.id()))
            .arg(program);
        command
    }

    #[track_caller]
    pub(crate) fn sh(&self, script: &str) {
        assert!(
            self.command("sh")
                .args(["-ec", script])
                .status()
                .unwrap()
                .success(),
            "{script}"
        );
    }

    /// Gives `eth0` the address `10.77.0.number`, in place of any other, and a default route as a
    /// router would. Without one, links are tunnels and not WebRTC.
    pub(crate) fn set_address(&self, number: usize) {
        self.sh(&format!(
            "ip address flush dev eth0; ip address add 10.77.0.{number}/24 dev eth0
             ip link set eth0 up; ip route replace default dev eth0"
        ));
    }

    /// Drops the incoming packets that match the nftables `rule`, and no others.
    pub(crate) fn drop_packets(&self, rule: &str) {
        self.sh(&format!(
            "nft 'flush ruleset; add table inet test
             add chain inet test in {{ type filter hook input priority 0; }}
             add rule inet test in iifname eth0 {rule} drop'"
        ));
    }

    pub(crate) fn mend(&self) {
        self.sh("nft flush ruleset");
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// Machines on one switch, numbered from 1.
pub(crate) struct Lan {
    pub(crate) hosts: Vec<Host>,
    _switch: Host,
}

impl Lan {
    /// `wire` gets the switch, a host and its number `N`, and joins the switch's `portN` to the host's `eth0`.
    pub(crate) fn new(hosts: usize, mut wire: impl FnMut(&Host, &Host, usize)) -> Self {
        let switch = Host::new();
        switch.sh("ip link add name switch type bridge mcast_snooping 0; ip link set switch up");
        let plug_in = |number| {
            let host = Host::new();
            wire(&switch, &host, number);
            switch.sh(&format!("ip link set port{number} master switch up"));
            host.set_address(number);
            host
        };
        Self {
            hosts: (1..=hosts).map(plug_in).collect(),
            _switch: switch,
        }
    }
}

/// A wire with no delay.
pub(crate) fn cable(switch: &Host, host: &Host, number: usize) {
    switch.sh(&format!(
        "ip link add port{number} type veth peer name eth0 netns {}",
        host.id()
    ));
}
