// Shows a screen's HTML in `root` and reports what the learner does. It knows nothing of cards.

const NARROW = 600;
const ANSWER_TIMEOUT = 10_000;
const DOUBLE_TAP = { milliseconds: 400, pixels: 20 };
// These leave the question as it was, so a choice that is made before their answer still counts.
const GLANCES = ["hello", "resize", "hint", "topic", "odds", "share", "coach", "work", "type"];
const LARGEST_MESSAGE = 8_000_000; // bytes: a server hangs up at ten million
const TOO_MUCH = "That is over 8 MB, and was not read. Take less at a time.";
const LOCAL = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const LOST =
  "This table isn't answering. If nothing else is running, reload the page " +
  "(in JupyterLab, run the cell again) to pick up where you were.";

// Storage is refused in some private windows, and everything here can do without it.
function stored(kind, key, value) {
  try {
    if (value !== undefined) window[kind].setItem(key, value);
    return window[kind].getItem(key);
  } catch {
    return null;
  }
}

// Changing only what differs keeps the focus, open drawers and half-typed text.
// Once every answer is in (`settled`), a field that reports its keystrokes shows the screen's text.
function morph(old, fresh, settled) {
  if (old.nodeName !== fresh.nodeName || old.dataset?.id !== fresh.dataset?.id) {
    return old.replaceWith(fresh);
  }
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const newValue = old.getAttribute("value") !== fresh.getAttribute("value");
  const chosen = fresh.value;
  if (!old.isEqualNode(fresh)) {
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    morphChildren(old, fresh, settled);
  }
  if (old.nodeName === "SELECT") old.value = chosen;
  else if (old.type === "checkbox") old.checked = fresh.checked;
  else if (old.type === "text" && old.dataset.action) {
    if (settled && old.value !== chosen) old.value = chosen;
  } else if (old.nodeName === "INPUT" && newValue && !old.matches(":active")) old.value = chosen;
}

function morphChildren(old, fresh, settled) {
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  news.forEach((node, at) => (olds[at] ? morph(olds[at], node, settled) : old.append(node)));
  olds.slice(news.length).forEach((node) => node.remove());
}

