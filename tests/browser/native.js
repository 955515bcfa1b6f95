// The programs at the other end: a native peer with no window, and a relay.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { until } from "./wait.js";

/** Runs a program in a folder of its own, until the test ends. */
function start(test, program, ...options) {
  const cwd = mkdtempSync(join(tmpdir(), "parlor-"));
  const child = spawn(program, options, { cwd, stdio: ["ignore", "pipe", "ignore"] });
  const ended = new Promise((resolve) => child.on("exit", resolve));
  test.after(async () => {
    child.kill();
    await ended;
    rmSync(cwd, { recursive: true });
  });
  return child;
}

/** Resolves with its URL once it answers. */
export async function startRelay(test) {
  start(test, "python3", fileURLToPath(new URL("../internet/relay.py", import.meta.url))).stdout.resume();
  await until("the relay", () => fetch("http://10.77.0.1:7447").catch(() => {}));
  return "ws://10.77.0.1:7447";
}

/** A peer whose bot plays its seat. */
export class Native {
  events = [];

  /** Opens a table for two peers. */
  static host(test, ...table) {
    return new Native(test, "host", ...table, "--peers", "2");
  }

  constructor(test, ...wayIn) {
    const options = ["--headless", "--json", "--name", "Anna", "--data-dir", "."];
    const { stdout } = start(test, process.env.PARLOR, ...wayIn, ...options);
    createInterface(stdout).on("line", (line) => this.events.push(JSON.parse(line)));
  }

  all(name) {
    return this.events.filter(({ event }) => event === name);
  }

  event(name) {
    return until(`the native peer's ${name}`, () => this.all(name)[0]);
  }
}
