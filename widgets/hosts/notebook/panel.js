// Joins screen.js, words.js and device.js, which come before this, to a Jupyter widget.

const NOT_KEPT = "This browser can’t save your work. It will be lost when you close or reload this page.";
const NOT_SAVED = "This table can’t be saved. If you reload the page, it will start again.";
const RESTARTED = "This table has stopped, because Python has stopped or restarted. Choose Run ▸ Run All Cells to carry on.";
const UPDATED = "Kitchen Table has been updated, so this tab’s tables start afresh. Your progress and house rules are kept.";
const STATES = "2"; // raise it in a release that can't find the states that tabs have saved
const LAST_USED = "kt-last-used" + location.pathname;

// True only once, for the first screen that is seen in a tab that was in use before such a release.
function hasLostItsStates() {
  const key = "kt-states" + location.pathname;
  const isLost = stored("sessionStorage", LAST_USED) !== null && stored("sessionStorage", key) !== STATES;
  stored("sessionStorage", key, STATES);
  return isLost;
}

// Every load of a page takes a new name, so that a duplicated tab carries on alone.
function tabNames() {
  const key = "kt-names-v1" + location.pathname;
  window[key] ??= (() => {
    const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const before = stored("sessionStorage", key);
    const names = [fresh, ...(before?.split(" ") ?? [])].slice(0, 30);
    stored("sessionStorage", key, names.join(" "));
    return names;
  })();
  const sinceReset = location.pathname + (device.all().reset ?? "");
  const [tab, ...earlier] = window[key].map((name) => name + sinceReset);
  return { tab, earlier, recipe: pageRecipe() };
}

