// Serves `dist/` as the plainest host would, from a sub-path, and drives it in Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PROJECT = join(import.meta.dirname, "../..");
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
const SUB_PATH = "/some/where/";
/** In milliseconds. Software rendering is slow. */
const PATIENCE = 120_000;

/** Runs the desktop build. @param {...string} args */
export function fishtail(...args) {
  return execFileSync(process.env.FISHTAIL ?? "fishtail", args, { encoding: "utf8" });
}

export class Site {
  /** More files to serve, by name. @type {Map<string, Buffer>} */
  extras = new Map();
  scratch = mkdtempSync(join(tmpdir(), "fishtail-"));
  server = createServer((request, response) => {
    const name = new URL(request.url ?? "", "http://localhost").pathname.replace(SUB_PATH, "") || "index.html";
    try {
      const bytes = this.extras.get(name) ?? readFileSync(join(PROJECT, "dist", name));
      response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream").end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });

  /** @param {import("playwright-core").Browser} browser */
  constructor(browser) {
    this.browser = browser;
  }

  static async start() {
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
    const site = new Site(await chromium.launch({ executablePath, args }));
    await once(site.server.listen(0, "127.0.0.1"), "listening");
    return site;
  }

  get address() {
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.server.address());
    return `http://127.0.0.1:${port}${SUB_PATH}`;
  }

  /** A browser in which nothing is stored, which closes with the test. @param {import("node:test").TestContext} test */
  async newcomer(test) {
    const context = await this.browser.newContext({ viewport: { width: 640, height: 360 } });
    context.setDefaultTimeout(PATIENCE);
    test.after(() => context.close());
    return context.newPage();
  }

  /** Goes to an empty page of the site. Returns the address of the game's scripts. @param {Page} page */
  async openBlank(page) {
    this.extras.set("blank.html", Buffer.from("<!doctype html>"));
    await page.goto(`${this.address}blank.html`);
    return this.address + readdirSync(join(PROJECT, "dist")).find((it) => it.startsWith("game-"));
  }

  async stop() {
    await this.browser.close();
    this.server.closeAllConnections();
    this.server.close();
    rmSync(this.scratch, { recursive: true });
  }
}

/** @template T @param {string} what @param {() => Promise<T>} find @returns {Promise<NonNullable<T>>} */
export async function until(what, find) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(200)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** The tab is named for the screen on show. @param {Page} page @param {string} [screen] */
export async function onScreen(page, screen) {
  const title = screen ? `Fishtail · ${screen}` : "Fishtail";
  await until(title, async () => (await page.title()) === title);
  await frames(page, 12);
}

/** @param {Page} page @param {number} count */
export async function frames(page, count) {
  for (let frame = 0; frame < count; frame++) {
    await page.evaluate(() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 35)));
  }
}

/** At a point of the game's 1280 by 720 layout. @param {Page} page @param {readonly number[]} point */
export async function click(page, [x, y]) {
  const scale = (page.viewportSize()?.width ?? 1280) / 1280;
  await page.mouse.move(x * scale, y * scale);
  await frames(page, 2);
  await page.mouse.click(x * scale, y * scale);
  await frames(page, 4);
}

/** @param {Page} page @param {string} key */
export async function press(page, key) {
  await page.keyboard.press(key);
  await frames(page, 3);
}

/** What is in the database itself, under a folder of the player's. @param {Page} page @param {string} folder */
export async function stored(page, folder) {
  const all = await page.evaluate(async () => {
    /** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
    const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await answer(indexedDB.open(`fishtail at ${new URL(".", location.href).pathname}`));
    /** @type {{ path: string, bytes: Uint8Array }[]} */
    const files = await answer(database.transaction("files").objectStore("files").getAll());
    database.close();
    return files;
  });
  const inside = all.filter(({ path }) => path.startsWith(`fishtail/${folder}`));
  return inside.map(({ path, bytes }) => ({ name: path.replace("fishtail/", ""), bytes: Buffer.from(bytes) }));
}

/** @param {Page} page @param {string} name @param {Buffer} bytes */
export async function drop(page, name, bytes) {
  await page.evaluate(
    ({ name, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { name, bytes: new Uint8Array(bytes) },
  );
}
