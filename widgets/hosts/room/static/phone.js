// A student's phone: it sends a vote if one is waiting, and otherwise waits for news.

let notice = "", shown = root.innerHTML;

// A vote that is still to be counted outlives a reload.
const queue = () => `kt-ballot-v1-${line.room}`;
let ballot = stored("sessionStorage", queue()) || null;
const hold = (vote) => stored("sessionStorage", queue(), (ballot = vote) ?? "");

const screen = mountScreen(root, ({ action, value }) => {
  if (action === "join") {
    [line.room, ballot, line.cutOff] = [value.room, null, false];
    line.typed();
  } else {
    if (!ballot) line.stopWaiting(); // but never a vote, which might then arrive after this one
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

async function takeTurn() {
  const sent = line.joined && ballot;
  const [question, option] = sent ? sent.split(".").map(Number) : [];
  const call = sent ? "vote" : line.joined ? "news" : "join";
  const answer = await line.ask(call, sent ? { question, option } : { version: line.version });
  if (answer.status === 429 || answer.status >= 500) {
    warn(answer.error);
    return pause(1000);
  }
  if (await line.waitsForOurRoom(answer, show)) return;
  if (sent && ballot === sent) hold(null);
  if (answer.status === 403) {
    [line.room, line.joined, ballot, notice] = [null, false, null, ""];
    return answer.html ? show(answer.html) : warn(answer.error);
  }
  if (answer.error) {
    [notice, line.version] = [answer.error, null];
    if (!line.joined) line.room = null;
    return warn(notice);
  }
  line.letIn();
  if (line.version !== null && answer.version !== line.version) notice = "";
  line.version = answer.version;
  show(answer.html);
  if (!ballot) await pause(200);
}

line.follow({ takeTurn, held: () => ballot && "vote" });
