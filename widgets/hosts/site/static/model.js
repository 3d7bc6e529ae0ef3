// What panel.js takes for a Jupyter widget's model. Until Python has caught up, it answers from
// the pages that were rendered ahead, and Python hears the same messages afterwards.
/* global device */
import { stored, tabNames } from "./panel.js";

const UNBIDDEN = ["hello", "resize", "work"];
const WORK = "work ";
const TAP_IS_KEPT = "Your tap is kept, and will be answered in a moment.";
const CHANGED = "The table changed while it was loading, so choose again.";
const RETURNING = "Your table will be here in a moment.";

// Taps from before a reset may be another student's.
const CARRIED = `kt-taps-v1${location.pathname}${device.all().reset ?? ""}`;

// A page asks for more work only if that was rehearsed, or once Python has caught up.
const resting = (page) => page?.replace(/<span hidden="" data-tick="0" data-action="work"><\/span>/, "");
const differ = (pages, shown) =>
  Object.entries(pages).some(([width, page]) => resting(page) !== resting(shown[width] ?? shown.narrow));

// A rehearsal takes place on the first of January, 2999.
function dated(keep, today) {
  const withDay = (_, day) => new Date(Date.parse(today) + (day - 1) * 86_400_000).toISOString().slice(0, 10);
  return JSON.parse(JSON.stringify(keep).replace(/2999-01-(\d\d)/g, withDay));
}

// Everything that Python has told the device to keep. A message that waited in line is behind on it.
const keeps = [];

function upToDate(message, keepsKnown) {
  if (!message.kept) return message;
  const entries = Object.entries(Object.assign({}, message.kept, ...keeps.slice(keepsKnown)));
  return { ...message, kept: Object.fromEntries(entries.filter(([, value]) => value !== null)) };
}

// What Python has not yet heard outlasts a reload, even into a new build.
export function carryTapsOver(models, python) {
  addEventListener("pagehide", () => {
    const records = python.line.map((task) => task.record?.());
    // The tap that Python has in hand may have been saved already, and must not count twice.
    const inHand = python.isBusy && records[0]?.seen;
    const waiting = records.slice(inHand ? 1 : 0).filter(Boolean);
    const greetings = models.flatMap((model) => model.greetings().map(([, details]) => details));
    const carried = waiting.some(({ seen }) => seen) ? [...greetings, ...waiting] : [];
    stored("sessionStorage", CARRIED, JSON.stringify(carried));
  });
  for (const { screen, message, seen } of JSON.parse(stored("sessionStorage", CARRIED) ?? "[]")) {
    const value = message.action === "hello" ? { ...message.value, ...tabNames() } : message.value;
    models[screen]?.send({ ...message, value }, seen || undefined);
  }
  stored("sessionStorage", CARRIED, "[]");
}

export class Model {
  dependable = true;
  listeners = { "change:turn": [], "msg:custom": [] };
  views = new Map();
  keptAhead = new Set();
  unanswered = 0;
  /** Whether Python's pages are the ones on show. */
  isLive = false;
  /** Whether Python has turned out to have another table than the one that was shown. */
  misled = false;

  constructor(screen, ahead, python, others) {
    Object.assign(this, { screen, ahead, python, others, frames: [], at: ahead.states[0] });
    this.state = { ...ahead.traits, pages: {}, turn: 0 };
    this.mark = `kt-touched-v1${location.pathname}/${screen}`;
  }

  get(name) {
    return this.state[name];
  }

  on(event, listener) {
    this.listeners[event].push(listener);
  }

