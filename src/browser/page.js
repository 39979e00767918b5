// The page around the game: its cover, its title, and what its address asks for. `src/app/page.rs` calls this.

import { hold } from "./database.js";
import { LARGEST } from "./transfer.js";
import { report } from "./trouble.js";

export const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));
const sheet = /** @type {HTMLElement} */ (document.getElementById("cover"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const bar = /** @type {HTMLProgressElement} */ (document.getElementById("bar"));

const asked = new URLSearchParams(location.search);
/** @type {string | undefined} */
let replay;

/** @param {number} share */
export function showProgress(share) {
  bar.value = share;
  if (!bar.hidden) status.textContent = share < 1 ? `Loading… ${Math.floor(100 * share)}%` : "Starting the engines…";
}

/** Puts a message in the place of the game. @param {string} message */
export function cover(message) {
  [sheet.hidden, bar.hidden, status.textContent, document.title] = [false, true, message, "Fishtail: stopped"];
}

/** @param {string} title */
export function show(title) {
  if (!sheet.hidden) canvas.focus();
  [sheet.hidden, document.title] = [true, title];
}

export async function fetchLinkedReplay() {
  const path = asked.get("replay");
  if (path === null) return;
  try {
    const address = new URL(path, location.href);
    if (address.origin !== location.origin) throw new Error("a link can open only a replay from this same site");
    // The mode also refuses a redirect to another site.
    const response = await fetch(address, { mode: "same-origin" });
    if (response.status === 404) throw new Error("it is not on this site; ask whoever sent the link");
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    let loaded = 0;
    const chunks = [];
    for (const reader = response.body.getReader(); ; ) {
      const { value } = await reader.read();
      if (!value) break;
      chunks.push(value);
      if ((loaded += value.length) > LARGEST) {
        await reader.cancel();
        throw new Error(`it is over the limit of ${LARGEST >> 20} MB`);
      }
    }
    replay = hold(address.pathname.split("/").pop() || "replay", await new Blob(chunks).arrayBuffer());
  } catch (error) {
    report(`The linked replay, ${path}, cannot be opened: ${error instanceof Error ? error.message : error}.`);
    forget("replay", "at");
  }
}

export function linkedReplay() {
  return replay;
}

/** As `12`, `12.4` or `1:05`. */
export function linkedSecond() {
  const text = asked.get("at");
  if (text === null) return undefined;
  const time = /^(?:(\d{1,3}):)?(\d{1,5}(?:\.\d+)?)s?$/.exec(text.trim());
  if (time) return 60 * Number(time[1] ?? 0) + Number(time[2]);
  report(`In the link, \`at\` should be a time such as 12 or 1:05, not \`${text}\`.`);
  return undefined;
}

/** It leaves the address, so that a reload does not bring the car a second time. */
export function takeLinkedCar() {
  forget("car");
  return asked.get("car") ?? undefined;
}

/** Takes them out of the address. @param {string[]} keys */
function forget(...keys) {
  const address = new URL(location.href);
  keys.forEach((key) => address.searchParams.delete(key));
  history.replaceState(null, "", address);
}
