// `database.js` against a real IndexedDB.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Site, stored, until } from "./site.js";

/** @typedef {import("./site.js").Page} Page */

const site = await Site.start();
after(() => site.stop());

/** @param {Page} page */
async function tab(page) {
  return page.evaluateHandle(async (folder) => {
    /** @type {typeof import("../../src/browser/database.js")} */
    const database = await import(`${folder}/database.js`);
    /** @type {typeof import("../../src/browser/trouble.js")} */
    const { takeTrouble } = await import(`${folder}/trouble.js`);
    await database.open();
    const put = (/** @type {string} */ name, /** @type {string} */ text) =>
      database.write(`fishtail/${name}`, new TextEncoder().encode(text));
    const get = (/** @type {string} */ name) => new TextDecoder().decode(database.read(`fishtail/${name}`));
    return { ...database, takeTrouble, put, get };
  }, await site.openBlank(page));
}

/** Waits until that is all that is stored. @param {Page} page @param {Record<string, string>} expected */
async function settles(page, expected) {
  const now = async () => Object.fromEntries((await stored(page, "")).map((it) => [it.name, it.bytes.toString()]));
  await until(JSON.stringify(expected), async () => JSON.stringify(await now()) === JSON.stringify(expected));
}

test("two tabs see each other's writes, moves and deletions", async (t) => {
  const page = await site.newcomer(t);
  const [one, other] = [await tab(page), await tab(await page.context().newPage())];
  await one.evaluate((it) => (it.put("a.toml", "first"), it.put("b.toml", "b")));
  await until("the write", () => other.evaluate((it) => it.get("a.toml") === "first"));
  await other.evaluate((it) => {
    it.put("a.toml", "second");
    it.rename("fishtail/a.toml", "fishtail/kept/a.toml");
    it.remove("fishtail/b.toml");
  });
  await settles(page, { "kept/a.toml": "second" });
  await until("the move", () => one.evaluate((it) => it.list("fishtail").join() === "kept"));
  assert.equal(await other.evaluate((it) => it.takeTrouble()), undefined);
});

test("a tab that has not heard of a change neither overwrites nor deletes it", async (t) => {
  const page = await site.newcomer(t);
  const one = await tab(page);
  await one.evaluate((it) => (it.put("a.toml", "old"), it.put("b.toml", "old")));
  await settles(page, { "a.toml": "old", "b.toml": "old" });
  const deaf = await page.context().newPage();
  await deaf.addInitScript(() => Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }));
  const other = await tab(deaf);
  await one.evaluate((it) => (it.put("a.toml", "one's"), it.put("b.toml", "one's")));
  await settles(page, { "a.toml": "one's", "b.toml": "one's" });
  await other.evaluate((it) => (it.put("a.toml", "the other's"), it.remove("fishtail/b.toml")));
  await settles(page, { "a+2.toml": "the other's", "a.toml": "one's", "b.toml": "one's" });
  assert.match(await until("the message", () => other.evaluate((it) => it.takeTrouble())), /kept as fishtail\/a\+2.toml/);
});

test("a full store says so, and a file that does not fit holds up no other", async (t) => {
  const page = await site.newcomer(t);
  const limit = { origin: new URL(site.address).origin, quotaSize: 1 << 20 };
  await site.openBlank(page);
  await (await page.context().newCDPSession(page)).send("Storage.overrideQuotaForOrigin", limit);
  const one = await tab(page);
  await one.evaluate((it) => {
    // The browser would pack anything regular.
    it.write("fishtail/huge", Uint8Array.from({ length: 4 << 20 }, () => 256 * Math.random()));
    it.put("a.toml", "small");
  });
  assert.match(await until("the message", () => one.evaluate((it) => it.takeTrouble())), /storage is full/);
  await one.evaluate((it) => it.put("b.toml", "later"));
  await settles(page, { "a.toml": "small", "b.toml": "later" });
  assert.equal(await one.evaluate((it) => it.size("fishtail/huge")), 4 << 20);
});

test("a forbidden store says so, and files last as long as the tab", async (t) => {
  const page = await site.newcomer(t);
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const one = await tab(page);
  assert.match((await one.evaluate((it) => it.takeTrouble())) ?? "", /forbids/);
  assert.equal(await one.evaluate((it) => (it.put("a.toml", "here"), it.get("a.toml"))), "here");
});
