// Loads the game and starts it.

import { open } from "./database.js";
import init, { play } from "./fishtail.js";
import { guardTheKeys, mindTheSound } from "./manners.js";
import { canvas, cover, fetchLinkedReplay, showProgress } from "./page.js";
import { takeDrops } from "./transfer.js";

/** The program is gzipped under a name that no host knows, so that none has to pack it and none unpacks it. */
async function fetchProgram() {
  const response = await fetch(new URL("fishtail.pack", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let loaded = 0;
  /** @type {TransformStream<Uint8Array<ArrayBuffer>, BufferSource>} */
  const counter = new TransformStream({
    transform(chunk, onward) {
      showProgress((loaded += chunk.length) / Number(document.body.dataset.bytes));
      onward.enqueue(chunk);
    },
  });
  const program = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(program, { headers: { "Content-Type": "application/wasm" } });
}

function hasWebGL2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

async function start() {
  if (!hasWebGL2()) {
    return cover(
      "Fishtail needs WebGL2, which this browser lacks or has turned off. " +
        "Turn on hardware acceleration in its settings, or try a recent Firefox or Chrome.",
    );
  }
  await Promise.all([init({ module_or_path: fetchProgram() }), open(), fetchLinkedReplay()]);
  const stopped = () => cover("The game has stopped on an error. Reload the page, and continue your match from the menu.");
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && stopped());
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && stopped());
  canvas.addEventListener("webglcontextlost", stopped);
  guardTheKeys();
  mindTheSound();
  takeDrops();
  play();
  // Browsers allow it only on https and on localhost. The game plays without it, but not offline.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

start().catch((/** @type {unknown} */ error) => {
  console.error(error);
  cover(`Fishtail could not be loaded. Check the connection, and reload the page. (${error})`);
});
