import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { Chromium } from "./chromium.js";
import { DESKTOP, SIDEWAYS, UPRIGHT } from "./guest.js";
import { Native, startRelay } from "./native.js";
import { assertSameEnd, discard, gomoku, mahjong, play, pool } from "./play.js";
import { staticSite } from "./site.js";
import { until } from "./wait.js";

async function sitDown(t, size, ...table) {
  const host = Native.host(t, ...table, "--bot", "hard");
  const guest = await Chromium.open(t, size);
  await guest.join((await host.event("hosting")).link, "Ben");
  return { host, guest };
}

/** Pictures a phone one way up, and then turns it. */
async function pictureBothWays(guest, name, size) {
  await guest.picture(name);
  await guest.turnTo(size);
  await guest.picture(name);
}

test("gomoku is played by mouse, over WebRTC", async (t) => {
  const { host, guest } = await sitDown(t, DESKTOP, "gomoku");
  await play(guest, gomoku, (moves) => moves === 2);
  assert.equal(await guest.connections(), 1);
  await play(guest, gomoku);
  await assertSameEnd(host, guest);
  await guest.wait("result");
  await guest.picture("gomoku-result");
});

test("pool is played by touch, with sound, and the screen stays on", async (t) => {
  const { host, guest } = await sitDown(t, SIDEWAYS, "pool");
  await play(guest, pool, (moves) => moves === 1);
  assert.deepEqual(await guest.page.evaluate(() => made.AudioContext.map((it) => it.state)), ["running"]);
  assert.equal(await guest.page.evaluate(() => document.querySelector("video").paused), false);
  await until("the next turn", () => guest.finished || guest.marks.Power);
  await pictureBothWays(guest, "pool", UPRIGHT);
  await play(guest, pool);
  await assertSameEnd(host, guest);
});

test("mahjong is played by touch, and its tiles outlast a reload and a minute's freeze", async (t) => {
  const { host, guest } = await sitDown(t, UPRIGHT, "mahjong", "--relaxed", "--hands", "1");
  const tilesOnOurTurn = async () => {
    await play(guest, (it) => it.find(/^discard /).length > 0 || mahjong(it), () => guest.find(/^discard /).length > 0);
    return guest.find(/^tile /).map((name) => name.split(" ")[2]).sort();
  };
  const keepsItsTilesThrough = async (mishap) => {
    await discard(guest);
    const [tiles, returns] = [await tilesOnOurTurn(), host.all("peer_back").length];
    await mishap();
    await until("the host to see the guest back", () => host.all("peer_back").length > returns);
    assert.equal(tiles.length, 14);
    assert.deepEqual(await tilesOnOurTurn(), tiles);
  };

  await tilesOnOurTurn();
  await keepsItsTilesThrough(() => guest.reload());
  await keepsItsTilesThrough(() => guest.freeze(60_000));

  await pictureBothWays(guest, "mahjong", SIDEWAYS);
  await play(guest, mahjong);
  await assertSameEnd(host, guest);
  await guest.wait("go on", "result");
  await guest.picture("mahjong-result");
});

test("a page from a static site joins, and holds nobody up while it draws no frames", async (t) => {
  const host = Native.host(t, "gomoku", "--bot", "easy");
  const guest = await Chromium.open(t, UPRIGHT);
  await guest.join(`${(await staticSite(t)).address}#${(await host.event("hosting")).invite}`, "Ben");
  await play(guest, gomoku, (moves) => moves === 2);
  await pictureBothWays(guest, "gomoku", SIDEWAYS);
  await guest.stepAway();
  assert.equal(guest.finished, undefined);
  await assertSameEnd(host, guest);
});

