// Keeps games' files in IndexedDB, whose transactions are the lock between tabs. A file's key is
// its path, such as /troupe/ID/save. A slot's file is under "whole:" and its path, and its first
// bytes are also under "start:" and its path, so that a list of slots reads none of them whole.
/* global fromBase64, toBase64 */
/* exported Files */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Does the work in one transaction, and waits until that is on disk.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<void>} work
 */
async function transact(mode, work) {
  const opening = indexedDB.open("troupe", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await resultOf(opening);
  try {
    const transaction = database.transaction("files", mode, { durability: "strict" });
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      work(transaction.objectStore("files")).catch((error) => {
        reject(error);
        if (!transaction.error) transaction.abort();
      });
    });
  } finally {
    database.close();
  }
}

/** @param {IDBObjectStore} store @param {string} prefix @returns {Promise<Map<string, Uint8Array>>} */
async function storedUnder(store, prefix) {
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const [paths, contents] = await Promise.all([resultOf(store.getAllKeys(range)), resultOf(store.getAll(range))]);
  return new Map(paths.map((path, index) => [String(path), contents[index]]));
}

/** The keys in local storage that begin so, in order. @param {string} prefix */
function localKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort();
  } catch {
    return []; // it is forbidden here
  }
}

/** @param {string} key */
function localFile(key) {
  const text = localStorage.getItem(key) ?? "";
  try {
    return fromBase64(text);
  } catch {
    return new TextEncoder().encode(text); // for the game to find damaged, and set aside
  }
}

/** @param {string} path */
const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** As in src/platform/storage.hpp. */
const slotPrefix = "slot-";
const slotStartBytes = 8400;

/** @param {IDBObjectStore} store @param {string} path @param {Uint8Array} [bytes] none to remove it */
function storeFile(store, path, bytes) {
  /** @param {string} key @param {Uint8Array} [value] */
  const set = (key, value) => (value ? store.put(value, key) : store.delete(key));
  if (!path.startsWith(folderOf(path) + slotPrefix)) return void set(path, bytes);
  set(`whole:${path}`, bytes);
  set(`start:${path}`, bytes?.slice(0, slotStartBytes));
}

/**
 * Local storage is small, but is written at once. So it holds the stashes of closing pages, and
 * it is where Troupe 0.2 kept all files.
 */
class Files {
  constructor() {
    /** What the game sees: all as it starts, and then a folder in each edit. @type {Map<string, Uint8Array>} */
    this.view = new Map();
    this.unreadable = false;
    /** The paths that an edit has written or removed. @type {Set<string>} */
    this.changed = new Set();
    /** The keys of the stashes that it was given. @type {Set<string>} */
    this.taken = new Set();
    /** The slots that an edit has asked for, and whether each is in view. @type {Map<string, boolean>} */
    this.slots = new Map();
    this.edits = Promise.resolve();
    this.lastStash = "";
  }

  /** Reads all but the slots, of which it reads the starts, since only the running game knows its id, and it cannot wait. */
  async load() {
    let stored = this.view;
    const reading = transact("readonly", async (store) => {
      const [files, starts] = await Promise.all([storedUnder(store, "/troupe/"), storedUnder(store, "start:/troupe/")]);
      for (const [key, start] of starts) files.set(key.slice("start:".length), start);
      stored = files;
    });
    const patience = new Promise((_, reject) => setTimeout(reject, 20_000));
    this.unreadable = await Promise.race([reading, patience]).then(() => false, () => true);
    this.show(stored, "/troupe/");
  }

  /**
   * Makes those the view. A folder that has nothing in the database yet gets its files from local
   * storage, whose keys are returned.
   * @param {Map<string, Uint8Array>} stored @param {string} prefix
   */
  show(stored, prefix) {
    const folders = new Set([...stored.keys()].map(folderOf));
    const old = localKeys(prefix).filter((key) => !folders.has(folderOf(key)));
    for (const key of old) stored.set(key, localFile(key));
    this.view = stored;
    this.changed = new Set(old);
    this.taken.clear();
    this.slots.clear();
    return old;
  }

