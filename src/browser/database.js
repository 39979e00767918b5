// The player's files. The game cannot wait for IndexedDB, so all of them are held in memory, and each change is stored
// as soon as the frame ends. Tabs tell each other of their changes. `src/files/storage/database.rs` calls this.

import { report } from "./trouble.js";

/** @typedef {{ path: string, bytes: Uint8Array, written: number, version: number }} StoredFile */

/** Only what lies in this folder is stored. */
const HOME = "fishtail/";
const TABLE = "files";
/** Each copy of the site has its own, so that one host can serve several. */
const NAME = `fishtail at ${new URL(".", location.href).pathname}`;
const WAY_OUT = "To keep it, use Back up everything, under Replays and saves.";

/** As this tab sees them. @type {Map<string, StoredFile>} */
const files = new Map();
/** The version of each that was in the database when this tab last looked. @type {Map<string, number>} */
const seen = new Map();
/** The paths whose changes are yet to be stored. @type {Set<string>} */
const unstored = new Set();
/** Where each unstored move leads. Its two halves are stored together or not at all. @type {Map<string, string>} */
const moves = new Map();
/** Files for which there was no room. They wait until something is deleted. @type {Set<StoredFile | undefined>} */
const tooLarge = new Set();
const otherTabs = new BroadcastChannel(NAME);
/** @type {IDBDatabase | undefined} */
let database;
let [isStoring, hasFailed] = [false, false];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Takes a file as the database has it. @param {string} path @param {StoredFile | undefined} file */
function adopt(path, file) {
  file ? files.set(path, file) : files.delete(path);
  file ? seen.set(path, file.version) : seen.delete(path);
}

export async function open() {
  try {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE, { keyPath: "path" });
    const opened = await answer(opening);
    otherTabs.onmessage = (/** @type {MessageEvent<string[]>} */ { data }) => {
      const table = opened.transaction(TABLE).objectStore(TABLE);
      data.forEach((path) => answer(table.get(path)).then((file) => unstored.has(path) || adopt(path, file)));
    };
    /** @type {StoredFile[]} */
    const all = await answer(opened.transaction(TABLE).objectStore(TABLE).getAll());
    all.forEach((file) => adopt(file.path, file));
    database = opened;
  } catch {
    hasFailed = true;
    report(`This browser forbids the game to store anything, so all will be gone when the tab closes. ${WAY_OUT}`);
  }
  addEventListener("beforeunload", (event) => hasFailed && unstored.size > 0 && event.preventDefault());
}

/** A path like that one, which is not taken. @param {string} path @param {IDBValidKey[]} taken */
function beside(path, taken) {
  for (let copy = 2; ; copy++) {
    const other = path.replace(/(\.[^./]*)?$/, `+${copy}$1`);
    if (!files.has(other) && !taken.includes(other)) return other;
  }
}

/**
 * In one transaction, but nothing over a version that this tab has not seen.
 * @param {IDBDatabase} into @param {string[]} paths
 */
async function storeChanges(into, paths) {
  const changes = paths.map((path) => ({ path, ours: files.get(path) }));
  const transaction = into.transaction(TABLE, "readwrite");
  const table = transaction.objectStore(TABLE);
  const done = new Promise((resolve, reject) => {
    [transaction.oncomplete, transaction.onabort] = [resolve, () => reject(transaction.error)];
  });
  /** @type {[IDBValidKey[], ...(StoredFile | undefined)[]]} */
  const [taken, ...stored] = await Promise.all([
    answer(table.getAllKeys()),
    ...changes.map(({ path }) => answer(table.get(path))),
  ]);
  const outcomes = changes.map(({ path, ours }, index) => {
    const theirs = stored[index];
    const clashes = theirs !== undefined && theirs.version !== seen.get(path);
    const aside = clashes && ours ? { ...ours, path: beside(path, taken) } : undefined;
    if (aside) table.put(aside);
    else if (!clashes) ours ? table.put(ours) : table.delete(path);
    return { path, ours, aside, now: clashes ? theirs : ours };
  });
  transaction.commit();
  await done;
  for (const { path, ours, aside, now } of outcomes) {
    if (files.get(path) === ours) {
      unstored.delete(path);
      moves.delete(path);
      adopt(path, now);
    } else if (now === ours) {
      // It has been changed again meanwhile.
      now ? seen.set(path, now.version) : seen.delete(path);
    }
    if (aside) {
      adopt(aside.path, aside);
      report(`Another tab changed ${path} at the same moment. That stands, and yours is kept as ${aside.path}.`);
    }
  }
  otherTabs.postMessage(outcomes.flatMap(({ path, aside }) => (aside ? [path, aside.path] : [path])));
}

