// What stays on this device: JSON values by key. If storage is refused, they last as long as the page.
/* exported device */

const device = {
  PREFIX: "kt-kept-v1/",
  LONGEST: 20_000,
  DEEPEST: 100, // a kernel can't read a message that is nested without end
  unsaved: (window.ktUnsaved ??= {}),

  all() {
    const found = {};
    try {
      for (const [name, text] of Object.entries(localStorage)) {
        if (name.startsWith(this.PREFIX)) found[name.slice(this.PREFIX.length)] = this.read(text);
      }
    } catch {
      // Refused: `unsaved` has all there is.
    }
    const entries = Object.entries({ ...found, ...this.unsaved });
    return Object.fromEntries(entries.filter(([, value]) => value !== null).sort());
  },

  // What a screen is told. Its kernel may be in another time zone, so the date goes too.
  forScreens() {
    const now = new Date();
    const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
    return { ...this.all(), today };
  },

  read(text) {
    try {
      if (text.length > this.LONGEST) return null;
      const value = JSON.parse(text);
      return text.replace(/"(?:[^"\\]|\\.)*"/g, "").split(/[[{]/).length > this.DEEPEST ? null : value;
    } catch {
      return null;
    }
  },

  // Null forgets the key. Returns whether it will outlast the page.
  keep(key, news) {
    const value = news && key.startsWith("first-tries/") ? this.withFirstTries(this.all()[key], news) : news;
    const text = JSON.stringify(value);
    this.unsaved[key] = value;
    try {
      if (value === null) localStorage.removeItem(this.PREFIX + key);
      else if (this.read(text) === null) return false;
      else localStorage.setItem(this.PREFIX + key, text);
    } catch {
      return false;
    }
    delete this.unsaved[key];
    return true;
  },

  // A first try stands, whatever a tab that has not heard of it goes on to say.
  withFirstTries(old, news) {
    if (old?.version > news.version) return old;
    const joined = Object.entries(news.skills).map(([skill, tries]) => {
      const earlier = old?.skills?.[skill];
      return [skill, { ...tries, ...(typeof earlier === "object" && earlier) }];
    });
    const skills = { ...(typeof old?.skills === "object" && old.skills), ...Object.fromEntries(joined) };
    const isNews = JSON.stringify(skills) !== JSON.stringify(old?.skills);
    return { ...news, skills, since: old?.since ?? Date.now(), when: isNews ? Date.now() : old.when };
  },

  // Or a browser that is short of room may clear it all. Some ask the learner, so ask only once.
  askToPersist() {
    this.persisted ??= navigator.storage?.persist?.().catch(() => false);
  },

  // Where the learner has got to in a lesson, whatever damage the record has come to.
  progress(lesson) {
    const { at, done, stages, when } = this.all()[`lesson/${lesson}`] ?? {};
    return {
      at: typeof at === "string" ? at : "",
      done: Array.isArray(done) ? done : [],
      stages: Number.isInteger(stages) ? stages : 0,
      when: Number.isFinite(when) ? when : 0,
    };
  },

  // House rules, our games, a night's tab, a teacher's list and their marks are not progress.
  isProgress: (key) => !/^(reset|our-games|set-lessons)$|^(for-real|marks)\/|\/rules$/.test(key),

  // Tabs name their saved screens by "reset", so they start afresh too.
  reset() {
    for (const key in this.all()) if (this.isProgress(key)) this.keep(key, null);
    this.keep("reset", Date.now());
  },
};
