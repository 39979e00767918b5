// Files in, by a picker or a drop, and out, as downloads. `src/app/transfer/browser.rs` calls this.

import { askToKeep, hold, letGo } from "./database.js";
import { report } from "./trouble.js";

/** In bytes, for all that comes in at once. */
export const LARGEST = 256 << 20;

/** @type {string[]} */
let arrivals = [];

/** @param {File[]} files */
async function receive(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > LARGEST) {
    return report(`${files.map((file) => file.name).join(", ")}: is over the limit of ${LARGEST >> 20} MB`);
  }
  const read = (/** @type {File} */ file) =>
    file.arrayBuffer().then(
      (bytes) => [{ name: file.name, bytes }],
      () => (report(`${file.name}: cannot be read. If it is a folder, drop the files in it.`), []),
    );
  const contents = (await Promise.all(files.map(read))).flat();
  if (arrivals.length === 0) letGo();
  arrivals.push(...contents.map(({ name, bytes }) => hold(name, bytes)));
}

export function takeArrivals() {
  const taken = arrivals;
  arrivals = [];
  return taken;
}

export function askForFiles() {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  picker.addEventListener("change", () => receive([...(picker.files ?? [])]));
  try {
    picker.showPicker();
  } catch {
    report("The browser opens its file picker only for a real click or key, and not for a gamepad.");
  }
}

export function takeDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    receive([...(event.dataTransfer?.files ?? [])]);
  });
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (name.startsWith("Fishtail backup")) askToKeep();
}

/** @param {string} code */
export function linkToCar(code) {
  return new URL(`?car=${code}`, location.href).href;
}
