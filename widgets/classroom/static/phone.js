// One request at a time, so that answers never cross: a vote if one is waiting, otherwise news.

const PATIENCE_FOR = { join: 8_000, vote: 8_000, news: 30_000 };
let room = new URLSearchParams(location.search).get("room");
let joined = false, version = null, notice = "", shown = root.innerHTML;
let asking = new AbortController(), typed = () => {};
let cutOff = false; // since the class last answered, so that another may have taken its port

// A vote that is still to be counted outlives a reload.
const queue = () => `kt-ballot-v1-${room}`;
let ballot = stored("sessionStorage", queue()) || null;
const hold = (vote) => stored("sessionStorage", queue(), (ballot = vote) ?? "");

const screen = mountScreen(root, ({ action, value }) => {
  if (action === "join") {
    [room, ballot, cutOff] = [value.room, null, false];
    typed();
  } else {
    if (!ballot) asking.abort("sooner"); // but never a vote, which might then arrive after this one
    hold(value);
  }
  notice = "";
  screen.show(shown); // the page answers for itself, so a slow network is never called lost
  if (ballot) root.querySelector(".kt-receipt").textContent = "Sending your vote…";
});

function show(html) {
  screen.show((shown = html));
  if (notice) warn(notice);
}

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

async function takeTurn() {
  const sent = joined && ballot;
  const [question, option] = sent ? sent.split(".").map(Number) : [];
  const call = sent ? "vote" : joined ? "news" : "join";
  const answer = await ask(call, sent ? { question, option } : { version });
  if (answer.status === 429 || answer.status >= 500) {
    warn(answer.error);
    return pause(1000);
  }
  if (answer.status === 403 && cutOff && answer.html) {
    // Our class may yet be resumed. Keep the vote and knock again, unless a new code is typed.
    joined = false;
    show(answer.html);
    return new Promise((done) => setTimeout((typed = done), 4000));
  }
  cutOff = false;
  if (sent && ballot === sent) hold(null);
  if (answer.status === 403) {
    [room, joined, ballot, notice] = [null, false, null, ""];
    return answer.html ? show(answer.html) : warn(answer.error);
  }
  if (answer.error) {
    [notice, version] = [answer.error, null];
    if (!joined) room = null;
    return warn(notice);
  }
  if (!joined) {
    joined = true;
    history.replaceState(null, "", `/?room=${encodeURIComponent(room)}`);
  }
  if (version !== null && answer.version !== version) notice = "";
  version = answer.version;
  show(answer.html);
  if (!ballot) await pause(200);
}

async function follow() {
  for (;;) {
    if (room === null) await new Promise((done) => (typed = done));
    try {
      await takeTurn();
    } catch {
      version = null; // so that the next answer comes at once
      if (asking.signal.reason === "sooner") continue;
      cutOff = true;
      warn(`No connection. ${ballot ? "Your vote will be sent when it is back." : "Trying again…"}`);
      await pause(1000);
    }
  }
}

// A phone that has slept may be waiting on a line that is long dead.
for (const name of ["online", "offline", "visibilitychange"]) {
  addEventListener(name, () => joined && !ballot && asking.abort("sooner"));
}
follow();
