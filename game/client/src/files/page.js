// The browser's file picker, downloads and tabs.

/** Resolves with the chosen file, or with nothing. */
export function pick(accept) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  // iOS greys out every file whose extension it does not know.
  if (!/iPhone|iPad/.test(navigator.userAgent)) input.accept = accept;
  return new Promise((resolve) => {
    input.onchange = () => resolve(input.files[0]);
    input.oncancel = () => resolve();
    input.click();
  });
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const openTab = (link) => open(link) !== null;
