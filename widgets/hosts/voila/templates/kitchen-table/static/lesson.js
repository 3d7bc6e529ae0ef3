// Say when the lesson is loading or has lost its kernel, and end the kernel with the page.
/* global restOfAddress */
{
  const ADVICE = {
    ended: "Reload to pick up your hand where you left it.",
    unreachable: "Check that Kitchen Table is still running and that you are connected, then reload.",
  };
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const config = () => JSON.parse(document.getElementById("jupyter-config-data")?.text ?? "{}");
  const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
  let kernel;

  function show(state) {
    if ([state, "ended"].includes(document.body.dataset.state)) return;
    document.body.dataset.state = state;
    document.getElementById("lost")?.remove();
    for (const output of document.querySelectorAll(".output")) output.inert = state in ADVICE;
    if (state in ADVICE) {
      const notice = document.getElementById("lost-notice").content.cloneNode(true);
      notice.querySelector("span").textContent = ADVICE[state];
      notice.querySelector("button").onclick = () => location.reload();
      document.body.prepend(notice);
    }
  }

  // An error in a stock widget's callback would otherwise pass without a word.
  function apologise() {
    document.getElementById("mishap")?.remove();
    const notice = document.getElementById("mishap-notice").content.cloneNode(true);
    notice.querySelector("button").onclick = () => document.getElementById("mishap").remove();
    document.body.prepend(notice);
  }

  function endKernel() {
    if (kernel?.isDisposed) return;
    const { baseUrl, kernelId } = config();
    const form = new URLSearchParams({ _xsrf: xsrf() });
    if (kernelId) navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  }

  // A socket can stay open long after its server has gone, so ask. Asking also keeps the kernel
  // of a page that is still loading, whose question may have to wait behind its downloads.
  async function check() {
    const { baseUrl, kernelId } = config();
    if (!kernelId) return;
    const answer = await fetch(`${baseUrl}api/kernels/${kernelId}?no_track_activity=1`, {
      cache: "no-store",
      headers: { "X-XSRFToken": xsrf() }, // JupyterHub wants it even for reading
      signal: kernel && AbortSignal.timeout(10_000),
    }).catch(() => null);
    if (answer?.status === 404 || kernel?.isDisposed) show("ended");
    else if (!answer?.ok) show("unreachable");
    else if (kernel) show(kernel.connectionStatus === "connected" ? "ready" : "unreachable");
  }

  // Voilà would look for each widget before the kernel has sent it, and give up after two seconds.
  async function showWidget(manager, output) {
    if (!manager.has_model(output.dataset.widget)) return; // the notebook has closed it
    const { luminoWidget } = await manager.create_view(await manager.get_model(output.dataset.widget));
    luminoWidget.constructor.attach(luminoWidget, output);
  }

  // A stage that isn't open gets no views, unless the address has a link that may be for one of them.
  function showWhenOpened(manager) {
    const waiting = new Set(document.querySelectorAll("[data-widget]"));
    function showWanted() {
      const hasLink = restOfAddress().includes("=");
      for (const output of waiting) {
        const isWanted = hasLink || !output.closest("[hidden], dialog:not([open])");
        if (isWanted && waiting.delete(output)) showWidget(manager, output);
      }
    }
    const opening = { subtree: true, attributeFilter: ["hidden", "open"] };
    new MutationObserver(showWanted).observe(document.body, opening);
    addEventListener("hashchange", showWanted);
    showWanted();
  }

  // A stock slider's handle has no name for a screen reader, so lend it the slider's label.
  function nameSliders() {
    for (const handle of document.querySelectorAll(".noUi-handle:not([aria-label])")) {
      const label = handle.closest(".widget-slider")?.querySelector("label")?.textContent;
      if (label) handle.setAttribute("aria-label", label);
    }
  }

  async function watch() {
    if (!config().kernelId) return show("unreachable");
    while (!window.jupyterapp) await pause(20);
    const manager = window.jupyterapp.widgetManager;
    if (!manager) return show("ended");
    manager.kernel.statusChanged.connect((_, status) => {
      // A restarted kernel has none of the lesson in it.
      if (["dead", "restarting", "autorestarting"].includes(status)) show("ended");
    });
    manager.kernel.iopubMessage.connect((_, { header, parent_header: cause }) => {
      if (header.msg_type === "error" && cause.msg_type === "comm_msg") apologise();
    });
    // Waiting lets a blip mend itself, and a page that is being left go quietly.
    manager.kernel.connectionStatusChanged.connect(() => setTimeout(() => kernel && check(), 1500));
    while (!manager.restoredStatus) await pause(20);
    showWhenOpened(manager);
    kernel = manager.kernel;
    show("ready");
  }

  // The server refuses the request to end a kernel unless it repeats this cookie.
  if (!xsrf()) {
    const token = crypto.getRandomValues(new Uint32Array(4)).join("-");
    document.cookie = `_xsrf=${token}; path=/; SameSite=Strict`;
  }
  // Voilà calls these two. The first keeps a slow page's connection open.
  window.voila_heartbeat = window.voila_finish = () => {};
  addEventListener("load", watch);
  setInterval(() => (kernel && document.hidden) || check(), 10_000);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  new MutationObserver(nameSliders).observe(document, { childList: true, subtree: true });
  // Voilà says goodbye on beforeunload, which phones skip, and only once it has loaded.
  addEventListener("pagehide", endKernel);
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
