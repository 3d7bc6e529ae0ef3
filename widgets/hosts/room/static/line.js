// A phone's line to its room. It carries one request at a time, so that answers never cross.
/* global pause, warn */
/* exported line */

const line = {
  room: new URLSearchParams(location.search).get("room"),
  joined: false,
  cutOff: false, // since the room last answered, so that another may have taken its port
  version: null, // of the page on show; with null, the next answer comes at once
  asking: new AbortController(),
  typed() {}, // called when a room code is

  async ask(call, message) {
    const mine = (this.asking = new AbortController());
    const timer = setTimeout(() => mine.abort(), call === "news" ? 30_000 : 8_000);
    try {
      const body = JSON.stringify({ room: this.room, ...message });
      const response = await fetch(`/${call}`, { method: "POST", body, signal: mine.signal });
      return { status: response.status, ...(await response.json()) };
    } finally {
      clearTimeout(timer);
    }
  },

  stopWaiting() {
    this.asking.abort("sooner");
  },

  letIn() {
    if (!this.joined) history.replaceState(null, "", `/?room=${encodeURIComponent(this.room)}`);
    this.joined = true;
  },

  // Our room may yet be resumed. Keep what is held and knock again, unless a new code is typed.
  async waitsForOurRoom(answer, show) {
    this.cutOff &&= answer.status === 403 && Boolean(answer.html);
    if (!this.cutOff) return false;
    this.joined = false;
    show(answer.html);
    await new Promise((done) => setTimeout((this.typed = done), 4000));
    return true;
  },

  // `held()` names whatever is still to be sent, such as "vote".
  async follow({ takeTurn, held, onCut }) {
    // A phone that has slept may be waiting on a line that is long dead.
    for (const name of ["online", "offline", "visibilitychange"]) {
      addEventListener(name, () => this.joined && !held() && this.stopWaiting());
    }
    for (;;) {
      if (this.room === null) await new Promise((done) => (this.typed = done));
      try {
        await takeTurn();
      } catch {
        this.version = null;
        if (this.asking.signal.reason === "sooner") continue;
        this.cutOff = true;
        onCut?.();
        warn(`No connection. ${held() ? `Your ${held()} will be sent when it is back.` : "Trying again…"}`);
        await pause(1000);
      }
    }
  },
};
