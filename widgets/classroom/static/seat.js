// A seat at a night's table. One request at a time, so that answers never cross: a move if one is
// waiting, otherwise news. A move names the moment that it was made at, so it can't count twice.
/* global mountScreen, pause, root, warn */

const PATIENCE_FOR = { join: 8_000, act: 8_000, news: 30_000 };
const moves = [];
let room = new URLSearchParams(location.search).get("room");
let joined = false, version = null, shown = root.innerHTML, refusal = "";
let asking = new AbortController(), typed = () => {};

const seat = mountScreen(root, ({ action, value }) => {
  refusal = "";
  if (action === "join") {
    room = value.room;
    seat.show(shown);
    return typed();
  }
  if (!moves.length) asking.abort("sooner");
  moves.push({ action, value, turn: root.querySelector("[data-turn]")?.dataset.turn });
}, { dependable: true });

async function ask(call, message) {
  const mine = (asking = new AbortController());
  const timer = setTimeout(() => mine.abort(), PATIENCE_FOR[call]);
  try {
    const body = JSON.stringify({ room, ...message });
    const response = await fetch(`/${call}`, { method: "POST", body, signal: mine.signal });
    return { status: response.status, ...(await response.json()) };
  } finally {
    clearTimeout(timer);
  }
}

function showPage(html) {
  seat.show((shown = html));
  if (refusal) warn(refusal);
}

async function takeTurn() {
  const move = joined && moves[0];
  const answer = await ask(move ? "act" : joined ? "news" : "join", move || { version });
  if (answer.status === 429) {
    warn(answer.error);
    return pause(1000);
  }
  if (answer.status === 403) {
    [room, joined] = [null, false];
    moves.splice(1).forEach(() => seat.show(shown));
    moves.length = 0;
    return answer.html ? showPage(answer.html) : warn(answer.error);
  }
  if (!move && moves.length && joined) return; // it is older than the move's answer will be
  if (move) moves.shift();
  // A move that was sent again may have counted the first time, and the page will show it.
  if (answer.error) [refusal, version] = [move?.again ? "" : answer.error, null];
  else {
    if (version !== null) refusal = "";
    if (!joined) history.replaceState(null, "", `/?room=${encodeURIComponent(room)}`);
    [joined, version] = [true, answer.version];
  }
  showPage(answer.html ?? shown);
  // This keeps a busy table, or a failing one, within the limit on requests.
  if (!moves.length) await pause(answer.status >= 500 ? 1000 : 60);
}

async function follow() {
  for (;;) {
    if (room === null) await new Promise((done) => (typed = done));
    try {
      await takeTurn();
    } catch {
      if (asking.signal.reason === "sooner") continue;
      if (moves.length) moves[0].again = true;
      version = null; // so that the next answer comes at once
      warn(`No connection. ${moves.length ? "Your move will be sent when it is back." : "Trying again…"}`);
      await pause(1000);
    }
  }
}

// A phone that has slept may be waiting on a line that is long dead.
for (const name of ["online", "offline", "visibilitychange"]) {
  addEventListener(name, () => joined && !moves.length && asking.abort("sooner"));
}
follow();
