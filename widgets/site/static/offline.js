// Has the service worker save the whole site, and says how that went.
import { dismiss, notify } from "./notices.js";

const WORDS = {
  saving: "Saving the lessons to this device…",
  saved: "Saved on this device, so it all works with no signal.",
  failed: "",
};
const workers = navigator.serviceWorker; // only over https, or on this computer

function report(state) {
  document.body.dataset.offline = state;
  document.getElementById("saved")?.replaceChildren(WORDS[state]);
}

function reportFailure(isUpdate) {
  report(isUpdate ? "saved" : "failed");
  const title = isUpdate ? "An update didn’t download." : "This isn’t saved for offline yet.";
  const words = isUpdate ? "This version still works." : "Check your signal, and the room on your device.";
  notify("unsaved", title, words, { "Try again": saveForOffline, Later: null });
}

function follow(registration) {
  const { installing, active } = registration;
  report(active ? "saved" : "saving");
  if (!installing) return;
  installing.onstatechange = () => {
    if (installing.state === "redundant") reportFailure(Boolean(active));
    if (installing.state !== "activated") return;
    installing.onstatechange = null;
    report("saved");
  };
}

export async function saveForOffline() {
  if (!workers) return;
  dismiss("unsaved");
  const script = new URL("service-worker.js", document.querySelector("link[rel=manifest]").href);
  // Anything but a failed download means that this browser keeps no sites, as in a private window.
  const explain = (error) => error instanceof TypeError && reportFailure(false);
  const registration = await workers.register(script, { updateViaCache: "none" }).catch(explain);
  if (!registration) return;
  registration.onupdatefound = () => follow(registration);
  follow(registration);
  if (!registration.installing) registration.update().catch(() => {}); // with no signal, it can wait
}

if (workers?.controller) {
  workers.addEventListener("controllerchange", () => {
    const buttons = { Reload: () => location.reload(), Later: null };
    notify("update", "There is a new version.", "Your progress will be kept.", buttons);
  });
}
addEventListener("online", () => document.getElementById("unsaved") && saveForOffline());
