// A browser, worked by real clicks or touches. The game's probe says where its controls are.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { until } from "./wait.js";

export const DESKTOP = { width: 1024, height: 576 };
export const UPRIGHT = { width: 390, height: 844 };
export const SIDEWAYS = { width: 844, height: 390 };

const LOG = "?log=warn,parlor::probe=trace,parlor_web=debug";
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--autoplay-policy=document-user-activation-required",
  "--no-proxy-server",
];

/** Runs in the page, and lists its connections and audio contexts in `made`. */
function listWhatIsMade() {
  globalThis.made = { RTCPeerConnection: [], AudioContext: [] };
  for (const [name, list] of Object.entries(made)) {
    globalThis[name] = class extends globalThis[name] {
      constructor(...options) {
        super(...options);
        list.push(this);
      }
    };
  }
}

export class Guest {
  /** The edges of everything on the screen, by name. */
  marks = {};
  /** The last turn and its hash, once a game has ended. */
  finished;
  faults = [];

  /** Any size but `DESKTOP` is a phone's. */
  static async open(test, size) {
    const guest = new Guest();
    guest.isPhone = size !== DESKTOP;
    guest.server = await chromium.launchServer({ executablePath: process.env.CHROMIUM, args: FLAGS });
    const browser = await chromium.connect(guest.server.wsEndpoint());
    const device = { viewport: size, hasTouch: guest.isPhone, isMobile: guest.isPhone };
    guest.page = await browser.newPage({ ...device, locale: "en-US" });
    guest.page.setDefaultTimeout(240_000);
    guest.devTools = await guest.page.context().newCDPSession(guest.page);
    await guest.page.addInitScript(listWhatIsMade);
    guest.page.on("console", (message) => guest.#read(message.text()));
    guest.page.on("pageerror", (error) => guest.faults.push(error.stack));
    test.after(async () => {
      await guest.server.kill();
      assert.deepEqual(guest.faults, []);
    });
    return guest;
  }

  #read(line) {
    const [, marks] = line.match(/parlor::probe: (.*)/) ?? [];
    const [, turn, hash] = line.match(/parlor_web: finished (\d+) (\w+)/) ?? [];
    if (marks) this.marks = JSON.parse(marks);
    else if (hash) this.finished = { turn: Number(turn), hash };
    else if (/^ERROR|panicked/.test(line)) this.faults.push(line);
    else if (!line.startsWith("DEBUG parlor_web")) console.log(line);
  }

  async visit(link) {
    const url = new URL(link);
    url.search = LOG;
    await this.page.goto(url.href);
  }

  /** Follows a table's link, gives a name, and says that it is ready. */
  async join(link, name) {
    await this.visit(link);
    const field = this.page.getByLabel("Your name");
    await (this.isPhone ? field.tap() : field.click());
    await this.page.keyboard.type(`${name}\n`);
    await this.wait(name);
    await this.picture("lobby");
    await this.press("I’m ready");
    await this.wait("Menu");
  }

  async reload() {
    await this.page.reload();
    this.marks = {};
  }

  /** Stops all of the browser's processes for a while, as a phone does to a page in its pocket. */
  async freeze(ms) {
    const group = -this.server.process().pid;
    process.kill(group, "SIGSTOP");
    await sleep(ms);
    process.kill(group, "SIGCONT");
  }

  async turnTo(size) {
    const before = JSON.stringify(this.marks.Menu);
    await this.page.setViewportSize(size);
    await until("the new layout", () => JSON.stringify(this.marks.Menu) !== before);
    await this.frames(3);
  }

  /** The names on the screen that are `pattern`, or match it. */
  find(pattern) {
    const matches = (name) => (pattern instanceof RegExp ? pattern.test(name) : name === pattern);
    return Object.keys(this.marks).filter(matches);
  }

  async wait(...patterns) {
    const look = () => {
      assert.deepEqual(this.faults, []);
      return patterns.flatMap((pattern) => this.find(pattern))[0];
    };
    return until(patterns.join(" or "), look).catch(async (error) => {
      await this.picture("failure");
      throw new Error(`${error.message}; there is: ${Object.keys(this.marks).join(", ")}`);
    });
  }

  async frames(count) {
    while (count-- > 0) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  centre(name) {
    const [left, top, right, bottom] = this.marks[name];
    return { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  /** Clicks or taps a control, once it is there. */
  async press(pattern) {
    await this.wait(pattern);
    // The first frames are laid out before the canvas has its size.
    await this.frames(3);
    await this.pressAt(this.centre(await this.wait(pattern)));
  }

  async pressAt({ x, y }) {
    await this.#handled(async () => {
      if (!this.isPhone) return this.page.mouse.click(x, y);
      await Promise.all([this.#touch("touchStart", { x, y }), this.#touch("touchEnd")]);
    });
  }

  /** Rests a finger for a moment, and slides it through `points`. */
  async swipe(first, ...points) {
    await this.#handled(async () => {
      await this.#touch("touchStart", first);
      await sleep(1200);
      for (const point of points) {
        await this.frames(2);
        await this.#touch("touchMove", point);
      }
      await this.frames(2);
      await this.#touch("touchEnd");
    });
  }

  #touch(type, ...touchPoints) {
    return this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Makes a press and a release, and waits until the game has drawn what came of them. */
  async #handled(gesture) {
    const count = () => Number(this.find(/^input \d+$/)[0].split(" ")[1]);
    const before = count();
    await gesture();
    await until("the game to take the input", () => count() >= before + 2);
    await this.frames(2);
  }

  async picture(name) {
    const { width, height } = this.page.viewportSize();
    await this.page.screenshot({ path: `${process.env.PICTURES}/${name}-${width}x${height}.png` });
  }
}
