// A browser's WebSockets and WebRTC connections, as queues that Rust reads from.

export const now = () => performance.now();
export const unixTime = () => Date.now();
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

class Queue {
  #items = [];
  #ended = false;
  #wake = () => {};

  push(item) {
    if (!this.#ended) this.#items.push(item);
    this.#wake();
  }

  end() {
    this.#ended = true;
    this.#wake();
  }

  /** The next item, or undefined after the last. */
  async next() {
    while (this.#items.length === 0 && !this.#ended) {
      await new Promise((resolve) => (this.#wake = resolve));
    }
    return this.#items.shift();
  }
}

/** A WebSocket. Its items are strings and byte arrays. */
export class Line extends Queue {
  #socket;
  #early = [];

  constructor(url) {
    super();
    try {
      this.#socket = new WebSocket(url);
    } catch {
      // A page that came by HTTPS may not open ws://.
      this.end();
      return;
    }
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => this.#early.splice(0).forEach((text) => this.send(text));
    this.#socket.onclose = () => this.end();
    this.#socket.onmessage = ({ data }) =>
      this.push(typeof data === "string" ? data : new Uint8Array(data));
  }

  send(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
    else if (this.#socket?.readyState === WebSocket.CONNECTING) this.#early.push(text);
  }

  close() {
    this.#socket?.close();
    this.end();
  }
}

export const hasWebRtc = () => "RTCPeerConnection" in globalThis;

/**
 * The other end of a native peer's matchbox socket: a reliable channel 0 and an unreliable
 * channel 1. Its items are byte arrays for packets, and JSON for the steps of the handshake,
 * whose end is `null`.
 */
export class Connection extends Queue {
  #peer = new RTCPeerConnection({ iceServers: [] });
  #channels = [{ ordered: true }, { ordered: false, maxRetransmits: 0 }].map((options, id) =>
    this.#peer.createDataChannel(`matchbox_socket_${id}`, { ...options, id, negotiated: true }),
  );
  #heardOther;
  #otherIsKnown = new Promise((resolve) => (this.#heardOther = resolve));

  constructor(offer) {
    super();
    this.#peer.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) this.#tell({ Candidate: JSON.stringify(candidate) });
    };
    this.#peer.onconnectionstatechange = () => {
      if (this.#peer.connectionState === "failed") this.end();
    };
    this.#receive();
    if (offer) this.#describe("Offer").catch(() => this.end());
  }

  negotiate(json) {
    this.#takeStep(JSON.parse(json)).catch(() => this.end());
  }

  send(channel, packet) {
    try {
      this.#channels[channel].send(packet);
    } catch {
      // The channel has closed, or so much is waiting on it that the link is of no use.
      this.end();
    }
  }

  close() {
    this.#peer.close();
    this.end();
  }

  /** Holds packets back until both channels are open and that has been told. */
  #receive() {
    let early = [];
    for (const channel of this.#channels) {
      channel.binaryType = "arraybuffer";
      channel.onclose = () => this.end();
      channel.onmessage = ({ data }) => (early ?? this).push(new Uint8Array(data));
      channel.onopen = () => {
        if (!early || this.#channels.some(({ readyState }) => readyState !== "open")) return;
        this.#tell(null);
        early.forEach((packet) => this.push(packet));
        early = null;
      };
    }
  }

  async #takeStep({ Offer, Answer, Candidate }) {
    if (Candidate) {
      await this.#otherIsKnown;
      // One address that cannot be used leaves the others.
      await this.#peer.addIceCandidate(JSON.parse(Candidate)).catch(() => {});
      return;
    }
    await this.#peer.setRemoteDescription({ type: Offer ? "offer" : "answer", sdp: Offer ?? Answer });
    this.#heardOther();
    if (Offer) await this.#describe("Answer");
  }

  async #describe(step) {
    await this.#peer.setLocalDescription();
    this.#tell({ [step]: this.#peer.localDescription.sdp });
  }

  #tell(step) {
    this.push(JSON.stringify(step));
  }
}
