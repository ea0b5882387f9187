// The engine's files are in memory. This keeps some of its folders in IndexedDB, a record to a file.
//
// Emscripten's IDBFS would do nearly the same, but it makes the database match the one tab, and so
// deletes what another has saved. Here a tab stores only what it has changed, and tells the others.

export function writeFile(FS, path, bytes) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, bytes, { canOwn: true });
}

function answerOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Storage {
  #FS; #folders; #onFailure; #database; #otherTabs;
  #stamps; // of the files as they were last stored, by path
  #stored = new Set();

  /** Files that are in the folders now are stored only if they change. */
  constructor(FS, folders, onFailure) {
    this.#FS = FS;
    this.#folders = folders;
    this.#onFailure = onFailure;
    for (const folder of folders) FS.mkdirTree(folder);
    this.#stamps = this.#look();
  }

  /** Brings back what was stored under this name. */
  async open(name) {
    try {
      const request = indexedDB.open(name, 1);
      request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
      const database = await answerOf(request);
      this.#take(await answerOf(database.transaction("files").objectStore("files").getAll()));
      this.#database = database;
      this.#otherTabs = new BroadcastChannel(name);
      this.#otherTabs.onmessage = (event) => this.#take(event.data);
    } catch (error) {
      this.#onFailure(error);
    }
  }

  /** The paths under a folder that the engine wrote, on this visit or an earlier one. */
  pathsIn(folder) {
    return [...this.#stored].filter((path) => path.startsWith(`${folder}/`)).sort();
  }

  /** Stores all that has changed, whole or not at all. */
  async store() {
    const records = this.#changes();
    if (!records.length || !this.#database) return;
    try {
      const transaction = this.#database.transaction("files", "readwrite", { durability: "strict" });
      const files = transaction.objectStore("files");
      for (const record of records) {
        if (record.bytes) files.put(record);
        else files.delete(record.path);
      }
      transaction.commit();
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      this.#otherTabs.postMessage(records);
    } catch (error) {
      this.#onFailure(error);
    }
  }

  #stampOf(path) {
    const { ino, mtime, size } = this.#FS.stat(path);
    return `${ino} ${mtime.getTime()} ${size}`;
  }

  #look(folders = this.#folders, stamps = new Map()) {
    const FS = this.#FS;
    for (const folder of folders) {
      for (const name of FS.readdir(folder)) {
        if (name.startsWith(".")) continue;
        const path = `${folder}/${name}`;
        if (FS.isDir(FS.stat(path).mode)) this.#look([path], stamps);
        else stamps.set(path, this.#stampOf(path));
      }
    }
    return stamps;
  }

  /** A record without bytes is a file that is gone. */
  #changes() {
    const before = this.#stamps;
    this.#stamps = this.#look();
    const records = [];
    for (const [path, stamp] of this.#stamps) {
      if (stamp === before.get(path)) continue;
      const written = this.#FS.stat(path).mtime.getTime();
      records.push({ path, written, bytes: this.#FS.readFile(path) });
      this.#stored.add(path);
    }
    for (const path of before.keys()) {
      if (this.#stamps.has(path)) continue;
      records.push({ path });
      this.#stored.delete(path);
    }
    return records;
  }

  #take(records) {
    for (const { path, written, bytes } of records) {
      if (bytes) {
        writeFile(this.#FS, path, bytes);
        this.#FS.utime(path, written, written);
        this.#stamps.set(path, this.#stampOf(path));
        this.#stored.add(path);
      } else if (this.#stamps.delete(path)) {
        this.#stored.delete(path);
        if (this.#FS.analyzePath(path).exists) this.#FS.unlink(path);
      }
    }
  }
}
