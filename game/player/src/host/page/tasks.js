// The clocks and the Web Workers of a player in a page.

export const now = () => performance.now();
export const unixTime = () => Date.now();

// A hidden tab's timers fire once a second at best, but a worker's keep time.
const ALARM = `let timer;
onmessage = ({ data }) => {
  clearTimeout(timer);
  timer = setTimeout(postMessage, data, null);
};`;
let alarm;

/** Resolves after `ms`, or when the alarm is set again. */
export function setAlarm(ms) {
  alarm ??= new Worker(URL.createObjectURL(new Blob([ALARM], { type: "text/javascript" })));
  alarm.onmessage?.();
  alarm.postMessage(ms);
  return new Promise((resolve) => (alarm.onmessage = () => resolve()));
}

let thinker;
let queue = Promise.resolve();

/** One job for the page's `worker.js`, which is sent the program and then does jobs in turn. */
export class Thought {
  #wanted = true;
  #answer;

  constructor(program, job) {
    if (!thinker) {
      thinker = new Worker("worker.js", { type: "module" });
      thinker.postMessage(program);
    }
    const run = (resolve, reject) => {
      thinker.onmessage = ({ data }) => resolve(data);
      thinker.onerror = ({ message }) => reject(new Error(`a bot failed: ${message}`));
      thinker.postMessage(job);
    };
    queue = this.#answer = queue.then(() => this.#wanted && new Promise(run));
  }

  /** The answer's bytes, unless it was cancelled before its turn. */
  answer() {
    return this.#answer;
  }

  cancel() {
    this.#wanted = false;
  }
}
