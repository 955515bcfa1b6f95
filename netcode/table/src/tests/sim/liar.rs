//! What a modified program can do at a simulated table.

use parlor_rules::Bot;

use super::Sim;
use crate::crypto;
use crate::ledger::{LogEntry, Parting, RemovalTerms, Turn, Verify};
use crate::table::messages::{
    Broadcast, BroadcastItem, Bulletin, Datagram, Envelope, Payload, Status, short_hash,
};
use crate::wire::Message;

impl<R: Bot> Sim<R> {
    /// Makes `liar` a modified program, which changes each datagram before it goes to a peer.
    pub(in crate::tests) fn lie(
        &mut self,
        liar: usize,
        mut change: impl FnMut(usize, &mut Datagram<R::Action>) + 'static,
    ) {
        self.peers[liar].honest = false;
        let ids = self.ids.clone();
        self.interceptor = Some(Box::new(move |from, to, bytes| {
            if from == liar
                && let Some(mut datagram) = Datagram::decode(bytes)
            {
                change(to, &mut datagram);
                *bytes = datagram.packet(ids[to]).bytes;
            }
        }));
    }

    /// Has `liar` sign the removal of everyone else, unless its game is over or it is alone already.
    pub(in crate::tests) fn secede(&mut self, liar: usize) {
        let log = self.table(liar).log();
        let terms = RemovalTerms {
            gone: &log.state().seating.players() - &[self.id(liar)].into(),
            parting: Parting::Vanished,
        };
        let (head, key) = (log.head(), &self.peers[liar].key);
        let signatures = vec![crypto::sign(key, terms.statement(head.hash))];
        let turn = Turn::Removal { terms, signatures };
        if log.check(&turn, Verify::Everything).is_ok() {
            self.at(liar).play_turn_after(head.number, turn);
        }
    }

    /// Sends what no unmodified program would.
    pub(in crate::tests) fn send(&mut self, from: usize, to: usize, payload: Payload<R::Action>) {
        let game = short_hash(self.charter.id());
        let packet = Envelope { game, payload }.packet(self.ids[to]);
        (self.network).send(self.now, (from, to), packet.channel, packet.bytes);
    }

    /// The same, between a player and a watcher.
    pub(in crate::tests) fn broadcast(
        &mut self,
        from: usize,
        to: usize,
        item: BroadcastItem<R::Action>,
    ) {
        let game = short_hash(self.charter.id());
        let packet = Broadcast { game, item }.packet(self.ids[to]);
        (self.network).send(self.now, (from, to), packet.channel, packet.bytes);
    }

    /// Has `liar` send a watcher a valid `turn` to follow its head, and vouch for it, without playing it.
    pub(in crate::tests) fn show_unplayed(
        &mut self,
        liar: usize,
        watcher: usize,
        turn: Turn<R::Action>,
    ) {
        let (table, key) = (self.table(liar), &self.peers[liar].key);
        let (after, (_, head)) = (table.log().head(), table.log().rank(&turn).unwrap());
        let status = Status {
            head,
            ..table.own_status()
        };
        let bulletin = Bulletin::new(status, |it| crypto::sign(key, it));
        let turns = BroadcastItem::Turns {
            after,
            entries: vec![LogEntry {
                turn,
                hash: head.hash,
            }],
            has_more: false,
        };
        self.broadcast(liar, watcher, turns);
        self.broadcast(liar, watcher, BroadcastItem::Bulletin(Box::new(bulletin)));
    }
}
