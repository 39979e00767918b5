// Keeps the browser's own keys and rules out of the game's way.

import { canvas } from "./page.js";

/** Reloading, fullscreen and the developer's tools. */
const BROWSER_KEYS = ["F5", "F11", "F12"];
/** With Ctrl or Cmd: the garage's save, undo and redo, and a text field's select-all. */
const GAME_SHORTCUTS = ["s", "z", "y", "a"];

export function guardTheKeys() {
  canvas.addEventListener("keydown", (event) => {
    const isAShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const isTheGames = isAShortcut ? GAME_SHORTCUTS.includes(event.key.toLowerCase()) : !BROWSER_KEYS.includes(event.key);
    if (isTheGames) event.preventDefault();
  });
  addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
  // The middle button would scroll.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
}

/** A browser keeps sound off until the first press, and Bevy does not ask again. A hidden tab is silent. */
export function mindTheSound() {
  /** @type {Set<AudioContext>} */
  const contexts = new Set();
  // Its one request shows which context is the game's.
  const resume = AudioContext.prototype.resume;
  AudioContext.prototype.resume = function () {
    contexts.add(this);
    return resume.call(this);
  };
  const follow = () => contexts.forEach((it) => (document.hidden ? it.suspend() : it.resume()));
  for (const event of ["pointerdown", "keydown", "gamepadconnected", "visibilitychange"]) {
    addEventListener(event, follow, { capture: true });
  }
}
