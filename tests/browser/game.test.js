// The game in Chromium, played as a person would.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { PROJECT, Site, click, drop, fishtail, onScreen, press, stored, until } from "./site.js";

/** @typedef {import("./site.js").Page} Page */
/** @typedef {{ by: number, command: object }} Order */
/** @typedef {{ proof?: { hash: string, orders: Order[] }, frame?: { verdict?: object } }} Line */

const BUTTONS = {
  continue: [200, 347],
  workshop: [200, 522],
  garage: [600, 472],
  library: [200, 572],
  runabout: [640, 170],
  save: [797, 40],
  share: [860, 40],
  copyALink: [403, 442],
  takeOver: [1000, 684],
  openAFile: [340, 642],
  backUp: [1040, 642],
};

const site = await Site.start();
after(() => site.stop());

/** @param {Buffer} recording */
function phasesOf(recording) {
  /** @type {Line[]} */
  const lines = gunzipSync(recording).toString().trim().split("\n").map((line) => JSON.parse(line));
  return lines.flatMap(({ proof, frame }) => (proof && frame ? [{ ...proof, isOver: Boolean(frame.verdict) }] : []));
}

/** Of the only recording that is stored. @param {Page} page */
async function phasesStored(page) {
  const recordings = await stored(page, "replays/");
  assert(recordings.length <= 1);
  return recordings.flatMap(({ bytes }) => phasesOf(bytes));
}

/** @param {Page} page @param {string} [query] @param {string} [screen] */
async function visit(page, query = "", screen) {
  await page.goto(site.address + query);
  await onScreen(page, screen);
}

/** @param {Page} page */
async function openTheGarage(page) {
  await click(page, BUTTONS.workshop);
  await click(page, BUTTONS.garage);
  await onScreen(page, "Garage");
}

/** @param {Page} page */
async function savedDesign(page) {
  await click(page, BUTTONS.save);
  return until("a saved design", async () => (await stored(page, "designs/")).at(0));
}

test("a Quick duel is played by keys, goes on after a reload, and verifies on the desktop", async (t) => {
  const page = await site.newcomer(t);
  await visit(page);
  await press(page, "Enter");
  await onScreen(page, "Match");
  for (const key of ["w", "a"]) await press(page, key);
  // Space also ends any pause that the game makes itself.
  const before = await until("two seconds of play", async () => {
    await press(page, "Space");
    for (const end = Date.now() + 15_000; Date.now() < end; await page.waitForTimeout(300)) {
      const phases = await phasesStored(page);
      if (phases.length > 0) return phases;
    }
  });
  const commands = before.flatMap(({ orders }) => orders.filter(({ by }) => by === 1).flatMap((it) => Object.keys(it.command)));
  assert(commands.includes("maneuver"), `the steering key gave only ${commands}`);

  await visit(page);
  await click(page, BUTTONS.continue);
  await onScreen(page, "Match");
  await press(page, "s");
  let whole = before;
  while (!whole.at(-1)?.isOver) {
    const played = whole.length;
    whole = await until("more phases", async () => {
      for (let step = 0; step < 20; step++) await page.keyboard.press("Period");
      const phases = await phasesStored(page);
      return phases.length > played ? phases : undefined;
    });
  }
  assert.deepEqual(whole.slice(0, before.length), before);
  const file = join(site.scratch, "duel.fishtail");
  writeFileSync(file, (await stored(page, "replays/"))[0].bytes);
  assert.match(fishtail("verify", file), /phases match/);
});

test("a car is saved, outlasts a reload, and reaches a friend by its link or by pasting", async (t) => {
  const page = await site.newcomer(t);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page);
  await openTheGarage(page);
  await click(page, BUTTONS.runabout);
  const design = await savedDesign(page);
  await click(page, BUTTONS.share);
  await click(page, BUTTONS.copyALink);
  const link = await until("the link", () => page.evaluate(() => navigator.clipboard.readText()));
  await visit(page);
  assert.deepEqual(await stored(page, "designs/"), [design]);
  await page.close();
  const file = join(site.scratch, "car.toml");
  writeFileSync(file, design.bytes);
  assert.equal(JSON.parse(fishtail("car", file, "--json")).name, "My Runabout");

  const friend = await site.newcomer(t);
  await visit(friend, link.replace(site.address, ""), "Garage");
  assert.deepEqual(await savedDesign(friend), design);
  await friend.close();

  const other = await site.newcomer(t);
  await other.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(other);
  await openTheGarage(other);
  await other.evaluate((text) => navigator.clipboard.writeText(text), link);
  await press(other, "Control+v");
  await until("the pasted car", async () => (await stored(other, "drafts/")).at(0));
  assert.deepEqual(await savedDesign(other), design);
});

