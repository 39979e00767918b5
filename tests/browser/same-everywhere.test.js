// The pinned matches of every mode come out the same in a browser and on the desktop.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PROJECT, Site, fishtail } from "./site.js";

const PINS = join(PROJECT, "tests/pinned");
const site = await Site.start();
after(() => site.stop());

test("each pinned match verifies in the browser, and when played afresh there, on the desktop", async (t) => {
  const [page, names] = [await site.newcomer(t), readdirSync(PINS).filter((it) => it.endsWith(".fishtail"))];
  assert.equal(names.length, 40);
  const game = await page.evaluateHandle(async (folder) => {
    /** @type {typeof import("../../src/browser/fishtail.js")} */
    const game = await import(`${folder}/fishtail.js`);
    const packed = await fetch(`${folder}/fishtail.pack`);
    const program = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
    program.headers.set("Content-Type", "application/wasm");
    await game.default({ module_or_path: Promise.resolve(program) });
    return game;
  }, await site.openBlank(page));

  for (const name of names) {
    const afresh = await game.evaluate(
      (game, pinned) => (game.verify(pinned), game.simulate(pinned)),
      new Uint8Array(readFileSync(join(PINS, name))),
    );
    writeFileSync(join(site.scratch, name), afresh);
    assert.match(fishtail("verify", join(site.scratch, name)), /phases match/);
  }
  const old = new Uint8Array(readFileSync(join(PROJECT, "tests/fixtures/replay-1.fishtail")));
  await assert.rejects(game.evaluate((game, old) => game.verify(old), old), /other rules/);
});
