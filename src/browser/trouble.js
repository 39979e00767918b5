// What has gone wrong in the page, for the game to show.

/** @type {Set<string>} */
const untold = new Set();

/** @param {string} message */
export function report(message) {
  untold.add(message);
}

export function takeTrouble() {
  const all = [...untold].join("\n");
  untold.clear();
  return all || undefined;
}
