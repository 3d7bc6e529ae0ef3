// Joins the presenter's page to its class, and makes a presentation clicker safe to use on it.

const WRONG_SECRET = 4403;
const NEWS = "<!--news-->";
const { command } = root.querySelector("[data-command]").dataset;
const STOPPED =
  `The ${command} has stopped or can't be reached. Run “kitchen-table ${command} --resume” in the same ` +
  "folder, and this page and the phones will carry on.";

// The secret leaves the address bar, which the whole room can read.
const secret = location.hash.slice(1) || stored("sessionStorage", "kt-secret") || "";
stored("sessionStorage", "kt-secret", secret);
history.replaceState(null, "", "/");
addEventListener("hashchange", () => location.reload());

let socket, unanswered = 0, shown = root.innerHTML;
const screen = mountScreen(root, ({ action, value }) => {
  if (action === "full_screen") toggleFullScreen();
  if (socket.readyState === WebSocket.OPEN) {
    if (action !== "hands" && !unanswered) sendUncountedHands();
    unanswered++;
    return socket.send(JSON.stringify({ action, value }));
  }
  screen.show(shown);
  warn(STOPPED);
}, { keysFrom: document });

// What was typed while the class was stopped, or its disk was full, is still in its box.
function sendUncountedHands() {
  for (const box of root.querySelectorAll("[data-action=hands]")) {
    if (box.value !== box.defaultValue) screen.send("hands", `${box.name}=${box.value}`);
  }
}

function connect(width) {
  socket = new WebSocket(`ws://${location.host}/controls`);
  socket.onopen = () => {
    socket.send(secret);
    screen.send("resize", width);
  };
  socket.onmessage = ({ data }) => {
    if (!data.startsWith(NEWS)) unanswered--;
    else if (unanswered) return; // it is older than the answer, and would undo a half-typed count
    screen.show((shown = data.replace(NEWS, "")));
  };
  socket.onclose = ({ code }) => {
    for (; unanswered; unanswered--) screen.show(shown);
    if (code === WRONG_SECRET) return warn("Open the presenter's link that the command printed.");
    warn(STOPPED);
    setTimeout(connect, 2000, width);
  };
}
screen.watchWidth(connect);

function toggleFullScreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  change?.catch(() => warn("This browser won't go full screen by itself. Try F11."));
}

// F5 is a clicker's "start the show" button.
addEventListener("keydown", (event) => {
  if (event.key !== "F5" || event.ctrlKey) return;
  event.preventDefault();
  toggleFullScreen();
});

// Once a hand is chosen, the table should be in sight and Space should mean Next.
root.addEventListener("click", ({ target, detail }) => {
  if (target.closest("[data-action=example]")) backToTable();
  else if (detail && target.closest(".kt-projector button")) root.focus({ preventScroll: true });
});
root.addEventListener("submit", ({ target }) => target.dataset.action === "open" && backToTable());
function backToTable() {
  root.querySelector(".kt-drawer[open]")?.removeAttribute("open");
  root.querySelector(".kt-main").focus();
  root.scrollTo(0, 0);
}