  // A tap that is carried over a reload comes with the pages that it was `madeOn`.
  send(message, madeOn) {
    const { action, value, view } = message;
    const seen = madeOn ?? this.state.pages;
    const keepsKnown = keeps.length;
    const isFirst = !this.views.size;
    // What the device held, as far as this screen has been told.
    this.kept = message.kept ?? this.kept ?? device.forScreens();
    if (action === "hello") this.views.set(view, value);
    if (action === "resize") this.views.get(view).width = value;
    if (!this.isLive && (action === "open" || (isFirst && this.mustWait()))) this.veil(true);
    const shown = this.isLive ? null : this.answerAhead(message);
    let sent = this.isLive ? message : { ...message, turn: undefined, isRehearsed: Boolean(shown) };
    // A page that leads straight to another is not checked, since Python may be at that one already.
    const isPassing = shown && WORK in this.at.moves;
    const cancel = () => (sent = { ...sent, action: "resize", value: this.views.get(view).width });
    const wasBlind = !this.isLive && !message.glance && action !== "open";
    const isWaitedFor = !shown && !UNBIDDEN.includes(action);
    this.unanswered++;
    this.python.ask({
      excuse: this.isVeiled ? RETURNING : isWaitedFor && TAP_IS_KEPT,
      stop: shown && action === "work" ? undefined : cancel, // nobody is waiting for that
      record: () => ({ screen: this.screen, message: upToDate(sent, keepsKnown), seen: !UNBIDDEN.includes(action) && seen }),
      request: () => {
        if (madeOn && !this.isChecked) {
          this.misled ||= differ(this.latest, madeOn);
          this.isChecked = true;
        }
        if (wasBlind && this.misled) cancel();
        return ["message", { screen: this.screen, message: upToDate(sent, keepsKnown) }];
      },
      hear: (news) => {
        if (action === "hello") this.isKnown = true;
        if (!UNBIDDEN.includes(action)) stored("sessionStorage", this.mark, "yes");
        if (wasBlind && this.misled) news.find((item) => item.screen === this.screen).asides.push({ notice: CHANGED });
        for (const item of news) {
          keeps.push(...item.asides.map((aside) => aside.keep).filter(Boolean));
          if (item.screen === this.screen) this.hearAnswer(item, shown, isPassing);
          else if (this.others[item.screen].isLive) this.others[item.screen].show(item);
        }
      },
    });
  }

  // What a fresh worker must hear before this screen's next message.
  greetings() {
    return [...(this.isKnown ? this.views : [])].map(([view, value]) => {
      const message = { action: "hello", value, view, kept: device.forScreens() };
      return ["message", { screen: this.screen, message }];
    });
  }

  answerAhead({ action, value }) {
    const stays = action === "hello" || action === "resize";
    const move = this.isVeiled ? undefined : this.at?.moves[`${action} ${value?.value ?? value}`]; // a form sends its fields too
    const before = this.at;
    this.at = stays ? this.at : this.ahead.states[move];
    // What a newcomer's device would keep must not replace what this one has. First tries only add to it.
    const keys = Object.keys(this.at?.keep ?? {}).filter((key) => !key.startsWith("first-tries/"));
    if (keys.some((key) => key in this.kept && !this.keptAhead.has(key))) this.at = null;
    if (!this.at) return null;
    for (const key of keys) this.keptAhead.add(key);
    const drawn = Object.entries(this.at.pages).map(([width, places]) => {
      const page = places.map((place) => this.ahead.pieces[place]).join("");
      return [width, WORK in this.at.moves ? page : resting(page)];
    });
    const pages = Object.fromEntries(drawn);
    const asides = this.at !== before && this.at.keep ? [{ keep: dated(this.at.keep, this.kept.today) }] : [];
    queueMicrotask(() => this.show({ state: { pages }, asides }));
    return pages;
  }

  hearAnswer(news, shown, isPassing) {
    this.unanswered--;
    this.latest = news.state.pages;
    if (shown && !isPassing && !this.isVeiled) this.misled ||= differ(this.latest, shown);
    if (this.misled) this.at = null;
    if (shown && this.unanswered) return; // the page is already further on
    this.isLive = true;
    this.veil(false);
    this.show(news);
  }

  show({ state, asides }) {
    Object.assign(this.state, state);
    for (const listener of this.listeners["change:turn"]) listener();
    for (const aside of asides) for (const listener of this.listeners["msg:custom"]) listener(aside);
  }

  // The pages that were rendered ahead, if there are any, are a newcomer's.
  mustWait() {
    const entries = Object.entries(this.kept).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    const isRead = (pattern) => entries.some((entry) => entry.search(pattern) === 0);
    return !this.ahead.states.length || this.ahead.reads.some(isRead) || stored("sessionStorage", this.mark) !== null;
  }

  veil(isVeiled) {
    this.isVeiled = isVeiled;
    for (const frame of this.frames) frame.inert = isVeiled;
  }
}
