// Python, in a worker. Requests wait in line, and outlast a failed download or a restart.
import { dismiss, element, notify } from "./notices.js";
import { offerAnyUpdate } from "./offline.js";

const PATIENCE = { beforeExplaining: 400, beforeOfferingToStop: 5000 };
const RETRY = "Try again";
const FAILURES = {
  download: ["The download stopped.", "Check your signal. Nothing you did is lost.", RETRY],
  old: ["This browser is too old to deal.", "Update it, or open the link in another."],
  crash: ["The table stopped working.", "It can pick up where you were.", RETRY],
};

export class Python {
  line = [];
  bar = element("progress", { id: "arrival", ariaLabel: "Loading the rest of the page" });

  // `opening()` gives the requests that bring a fresh worker to where the page is.
  constructor(opening = () => [], whenReady = () => {}) {
    Object.assign(this, { opening, whenReady });
    addEventListener("online", () => this.state === "failed" && this.start());
  }

  // A task has `request()`, `hear(answer)`, and perhaps `excuse`, to say while it waits,
  // `stop()`, and `record()`, to carry it over a reload.
  ask(task) {
    this.line.push(task);
    this.advance();
  }

  start() {
    this.halt("loading");
    dismiss("failure");
    document.body.append(this.bar);
    this.bar.value = 0;
    const opening = this.opening().map((request) => ({ request: () => request, isOpening: true }));
    const ready = { request: () => null, hear: () => this.becomeReady(), isOpening: true };
    this.line = [...opening, ready, ...this.line.filter((task) => !task.isOpening)];
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = () => this.fail(this.state === "ready" ? "crash" : "download");
    this.advance();
  }

  halt(state) {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = null;
    this.rest();
    document.body.dataset.python = this.state = state;
  }

  rest() {
    if (this.isFetching && this.state === "ready") this.bar.remove();
    this.isBusy = this.isFetching = false;
    clearTimeout(this.tooLong);
    dismiss("working");
  }

  becomeReady() {
    document.body.dataset.python = this.state = "ready";
    this.bar.remove();
    this.whenReady();
  }

  advance() {
    this.explainTheWait();
    const [task] = this.line;
    if (!task || !this.worker || this.isBusy) return;
    this.isBusy = true;
    this.worker.postMessage(task.request());
    const stop = () => (task.stop(), this.start());
    const offer = () => notify("working", "Still working…", "A phone takes longer.", { Stop: stop });
    if (task.stop) this.tooLong = setTimeout(offer, PATIENCE.beforeOfferingToStop);
  }

  hear({ progress, fetching, failure, unsaved, answer }) {
    if (progress) this.bar.value = progress;
    else if (unsaved) this.warnOnce();
    else if (fetching) this.showFetching();
    else if (failure) this.fail(failure);
    else {
      this.rest();
      const task = this.line.shift();
      try {
        task.hear?.(JSON.parse(answer));
      } finally {
        this.advance();
      }
    }
  }

  warnOnce() {
    const words = "If you reload the page, they will start again.";
    if (!this.hasWarned) notify("unkept", "This browser can’t save these tables.", words, { OK: null });
    this.hasWarned = true;
  }

  showFetching() {
    this.isFetching = true;
    this.bar.value = 0.5; // a blocking download can't say how far it has got
    document.body.append(this.bar);
    this.explainTheWait();
  }

  async fail(kind) {
    const [title, words, label] = FAILURES[kind];
    if (kind === "crash") this.line[0]?.stop?.(); // or it would only crash again
    this.halt("failed");
    this.bar.remove();
    this.explainTheWait();
    notify("failure", title, words, label && { [label]: () => this.start() });
    // A browser won't say why a script didn't come, and a new build removes the old one's.
    if (kind === "download" && (await offerAnyUpdate(true))) dismiss("failure");
  }

  explainTheWait() {
    clearTimeout(this.unexplained);
    const isLoading = this.state === "loading" || this.isFetching;
    const excuse = isLoading && this.line.findLast((task) => task.excuse)?.excuse;
    if (!excuse) return dismiss("waiting");
    const explain = () => notify("waiting", "Shuffling the cards…", excuse);
    this.unexplained = setTimeout(explain, PATIENCE.beforeExplaining);
  }
}