// In a lesson for any recipe, stages.js has read the game from the address.
const pageRecipe = () => document.getElementById("lesson")?.dataset.recipe;
const linkInAddress = () => location.hash.slice(0, 150_000).replace(/^#recipe=[^&]*&/, "#");

// JupyterLab acts on every key that reaches it, so Enter would edit the cell and not press a button.
function isOurKey({ target, key, shiftKey, ctrlKey, metaKey, altKey }, bound) {
  const isField = target.matches("input:not([type=checkbox]), select, textarea");
  if (key === "Enter") return !(shiftKey || ctrlKey || metaKey || altKey);
  if (ctrlKey || metaKey) return isField && /^([acvxyz]|..+)$/i.test(key); // editing the text
  return isField || key === " " || bound.has(key);
}

// If a widget takes two seconds to load, as on a slow phone, anywidget still shows it,
// but refuses everything that the kernel says from then on. So let ipywidgets listen instead.
// No setting lengthens that limit. This is our one use of anywidget's internals.
async function keepListening(model) {
  const whole = await model.widget_manager?.get_model?.(model.get("own_id"));
  await whole?._handle_comm_msg?.({ content: { data: {} } }).catch(() => {
    const stock = Object.getPrototypeOf(whole.constructor.prototype);
    whole.comm.on_msg(stock._handle_comm_msg.bind(whole));
    whole.comm.send({ method: "request_state" }, {});
  });
}

async function render({ model, el }) {
  await keepListening(model).catch(console.warn);
  const [link, twin] = [model.get("link"), model.get("twin")];
  const view = crypto.getRandomValues(new Uint32Array(1)).join(); // a widget may be shown twice
  const bound = new Set(); // every key that the screen has had a use for
  // A served lesson has a notice of its own.
  const kernelStatus = document.body.dataset.voila ? null : model.widget_manager?.kernel?.statusChanged;
  let told, linked, warning, hasRestarted;
  el.classList.add("kt-host");
  const root = el.appendChild(document.createElement("div"));
  root.setAttribute("role", "group");
  root.addEventListener("keydown", (event) => isOurKey(event, bound) && event.stopPropagation());

  // The same after a reload, though a served lesson shows only the frames that have been opened.
  function place() {
    const frame = root.closest("[data-widget]");
    const frames = [...document.querySelectorAll("[data-widget]")];
    return [frames.indexOf(frame), [...(frame ?? document).querySelectorAll(".kt")].indexOf(root)].join();
  }

  // Voilà lets go of the kernel as soon as the page starts to leave, while its screens still run.
  const send = (message) => model.widget_manager?.kernel?.isDisposed || model.send(message);
  const screen = mountScreen(root, (message) => {
    if (hasRestarted) return show(), screen.stop();
    if (!["hello", "resize", "work"].includes(message.action)) warning = "";
    if (root.contains(document.activeElement)) stored("sessionStorage", LAST_USED, place());
    const kept = device.forScreens();
    const news = JSON.stringify(kept) === told ? {} : { kept };
    told = JSON.stringify(kept);
    send({ ...message, ...news, view, turn: model.get("turn") });
  }, { dependable: model.dependable });

  // A page with stages hears these: to bring the screen into sight, add the way on, or name its game.
  const tellPage = (name, detail) => root.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));

  function dress(content) {
    markWords(content);
    for (const { dataset } of content.querySelectorAll("[data-key]")) bound.add(dataset.key);
    const notice = content.querySelector(".kt-notice");
    if (warning && notice) notice.textContent ||= warning;
    for (const field of twin > 1 ? content.querySelectorAll("[data-link^='#']") : []) {
      field.setAttribute("value", `${field.value}&at=${twin}`);
    }
    tellPage("kt-dress", content);
  }

  function show() {
    const pages = model.get("pages");
    const page = pages[screen.width()] ?? Object.values(pages)[0];
    if (!page) return; // it is built when it first comes into sight
    root.setAttribute("aria-label", model.get("label"));
    screen.show(page, dress);
  }

  // It stays until the next tap, since the page that goes with it may come afterwards.
  function warn(words) {
    screen.say((warning = words));
  }

  function noticeRestart(_, status) {
    hasRestarted ||= ["dead", "restarting", "autorestarting"].includes(status);
    if (hasRestarted) warn(RESTARTED);
  }

  function hear({ notice, unsaved, game, keep = {} }) {
    if (game) tellPage("kt-game", game);
    const inStep = JSON.stringify(device.forScreens()) === told;
    if ("reset" in keep) return device.reset();
    const refused = Object.keys(keep).filter((key) => !device.keep(key, keep[key]));
    if (refused.length) warn(NOT_KEPT);
    else if (unsaved) warn(warning || NOT_SAVED);
    if (Object.keys(keep).length) device.askToPersist();
    if (inStep) told = JSON.stringify(device.forScreens());
    if (notice) warn(notice);
  }
  model.on("change:turn", show);
  model.on("msg:custom", hear);
  kernelStatus?.connect(noticeRestart);
  show();

  // The screens above are still finding their height, so hold the place until the learner moves.
  function comeIntoView() {
    const watcher = new ResizeObserver(() => root.scrollIntoView({ block: "start" }));
    for (const part of [document.body, ...document.querySelectorAll(".kt")]) watcher.observe(part);
    const stop = () => watcher.disconnect();
    for (const name of ["wheel", "pointerdown", "keydown"]) addEventListener(name, stop, { once: true });
    setTimeout(stop, 3000);
  }

  // A link ends in "&at=2" if it came from the second of a page's screens of one kind.
  function claimLink() {
    const [, name, text, at = 1] = linkInAddress().match(/^#(\w+)=(.*?)(?:&at=(\d+))?$/) ?? [];
    if (!link || name !== link || (twin && twin !== Number(at))) return;
    linked = text;
    // From here on a reload should return to the hand in progress, not to the link.
    history.replaceState(history.state, "", location.pathname + location.search);
    tellPage("kt-wanted");
    if (screen.width()) openLink();
  }

  function openLink() {
    screen.send("open", linked);
    linked = undefined;
    stored("sessionStorage", LAST_USED, place());
    comeIntoView();
  }

  screen.watchWidth((width) => {
    if (hasLostItsStates()) warn(UPDATED);
    screen.send("hello", { ...tabNames(), width });
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    const wasHere = reloaded && stored("sessionStorage", LAST_USED) === place();
    if (linked !== undefined) openLink();
    else if (wasHere && !el.closest(".jp-LabShell")) comeIntoView();
  });
  // The view is put on the page a moment after this returns, perhaps in a stage that is hidden.
  const onceOnPage = () => (root.isConnected ? claimLink() : (waiter = setTimeout(onceOnPage, 50)));
  let waiter = link && linkInAddress().startsWith(`#${link}=`) && setTimeout(onceOnPage);
  addEventListener("hashchange", claimLink);
  return () => {
    clearTimeout(waiter);
    removeEventListener("hashchange", claimLink);
    kernelStatus?.disconnect(noticeRestart);
    screen.stop();
    send({ action: "leave", view });
  };
}

export { render, stored, tabNames };
