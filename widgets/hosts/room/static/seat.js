// A seat at a night's table: it sends a move if one is waiting, and otherwise waits for news.
// A move names the moment that it was made at, so it can't count twice.
/* global line, mountScreen, pause, root, warn */

const moves = [];
let shown = root.innerHTML, refusal = "";

const seat = mountScreen(root, ({ action, value }) => {
  refusal = "";
  if (action === "join") {
    [line.room, line.cutOff, moves.length] = [value.room, false, 0];
    seat.show(shown);
    return line.typed();
  }
  if (!moves.length) line.stopWaiting();
  moves.push({ action, value, turn: root.querySelector("[data-turn]")?.dataset.turn });
}, { dependable: true });

function showPage(html) {
  seat.show((shown = html));
  if (refusal) warn(refusal);
}

async function takeTurn() {
  const move = line.joined && moves[0];
  const answer = await line.ask(move ? "act" : line.joined ? "news" : "join", move || { version: line.version });
  if (answer.status === 429) {
    warn(answer.error);
    return pause(1000);
  }
  if (await line.waitsForOurRoom(answer, showPage)) return;
  if (answer.status === 403) {
    [line.room, line.joined] = [null, false];
    moves.splice(1).forEach(() => seat.show(shown));
    moves.length = 0;
    return answer.html ? showPage(answer.html) : warn(answer.error);
  }
  if (!move && moves.length && line.joined) return; // it is older than the move's answer will be
  if (move) moves.shift();
  // A move that was sent again may have counted the first time, and the page will show it.
  if (answer.error) [refusal, line.version] = [move?.again ? "" : answer.error, null];
  else {
    if (line.version !== null) refusal = "";
    line.letIn();
    line.version = answer.version;
  }
  showPage(answer.html ?? shown);
  // This keeps a busy table, or a failing one, within the limit on requests.
  if (!moves.length) await pause(answer.status >= 500 ? 1000 : 60);
}

line.follow({
  takeTurn,
  held: () => moves.length && "move",
  onCut: () => moves.length && (moves[0].again = true),
});
