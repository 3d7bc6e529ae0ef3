// In the worker: copies the screens' saved states between Python's folder and IndexedDB.
// Each load of a page has a name, and one record. If storage is refused, only the resume is lost.

export const FOLDER = "/state";
const [DATABASE, VERSION, STORE] = ["kitchen-table", 1, "hands"];
const MOST_KEPT = 300;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open(DATABASE, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE).createIndex("when", "when");
  const database = await result(request);
  database.onversionchange = () => database.close();
  const store = database.transaction(STORE, "readwrite").objectStore(STORE);
  const oldestFirst = await result(store.index("when").getAllKeys());
  for (const name of oldestFirst.slice(0, -MOST_KEPT)) store.delete(name);
  return database;
}

const opening = openDatabase().catch(() => null);

export class SavedHands {
  recalled = new Set();
  inherited = new Set();

  constructor(files) {
    this.files = files;
    files.mkdir(FOLDER);
  }

  async store(mode) {
    return (await opening).transaction(STORE, mode).objectStore(STORE);
  }

  async recall({ tab, earlier }) {
    this.tab ??= tab;
    const names = [tab, ...earlier].filter((name) => !this.recalled.has(name));
    try {
      const store = await this.store("readonly");
      const records = await Promise.all(names.map((name) => result(store.get(name))));
      names.forEach((name, at) => this.unpack(name, records[at]?.files ?? {}));
    } catch (error) {
      console.warn("Saved hands can't be read.", error);
    }
  }

  unpack(name, files) {
    this.recalled.add(name);
    for (const [file, text] of Object.entries(files)) {
      this.files.writeFile(`${FOLDER}/${file}`, text);
      if (name !== this.tab) this.inherited.add(file);
    }
  }

  async keep(onRefusal) {
    const isOwn = (file) => file.endsWith(".json") && !this.inherited.has(file);
    const read = (file) => [file, this.files.readFile(`${FOLDER}/${file}`, { encoding: "utf8" })];
    const own = this.files.readdir(FOLDER).filter(isOwn).map(read);
    if (!own.length || String(own) === this.latest) return;
    this.latest = String(own);
    try {
      const store = await this.store("readwrite");
      store.put({ files: Object.fromEntries(own), when: Date.now() }, this.tab);
      store.transaction.onabort = onRefusal; // as when there is no room
      store.transaction.commit(); // now, since the next job may keep this worker busy until it is ended
    } catch {
      onRefusal();
    }
  }
}
