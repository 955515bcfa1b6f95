// A native peer with no window, whose bot plays its seat.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { until } from "./wait.js";

export class Host {
  events = [];

  /** Opens a table for two peers, which lasts until the test ends. */
  constructor(test, ...table) {
    const folder = mkdtempSync(join(tmpdir(), "parlor-"));
    const options = ["--peers", "2", "--headless", "--json", "--name", "Anna", "--data-dir", folder];
    const child = spawn(process.env.PARLOR, ["host", ...table, ...options], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    createInterface(child.stdout).on("line", (line) => this.events.push(JSON.parse(line)));
    const ended = new Promise((resolve) => child.on("exit", resolve));
    test.after(async () => {
      child.kill();
      await ended;
      rmSync(folder, { recursive: true });
    });
  }

  all(name) {
    return this.events.filter(({ event }) => event === name);
  }

  event(name) {
    return until(`the host's ${name}`, () => this.all(name)[0]);
  }
}
