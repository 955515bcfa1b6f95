// Does the bots' thinking. The first message is the compiled program, and each later one a job.

import init, { think } from "./parlor.js";

onmessage = ({ data: program }) => {
  const ready = init({ module_or_path: program });
  onmessage = ({ data: job }) => ready.then(() => postMessage(think(job))).catch(reportError);
};
