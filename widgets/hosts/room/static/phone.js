// A phone in a class or at a night: it sends a move if one is waiting, and otherwise waits for news.
// It has one request out at a time, so that answers never cross.
// A move names the question or the moment that it was made for, so it can't count twice.
/* global mountScreen, pause, root, stored, warn */

const { call } = root.querySelector("[data-call]").dataset;
const isVoter = call === "vote";
const BETWEEN_REQUESTS = isVoter ? 200 : 60; // keeps a busy room within the limit on requests

let room = new URLSearchParams(location.search).get("room");
let joined = false;
let cutOff = false; // since the room last answered, so that another may have taken its port
let version = null; // of the page on show; with null, the next answer comes at once
let asking = new AbortController();
let onCodeTyped = () => {};
let shown = root.innerHTML, refusal = "";

// A vote that is still to be counted outlives a reload.
const heldVote = (value) => stored("sessionStorage", `kt-ballot-v1-${room}`, value);
// "3.2" is the second option of question 3, and "3:4/31" an answer that was typed or tapped.
function ballot(value) {
  const [, number, sign, rest] = value.match(/^(\d+)(.)(.*)$/s);
  return { question: Number(number), ...(sign === ":" ? { answer: rest } : { option: Number(rest) }) };
}

// A tap adds to the vote that is on its way, if one is, since the page doesn't show that yet.
function spelled(action, value) {
  if (action === "vote") return value;
  const { question } = root.querySelector("[data-question]").dataset;
  if (action === "answer") return `${question}:${value.answer}`;
  const marked = [...root.querySelectorAll("[data-action=pick][aria-pressed=true]")].map((card) => card.dataset.value);
  const picked = new Set(moves[0]?.question === Number(question) ? moves[0].answer.split(" ") : marked);
  if (!picked.delete(value)) picked.add(value);
  return `${question}:${[...picked].join(" ")}`;
}
let moves = isVoter && heldVote() ? [ballot(heldVote())] : [];

const phone = mountScreen(root, ({ action, value }) => {
  refusal = "";
  if (action === "join") {
    [room, cutOff, moves] = [value.room, false, []];
    show(shown);
    return onCodeTyped();
  }
  if (!moves.length) asking.abort("sooner"); // but never a move, which might then arrive after this
  if (!isVoter) return moves.push({ action, value, turn: root.querySelector("[data-turn]")?.dataset.turn });
  // A vote replaces the one before, and the page answers it at once, so it can be changed offline.
  const vote = spelled(action, value);
  moves = [ballot(vote)];
  heldVote(vote);
  show(shown);
  root.querySelector(".kt-receipt").textContent = "Sending your vote…";
}, { dependable: true });

function show(html) {
  phone.show((shown = html));
  if (refusal) warn(refusal);
}

async function ask(path, message) {
  const mine = (asking = new AbortController());
  const timer = setTimeout(() => mine.abort(), path === "news" ? 30_000 : 8_000);
  try {
    const body = JSON.stringify({ room, ...message });
    const response = await fetch(`/${path}`, { method: "POST", body, signal: mine.signal });
    return { status: response.status, ...(await response.json()) };
  } finally {
    clearTimeout(timer);
  }
}

async function takeTurn() {
  const move = joined && moves[0];
  const answer = await ask(move ? call : joined ? "news" : "join", move || { version });
  // A seat's move that went wrong on our side is dropped, or it would hold up all the others.
  if (answer.status === 429 || (answer.status >= 500 && (isVoter || !move))) {
    warn(answer.error);
    return pause(1000);
  }
  cutOff &&= answer.status === 403 && Boolean(answer.html);
  if (cutOff) {
    // Our room may yet be resumed. Keep what is held and knock again, unless a new code is typed.
    joined = false;
    show(answer.html);
    return new Promise((done) => setTimeout((onCodeTyped = done), 4000));
  }
  moves = moves.filter((waiting) => waiting !== move);
  if (isVoter && move && !moves.length) heldVote("");
  if (answer.status === 403) {
    [room, joined, refusal] = [null, false, ""];
    moves.splice(0).forEach(() => show(shown)); // the screen counts an answer for each
    return answer.html ? show(answer.html) : warn(answer.error);
  }
  if (!move && moves.length && joined) return; // it is older than the move's answer will be
  if (answer.error) {
    // A seat's move that was sent again may have counted the first time, and the page will show it.
    [refusal, version] = [move?.again ? "" : answer.error, null];
    if (!joined) room = null;
  } else {
    if (!joined) history.replaceState(null, "", `/?room=${encodeURIComponent(room)}`);
    if (version !== null && version !== answer.version) refusal = "";
    [joined, version] = [true, answer.version];
  }
  show(answer.html ?? shown);
  if (!moves.length) await pause(answer.status >= 500 ? 1000 : BETWEEN_REQUESTS);
}

// A phone that has slept may be waiting on a line that is long dead.
for (const name of ["online", "offline", "visibilitychange"]) {
  addEventListener(name, () => joined && !moves.length && asking.abort("sooner"));
}

(async () => {
  for (;;) {
    if (room === null) await new Promise((done) => (onCodeTyped = done));
    try {
      await takeTurn();
    } catch {
      version = null;
      if (asking.signal.reason === "sooner") continue;
      cutOff = true;
      if (moves.length && !isVoter) moves[0].again = true;
      const held = `Your ${isVoter ? "vote" : "move"} will be sent when it is back.`;
      warn(`No connection. ${moves.length ? held : "Trying again…"}`);
      await pause(1000);
    }
  }
})();
