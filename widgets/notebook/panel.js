// Joins screen.js, which comes just before this, to a Jupyter widget.

// Every load of a page takes a new name, so that a duplicated tab carries on alone.
function tabNames() {
  const key = "kt-names-v1" + location.pathname;
  window[key] ??= (() => {
    const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const before = stored("sessionStorage", key) ?? stored("sessionStorage", "kt-tab"); // 1.0's
    const names = [fresh, ...(before?.split(" ") ?? [])].slice(0, 30);
    stored("sessionStorage", key, names.join(" "));
    return names;
  })();
  const [tab, ...earlier] = window[key].map((name) => name + location.pathname);
  return { tab, earlier };
}

// If this module takes two seconds to load, as on a slow phone, anywidget still shows the widget,
// but refuses everything that the kernel says from then on. So let ipywidgets listen instead.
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
  const link = model.get("link");
  const view = crypto.getRandomValues(new Uint32Array(1)).join(); // a widget may be shown twice
  let label;
  el.classList.add("kt-host");
  const root = el.appendChild(document.createElement("div"));
  root.setAttribute("role", "group");
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys
  const lastUsed = "kt-last-used" + location.pathname;

  const screen = mountScreen(root, (message) => {
    if (root.contains(document.activeElement)) stored("sessionStorage", lastUsed, label);
    model.send({ ...message, view, turn: model.get("turn") });
  });
  function show() {
    const pages = model.get("pages");
    root.setAttribute("aria-label", (label = model.get("label")));
    screen.show(pages[screen.width()] ?? Object.values(pages)[0]);
  }
  model.on("change:turn", show);
  model.on("msg:custom", ({ notice }) => screen.say(notice));
  show();

  // The screens above are still finding their height, so hold the place until the learner moves.
  function comeIntoView() {
    const watcher = new ResizeObserver(() => root.scrollIntoView({ block: "start" }));
    for (const part of [document.body, ...document.querySelectorAll(".kt")]) watcher.observe(part);
    const stop = () => watcher.disconnect();
    for (const name of ["wheel", "pointerdown", "keydown"]) addEventListener(name, stop, { once: true });
    setTimeout(stop, 3000);
  }

  function openLink() {
    const prefix = `#${link}=`;
    if (!link || !location.hash.startsWith(prefix)) return false;
    screen.send("open", location.hash.slice(prefix.length, 100_000));
    // From here on a reload should return to the hand in progress, not to the link.
    history.replaceState(history.state, "", location.pathname + location.search);
    stored("sessionStorage", lastUsed, label);
    comeIntoView();
    return true;
  }

  screen.watchWidth((width) => {
    screen.send("hello", { ...tabNames(), width });
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    const wasHere = reloaded && stored("sessionStorage", lastUsed) === label;
    if (!openLink() && wasHere && !el.closest(".jp-LabShell")) comeIntoView();
  });
  addEventListener("hashchange", openLink);
  return () => {
    removeEventListener("hashchange", openLink);
    screen.stop();
    model.send({ action: "leave", view });
  };
}

export default { render };