  /** @param {string} path @param {Uint8Array} bytes */
  write(path, bytes) {
    this.view.set(path, bytes);
    this.changed.add(path);
  }

  /** @param {string} path */
  setAside(path) {
    let aside = `${path}.damaged`;
    for (let number = 2; this.view.has(aside); ++number) aside = `${path}.damaged.${number}`;
    this.write(aside, this.view.get(path) ?? new Uint8Array());
    this.remove(path);
  }

  /** @param {string} path */
  remove(path) {
    this.view.delete(path);
    this.changed.add(path);
  }

  /** @param {string} folder */
  slotNames(folder) {
    const paths = [...this.view.keys()].filter((path) => path.startsWith(folder + slotPrefix));
    return new TextEncoder().encode(paths.map((path) => `${path.slice(folder.length)}\n`).join(""));
  }

  /** Whether it is in view. @param {string} path */
  wantSlot(path) {
    if (!this.slots.has(path)) this.slots.set(path, false);
    return this.slots.get(path);
  }

  /**
   * Brings the wanted slots into view, with their backups. False if there were none.
   * @param {IDBObjectStore} store
   */
  async showWantedSlots(store) {
    const wanted = [...this.slots.keys()].filter((path) => !this.slots.get(path));
    for (const path of wanted) {
      const keys = await resultOf(store.getAllKeys(IDBKeyRange.bound(`whole:${path}`, `whole:${path}.\uffff`)));
      for (const file of keys.map((key) => String(key).slice("whole:".length))) {
        // Of those that were set aside, only the names matter.
        if (file.includes(".damaged")) this.view.set(file, new Uint8Array());
        else if ([path, `${path}.backup`].includes(file)) this.view.set(file, await resultOf(store.get(`whole:${file}`)));
      }
      this.slots.set(path, true);
    }
    return wanted.length > 0;
  }

  /** @param {string} folder @param {Uint8Array} bytes */
  stash(folder, bytes) {
    if (bytes.length > 4_000_000) return; // no browser has the room
    const key = `stash:${folder}${Date.now()}-${Math.random()}`;
    try {
      localStorage.setItem(key, toBase64(bytes));
      localStorage.removeItem(this.lastStash);
      this.lastStash = key;
    } catch {
      // The edit that it stands in for may still be made.
    }
  }

  /** The last stashes that were used. Removing one is no part of a transaction, and may not happen. @param {string} folder */
  usedStashes(folder) {
    return new TextDecoder().decode(this.view.get(`${folder}stashes`)).split("\n");
  }

  /** @param {string} folder @param {number} index */
  takeStash(folder, index) {
    const used = this.usedStashes(folder);
    const key = localKeys(`stash:${folder}`).filter((other) => !used.includes(other))[index];
    if (key === undefined) return undefined;
    this.taken.add(key);
    return localFile(key);
  }

  /**
   * After all earlier edits, calls `make` with the folder in view and locked, and then `done`.
   * @param {string} folder
   * @param {boolean} mayWrite
   * @param {() => boolean} make false to undo it
   * @param {(fault?: Error) => void} done
   */
  edit(folder, mayWrite, make, done) {
    /** @type {string[]} */
    let spent = [];
    const work = async (/** @type {IDBObjectStore} */ store) => {
      const moved = this.show(await storedUnder(store, folder), folder);
      this.unreadable = false;
      do {
        if (!make()) throw new Error("the game undid its edit");
      } while (await this.showWantedSlots(store));
      if (!mayWrite) return;
      const used = [...this.usedStashes(folder), ...this.taken];
      if (this.taken.size > 0) this.write(`${folder}stashes`, new TextEncoder().encode(used.slice(-100).join("\n")));
      for (const path of this.changed) storeFile(store, path, this.view.get(path));
      spent = [...moved, ...localKeys(`stash:${folder}`).filter((key) => used.includes(key))];
    };
    this.edits = this.edits.then(async () => {
      const fault = await transact(mayWrite ? "readwrite" : "readonly", work).then(() => undefined, (error) => error ?? new Error("aborted"));
      this.view = new Map();
      done(fault);
      if (!fault) for (const key of spent) localStorage.removeItem(key);
    }).catch(console.error);
  }
}