// `transmit({action, value, once, glance})` must lead to one call of the returned `show(html)`.
// A host that never loses a message, and reports its own delays, is `dependable`.
function mountScreen(root, transmit, { keysFrom = root, dependable = false } = {}) {
  let waiting = 0, acting = false, ticker, watchdog, queued = [], width = null, lastTap;
  root.classList.add("kt");
  root.tabIndex = -1;

  function send(action, value = "", once = false) {
    if (once && acting) return;
    if (new TextEncoder().encode(JSON.stringify(value)).length > LARGEST_MESSAGE) return void say(TOO_MUCH);
    const glance = GLANCES.includes(action);
    acting ||= !glance;
    if (!glance) endMotion(root); // or its frames would hold up the answer
    clearTimeout(ticker);
    if (!waiting++) watchdog = setTimeout(giveUp, ANSWER_TIMEOUT);
    root.setAttribute("aria-busy", "true");
    transmit({ action, value, once, glance });
  }

  // An answer that was lost on the way must not keep the learner from trying again.
  function giveUp() {
    if (dependable) return;
    say(LOST);
    [waiting, acting] = [0, false];
  }

  const say = (text) => ((root.querySelector(".kt-notice") ?? root).textContent = text);
  const fieldsOf = (form) => Object.fromEntries(new FormData(form));
  const measure = () => (root.clientWidth < NARROW ? "narrow" : "wide");

  function show(html, hostDresses = () => {}) {
    const focused = root.contains(document.activeElement);
    const template = document.createElement("template");
    template.innerHTML = html;
    dress(template.content);
    hostDresses(template.content);
    const asides = root.querySelectorAll(".kt-aside").length;
    const told = new Set([...root.querySelectorAll("[data-news]")].map((node) => node.dataset.news));
    const playMoves = noticeMoves(root);
    morphChildren(root, template.content, waiting < 2);
    playMoves();
    if (focused && !root.contains(document.activeElement)) {
      (root.querySelector(":is(.kt-main, .kt-choice):not([hidden])") ?? root).focus({ preventScroll: true });
    }
    // A refusal, or a hint that has just been asked for, must not be out of sight.
    const news =
      root.querySelector(".kt-notice:not(:empty)") ??
      [...root.querySelectorAll("[data-news]")].find((node) => !told.has(node.dataset.news)) ??
      root.querySelectorAll(".kt-aside")[asides];
    if (focused) news?.scrollIntoView({ block: "nearest" });
    waiting = Math.max(waiting - 1, 0);
    clearTimeout(watchdog);
    clearTimeout(ticker);
    if (waiting) return void (watchdog = setTimeout(giveUp, ANSWER_TIMEOUT));
    acting = false;
    root.removeAttribute("aria-busy");
    if (queued.length) return send(...queued.splice(0));
    const tick = root.querySelector("[data-tick]")?.dataset;
    // Two views of one screen both tick, and only the first of the two counts.
    // Out of sight, long work carries on, but autoplay waits.
    const isDue = () => (tick.action === "work" ? root.isConnected : root.clientWidth);
    if (tick) ticker = setTimeout(() => isDue() && send(tick.action, "", true), tick.tick);
  }

  // Only the browser knows the page's address and the learner's choice of deck.
  function dress(content) {
    const fourColours = stored("localStorage", "kt-four-colours") === "on";
    document.body.classList.toggle("kt-four-colours", fourColours);
    for (const box of content.querySelectorAll("[data-four-colours]")) box.checked = fourColours;
    for (const field of content.querySelectorAll("[data-link]")) {
      const address = new URL(field.dataset.link, location.href); // this page's, or a neighbour's
      address.search = "";
      field.setAttribute("value", (field.dataset.words ?? "") + address);
    }
    for (const words of content.querySelectorAll("[data-if-local]")) words.hidden = !LOCAL.test(location.hostname);
  }

  // Not every phone counts its taps in `detail`.
  function isSecondTap(tap) {
    if (!tap.detail || !lastTap) return false;
    const moved = Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY);
    const soon = tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds;
    return tap.detail > 1 || (soon && moved < DOUBLE_TAP.pixels);
  }

  function press(target, event) {
    const once = target.classList.contains("kt-choice");
    if (target.ariaDisabled === "true" || (once && (event.detail > 1 || event.repeat))) return;
    const { action, value } = target.dataset;
    if (action === "topic" && isSecondTap(event)) return; // the first brought it under the finger
    const form = target.closest("form");
    send(action, form ? { ...fieldsOf(form), value } : value, once);
  }

  // As [name, text] for each.
  async function sendFiles(action, field) {
    const files = [...field.files];
    if (files.reduce((sum, { size }) => sum + size, 0) > LARGEST_MESSAGE) say(TOO_MUCH);
    else if (files.length) send(action, await Promise.all(files.map(async (file) => [file.name, await file.text().catch(() => "")])));
    field.value = ""; // so that the same file can be chosen again
  }

  root.addEventListener("click", (event) => {
    const copier = event.target.closest("[data-copy]");
    if (copier) {
      const field = copier.parentElement.querySelector("input, textarea");
      field.select();
      // The clipboard API is missing over plain http, which is how a class connects.
      if (document.execCommand("copy")) copier.textContent = "Copied";
    }
    if (event.detail > 1 && event.target.matches(".kt-choice[type=submit]")) event.preventDefault();
    const target = event.target.closest("[data-action]:not(form, input, select)");
    if (target) press(target, event);
    lastTap = event;
  });

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const once = Boolean(event.target.querySelector(".kt-choice[type=submit]"));
    if (once) root.focus({ preventScroll: true }); // or a second Enter would choose again
    send(event.target.dataset.action, fieldsOf(event.target), once);
  });

  root.addEventListener("input", ({ target }) => {
    if ("fourColours" in target.dataset) {
      stored("localStorage", "kt-four-colours", target.checked ? "on" : "off");
      document.body.classList.toggle("kt-four-colours", target.checked);
      for (const box of document.querySelectorAll("[data-four-colours]")) box.checked = target.checked;
    }
    const { action } = target.dataset;
    if (!action) return;
    if (target.type === "file") return void sendFiles(action, target);
    let value = target.type === "checkbox" ? (target.checked ? "on" : "off") : target.value;
    if (target.name) value = `${target.name}=${value}`;
    if (target.form) value = { ...fieldsOf(target.form), value };
    if (target.type === "range" && waiting) queued = [action, value];
    else send(action, value);
  });

  keysFrom.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const typing = target.matches("input:not([type=checkbox]), select, textarea");
    if (typing && key !== "PageDown" && key !== "PageUp") return; // a clicker works anywhere
    if (key === "Enter" || key === " ") {
      if (event.repeat && target.matches(".kt-choice")) return event.preventDefault();
      if (target.matches("[role=button]")) return event.preventDefault(), press(target, event);
      if (target.matches("button, summary, a, input")) return;
    }
    const binding = [...root.querySelectorAll("[data-key]")].find((node) => node.dataset.key === key);
    if (!binding) return;
    event.preventDefault();
    event.stopPropagation();
    if (typing) root.focus({ preventScroll: true });
    // A held key only steps, as fast as the answers come, and stops at a question.
    const { action, value } = binding.dataset;
    const mayRepeat = ["next", "back"].includes(action) && !root.querySelector("[data-voting]");
    if (!event.repeat || (mayRepeat && !waiting)) send(action, value);
  });

  return {
    show,
    send,
    say,
    width: () => width,
    stop: () => [ticker, watchdog].forEach(clearTimeout),
    // Calls back with "narrow" or "wide" when the screen first has a width, and reports changes.
    // It reports on coming back into sight too, since much may have changed while it was hidden.
    watchWidth(first) {
      let inSight = false;
      new ResizeObserver(() => {
        const unchanged = inSight && measure() === width;
        inSight = root.clientWidth > 0;
        if (!inSight || unchanged) return;
        const started = width !== null;
        width = measure();
        started ? send("resize", width) : first(width);
      }).observe(root);
    },
  };
}