test("a link opens a desktop replay at its second, from which it can be taken over", async (t) => {
  const file = join(site.scratch, "native.fishtail");
  fishtail("sim", "--car", "gadfly", "--car", "bramble", "--event", "gates", "--seed", "3", "--record", file);
  site.extras.set("films/native.fishtail", readFileSync(file));
  const page = await site.newcomer(t);
  await visit(page, "?replay=films/native.fishtail&at=0:06", "Replay");
  await click(page, BUTTONS.takeOver);
  await onScreen(page, "Match");
  const taken = await until("the take-over", async () => (await phasesStored(page)).at(-1));
  // A phase is a fifth of a second.
  assert.equal(taken.hash, phasesOf(readFileSync(file))[30].hash);
});

test("a link to a replay on another site fetches nothing", async (t) => {
  const page = await site.newcomer(t);
  site.extras.set("a.fishtail", readFileSync(join(PROJECT, "tests/pinned/00.fishtail")));
  /** @type {string[]} */
  const asked = [];
  page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await visit(page, `?replay=${site.address.replace("127.0.0.1", "localhost")}a.fishtail`);
  assert(asked.some((it) => it.endsWith("fishtail.pack")) && !asked.some((it) => it.endsWith("a.fishtail")));
});

test("a dropped file is kept, and a backup takes it to another browser", async (t) => {
  const [page, map] = [await site.newcomer(t), readFileSync(join(PROJECT, "levels/arenas/bullring.toml"))];
  await visit(page);
  await drop(page, "pit.toml", map);
  await until("the map", async () => (await stored(page, "arenas/")).at(0));
  await click(page, BUTTONS.library);
  await onScreen(page, "Replays and saves");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, BUTTONS.backUp)]);
  const backup = join(site.scratch, download.suggestedFilename());
  await download.saveAs(backup);
  await page.close();

  const other = await site.newcomer(t);
  await visit(other);
  await click(other, BUTTONS.library);
  await onScreen(other, "Replays and saves");
  const [chooser] = await Promise.all([other.waitForEvent("filechooser"), click(other, BUTTONS.openAFile)]);
  await chooser.setFiles(backup);
  const arrived = await until("the map", async () => (await stored(other, "arenas/")).at(0));
  assert.deepEqual(arrived, { name: "arenas/pit.toml", bytes: map });
});

test("a hidden tab falls silent and stops its match, and the sound comes back with it", async (t) => {
  const page = await site.newcomer(t);
  await page.addInitScript(() => {
    const play = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (/** @type {Parameters<typeof play>} */ ...args) {
      const isAudible = this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
      if (isAudible) Object.assign(window, { sound: this.context });
      play.apply(this, args);
    };
  });
  const soundIs = (/** @type {string} */ state) =>
    until(`${state} sound`, () => page.evaluate((state) => Reflect.get(window, "sound")?.state === state, state));
  // A browser without a screen never hides a tab by itself.
  const hide = (/** @type {boolean} */ value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      Object.defineProperty(document, "visibilityState", { value: value ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);
  await visit(page);
  await press(page, "Enter");
  await onScreen(page, "Match");
  for (const key of ["Period", "Space"]) await press(page, key);
  await soundIs("running");
  await hide(true);
  await soundIs("suspended");
  await hide(false);
  await soundIs("running");
  // The menu that has opened ignores the key that plays a phase.
  const phases = await until("the recording", async () => (await phasesStored(page)).length || undefined);
  for (let step = 0; step < 12; step++) await press(page, "Period");
  assert.equal((await phasesStored(page)).length, phases);
});

test("without WebGL2 the page says so", async (t) => {
  const page = await site.newcomer(t);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(site.address);
  await page.getByText("needs WebGL2").waitFor();
});

test("after one visit it plays with the server gone", async (t) => {
  const own = await Site.start();
  t.after(() => own.stop());
  const [page, address] = [await own.newcomer(t), own.address];
  await page.goto(address);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  own.server.close();
  own.server.closeAllConnections();
  await page.goto(`${address}?at=1`);
  await onScreen(page);
});
