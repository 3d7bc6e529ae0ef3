// What panel.js takes for a Jupyter widget's model. Until Python has caught up, it answers from
// the pages that were rendered ahead, and Python hears the same messages afterwards.
/* global device */

const UNBIDDEN = ["hello", "resize", "work"];
const TAP_IS_KEPT = "Your tap is kept, and will be answered in a moment.";
const CHANGED = "The table changed while it was loading, so choose again.";
const RETURNING = "Your table will be here in a moment.";

export class Model {
  dependable = true;
  listeners = { "change:turn": [], "msg:custom": [] };
  views = new Map();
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

  send(message) {
    const { action, value, view } = message;
    const isFirst = !this.views.size;
    if (action === "hello") this.views.set(view, value);
    if (action === "resize") this.views.get(view).width = value;
    if (!this.isLive && (action === "open" || (isFirst && this.hasAPast()))) this.veil(true);
    if (!UNBIDDEN.includes(action)) this.touch();
    const shown = this.isLive ? null : this.answerAhead(message);
    let sent = this.isLive ? message : { ...message, turn: undefined };
    const cancel = () => (sent = { ...sent, action: "resize", value: this.views.get(view).width });
    const wasBlind = !this.isLive && !message.glance && action !== "open";
    const isWaitedFor = !shown && !UNBIDDEN.includes(action);
    this.unanswered++;
    this.python.ask({
      excuse: this.isVeiled ? RETURNING : isWaitedFor && TAP_IS_KEPT,
      stop: cancel,
      request: () => {
        if (wasBlind && this.misled) cancel();
        return ["message", { screen: this.screen, message: sent }];
      },
      hear: (news) => {
        if (action === "hello") this.isKnown = true;
        if (wasBlind && this.misled) news.find((it) => it.screen === this.screen).asides.push({ notice: CHANGED });
        for (const item of news) {
          if (item.screen === this.screen) this.hearAnswer(item, shown);
          else if (this.others[item.screen].isLive) this.others[item.screen].show(item);
        }
      },
    });
  }

  // What a fresh worker must hear before this screen's next message.
  greetings() {
    return [...(this.isKnown ? this.views : [])].map(([view, value]) => {
      const message = { action: "hello", value, view, kept: device.all() };
      return ["message", { screen: this.screen, message }];
    });
  }

  answerAhead({ action, value }) {
    const stays = action === "hello" || action === "resize";
    const move = this.isVeiled ? undefined : this.at?.moves[`${action} ${value}`];
    const before = this.at;
    this.at = stays ? this.at : this.ahead.states[move];
    if (!this.at) return null;
    const drawn = Object.entries(this.at.pages).map(([width, places]) => [
      width,
      places.map((place) => this.ahead.pieces[place]).join(""),
    ]);
    const pages = Object.fromEntries(drawn);
    const asides = this.at !== before && this.at.keep ? [{ keep: this.at.keep }] : [];
    queueMicrotask(() => this.show({ state: { pages }, asides }));
    return pages;
  }

  hearAnswer(news, shown) {
    this.unanswered--;
    const isDifferent = ([width, page]) => page !== (shown[width] ?? shown.narrow);
    if (shown && !this.isVeiled) this.misled ||= Object.entries(news.state.pages).some(isDifferent);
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

  // The pages that were rendered ahead are a newcomer's.
  hasAPast() {
    const kept = device.all();
    return this.ahead.reads.some((key) => key in kept) || this.wasTouched();
  }

  veil(isVeiled) {
    this.isVeiled = isVeiled;
    for (const frame of this.frames) frame.inert = isVeiled;
  }

  touch() {
    try {
      sessionStorage.setItem(this.mark, "");
    } catch {
      // A reload will find no saved hand either, since the tab's name is kept in the same place.
    }
  }

  wasTouched() {
    try {
      return this.mark in sessionStorage;
    } catch {
      return false;
    }
  }
}