test("a page hosts online through a relay, whatever a dead STUN server does", async (t) => {
  const [relay, deadStun] = [await startRelay(t), "10.77.0.99"];
  const page = await Chromium.open(t, DESKTOP);
  await page.visit((await staticSite(t)).address);
  await page.press("Settings");
  await page.press("Online servers");
  await page.page.getByLabel(/^wss:/).fill(relay);
  await page.page.getByLabel(/^stun/).fill(deadStun);
  await page.frames(2);
  await page.press("Save");
  await page.press("Play online");
  await page.page.getByLabel("Your name").fill("Ben");
  await page.page.keyboard.press("Enter");
  await page.press("Gomoku");

  const native = new Native(t, "join", await page.wait(/^[0-9a-z]{40,}$/), "--stun", deadStun);
  assert.equal((await native.event("linked")).path, "direct");
  await page.wait("Anna");
  await page.picture("online-lobby");
  await page.press("I’m ready");
  await play(page, gomoku);
  await assertSameEnd(native, page);
});

test("alone, a name is typed, a game outlasts a reload, and its recording is saved and opened", async (t) => {
  const guest = await Chromium.open(t, SIDEWAYS);
  await guest.visit((await staticSite(t)).address);
  await guest.wait("Settings");
  await guest.picture("home");
  await guest.press("Settings");
  const field = guest.page.getByLabel("Your name");
  await field.tap();
  await field.fill("小明");
  await guest.picture("settings");
  await field.press("Enter");
  await field.waitFor({ state: "detached" });

  await guest.press("Play the computer: gomoku");
  await guest.wait("小明");
  await guest.press("Start");
  await play(guest, gomoku, (moves) => moves === 2);
  await guest.wait(/^play /);
  const stones = guest.find(/^(black|white) /);
  await guest.reload();
  await guest.wait(/^play /);
  assert.deepEqual(guest.find(/^(black|white) /), stones);
  await play(guest, gomoku);

  const saving = guest.page.waitForEvent("download");
  await guest.press("Save a copy…");
  const file = join(process.env.PICTURES, (await saving).suggestedFilename().replace(/-\w+/, ""));
  await (await saving).saveAs(file);
  await guest.reload();
  await guest.press("History");
  const picking = guest.page.waitForEvent("filechooser");
  await guest.press("Open a recording…");
  await (await picking).setFiles(file);
  await guest.press("To the end");
  await guest.wait("result");
});

test("on a phone, a lost game is reviewed, tried again and counted, and a puzzle is judged", async (t) => {
  const guest = await Chromium.open(t, SIDEWAYS);
  await guest.visit((await staticSite(t)).address);
  await guest.press("Play the computer: gomoku");
  await guest.press("Start");
  await play(guest, gomoku);
  await guest.press("Review");
  await guest.wait(/^1\. /);
  await until("the whole review", () => !guest.marks.progress);
  await guest.picture("review");

  await guest.press("retry: 0");
  const free = () => guest.find(/^play /).length;
  await until("a move to make", () => free() > 0);
  const before = free();
  await gomoku(guest);
  await until("the bot's answer", () => free() === before - 2);
  await guest.picture("retry");

  await guest.reload();
  await guest.press("Puzzles: gomoku");
  // The game's mistakes have joined the puzzles that everyone starts with.
  await guest.wait(/^0 of 12[1-9] solved$/);
  await guest.picture("progress");
  await guest.press("Solve a puzzle");
  const corner = guest.centre(await guest.wait("play a1"));
  await guest.pressAt(corner);
  await guest.pressAt(corner);
  await guest.wait("Not this time");
});

test("another program's gomoku record is opened and replayed, at the second try", async (t) => {
  const guest = await Chromium.open(t, DESKTOP);
  await guest.visit((await staticSite(t)).address);
  await guest.press("History");
  await Promise.all([guest.page.waitForEvent("filechooser"), guest.press("Open a recording…")]);

  // This time the game is so slow that the browser has forgotten the click.
  await guest.evaluate(() => void Object.defineProperty(navigator, "userActivation", { value: { isActive: false } }));
  const picking = guest.page.waitForEvent("filechooser");
  await guest.press("Open a recording…");
  await guest.page.getByRole("button", { name: "Choose a file" }).click();
  const buffer = Buffer.from("(;GM[4]SZ[15];B[hh];W[ig];B[aa])");
  await (await picking).setFiles({ name: "game.sgf", mimeType: "text/plain", buffer });
  await guest.press("To the end");
  await guest.wait("black a15");
  assert.deepEqual(guest.find(/^(black|white) /), ["black a15", "black h8", "white i9"]);
});