/** The unstored changes that may fit, in groups that belong together, the smallest first. */
function groups() {
  /** @type {Map<string, string[]>} */
  const byEnd = new Map();
  for (const path of unstored) {
    const end = moves.get(path) ?? path;
    if (!tooLarge.has(files.get(end))) byEnd.set(end, [...(byEnd.get(end) ?? []), path]);
  }
  return [...byEnd].map(([end, paths]) => ({ file: files.get(end), paths })).sort((a, b) => (a.file?.bytes.length ?? 0) - (b.file?.bytes.length ?? 0));
}

/** @param {string} cause */
function fail(cause) {
  if (!hasFailed) report(`The browser's storage ${cause}. Your latest play will be gone when the tab closes. ${WAY_OUT}`);
  hasFailed = true;
}

/** What fails stays in memory, and is tried again with a later change. */
async function store() {
  if (isStoring || !database) return;
  isStoring = true;
  // The rest of this frame's changes go with it.
  await Promise.resolve();
  // Once there has been no room, one large file must not hold up the small ones.
  for (let isTight = hasFailed, due = groups(); due.length > 0; due = groups()) {
    try {
      await storeChanges(database, isTight ? due[0].paths : due.flatMap(({ paths }) => paths));
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      if (!isFull || (isTight && !due[0].file)) {
        fail(`has failed (${error})`);
        break;
      } else if (isTight) {
        tooLarge.add(due[0].file);
        fail("is full; deleting replays makes room");
      }
      isTight = true;
    }
  }
  hasFailed &&= unstored.size > 0;
  isStoring = false;
}

/** @param {string} path */
function note(path) {
  if (!path.startsWith(HOME)) return;
  unstored.add(path);
  store();
}

/** Asks the browser not to clear the files when space is short. Firefox asks the player in turn, so a backup is the time. */
export function askToKeep() {
  navigator.storage?.persist();
}

/** The names of what lies directly in it. @param {string} folder */
export function list(folder) {
  const inside = [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
  return [...new Set(inside.map((path) => path.slice(folder.length + 1).split("/")[0]))];
}

export const read = (/** @type {string} */ path) => files.get(path)?.bytes;
export const size = (/** @type {string} */ path) => files.get(path)?.bytes.length ?? 0;
export const written = (/** @type {string} */ path) => files.get(path)?.written;

/** @param {string} path @param {Uint8Array} bytes A view of the game's memory. @param {number} [time] */
export function write(path, bytes, time) {
  // The game tells by the time whether a file has changed.
  const now = Math.max(Date.now(), (written(path) ?? 0) + 1);
  tooLarge.delete(files.get(path));
  files.set(path, { path, bytes: bytes.slice(), written: time ?? now, version: Math.random() });
  note(path);
}

/** @param {string} path */
export function remove(path) {
  files.delete(path);
  tooLarge.clear();
  note(path);
}

/** @param {string} from @param {string} to */
export function rename(from, to) {
  write(to, read(from) ?? new Uint8Array(), written(from));
  moves.forEach((end, start) => end === from && moves.set(start, to));
  moves.set(from, to).delete(to);
  remove(from);
}

/** Lets the game read a file from outside, which is not stored. Returns its path. @param {string} name @param {ArrayBuffer} bytes */
export function hold(name, bytes) {
  const plain = name.replaceAll("/", "_");
  const path = files.has(plain) ? beside(plain, []) : plain;
  write(path, new Uint8Array(bytes));
  return path;
}

/** Of every file from outside. */
export function letGo() {
  files.forEach((_, path) => path.startsWith(HOME) || files.delete(path));
}
