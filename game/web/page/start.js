// Downloads the program and starts it, at the table that the address names.

import { askName, lift, showProblem, showProgress } from "./curtain.js";
import init, { is_name, open_storage, play, start_logging } from "./parlor.js";
import { allowCopying, allowSound, screenSwitch } from "./phone.js";

const NAMED = "parlor-named";
/** Holds the address's invite while this tab has a seat in an unfinished game. */
const SEATED = "parlor-seated";

function isAble() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context && "DecompressionStream" in globalThis;
}

function unpackWithProgress(response) {
  const total = Number(response.headers.get("Content-Length"));
  let received = 0;
  const meter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      showProgress("loading", received / total);
      output.enqueue(chunk);
    },
  });
  const program = response.body.pipeThrough(meter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(program, { headers: { "Content-Type": "application/wasm" } });
}

/** The invite after `#`, or else the table of whoever serves this page, if that is a player. */
function destination(response) {
  const fromPlayer = response.headers.get("Server") === "Parlor";
  return location.hash.slice(1) || (fromPlayer ? location.host : "");
}

function followPlayer() {
  const keepScreenOn = screenSwitch();
  const invite = location.hash;
  addEventListener("parlor-whereabouts", ({ detail: { atTable, seated } }) => {
    keepScreenOn(atTable);
    if (seated) sessionStorage.setItem(SEATED, invite);
    else sessionStorage.removeItem(SEATED);
  });
}

async function start() {
  let problem = "oldBrowser";
  try {
    if (!isAble()) throw new Error("WebGL 2 or DecompressionStream is missing");

    problem = "noDownload";
    showProgress("loading");
    const response = await fetch("parlor.wasm.gzip");
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    await init({ module_or_path: unpackWithProgress(response) });

    start_logging(new URLSearchParams(location.search).get("log"));

    problem = "noStorage";
    const table = destination(response);
    const name = table && !localStorage.getItem(NAMED) ? await askName(is_name) : "";
    showProgress("starting");
    await open_storage();
    if (name) localStorage.setItem(NAMED, "yes");

    problem = "stopped";
    allowSound();
    allowCopying();
    followPlayer();
    play(table, sessionStorage.getItem(SEATED) === location.hash, name);
  } catch (error) {
    console.error(error);
    showProblem(problem);
  }
}

addEventListener("parlor-drawn", lift);
addEventListener("parlor-stopped", () => showProblem("stopped"));
addEventListener("parlor-unstored", () => showProblem("noStorage"));
// Only by leaving the page does this tab let go of its seat.
addEventListener("parlor-displaced", () => location.replace(`?elsewhere${location.hash}`));
addEventListener("hashchange", () => location.reload());
// A phone takes a page's graphics away when it needs the memory.
addEventListener("webglcontextlost", () => location.reload(), { capture: true });

if (location.search === "?elsewhere") {
  history.replaceState(null, "", location.pathname + location.hash);
  showProblem("elsewhere");
} else {
  start();
}
