// Has the service worker save the whole site, says how that went, and offers a newer build.
import { dismiss, notify } from "./notices.js";

const WORDS = {
  saving: "Saving the lessons to this device…",
  saved: "Saved on this device, so it all works with no signal.",
  failed: "",
};
const workers = navigator.serviceWorker; // only over https, or on this computer
const HOME = new URL(".", document.querySelector("link[rel=manifest]").href);
const BETWEEN_LOOKS = 60_000;
const buildOf = (page) => page.querySelector("meta[name=build]")?.content;
let offered;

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
  const script = new URL("service-worker.js", HOME);
  // Anything but a failed download means that this browser keeps no sites, as in a private window.
  const explain = (error) => error instanceof TypeError && reportFailure(false);
  const registration = await workers.register(script, { updateViaCache: "none" }).catch(explain);
  if (!registration) return;
  registration.onupdatefound = () => follow(registration);
  follow(registration);
  if (!registration.installing) registration.update().catch(() => {}); // with no signal, it can wait
}

// Every page names its build. With a service worker, the answer is the build that is saved whole.
async function newerBuild() {
  const home = await fetch(HOME, { cache: "no-cache" }).then((answer) => answer.text()).catch(() => "");
  const build = buildOf(new DOMParser().parseFromString(home, "text/html"));
  return build !== buildOf(document) && build;
}

// Returns whether there is one. A page that `isStuck` has lost files that it needs.
export async function offerAnyUpdate(isStuck = false) {
  const build = await newerBuild();
  if (build && (isStuck || build !== offered)) {
    offered = build;
    const buttons = { Reload: () => location.reload(), ...(isStuck ? {} : { Later: null }) };
    notify("update", "These lessons have been updated.", "Reload to carry on where you are.", buttons);
  }
  return Boolean(build);
}

async function lookForUpdate() {
  if (document.hidden) return;
  offerAnyUpdate();
  const registration = await workers?.getRegistration().catch(() => null);
  registration?.update().catch(() => {}); // with no signal, it can wait
}

setInterval(lookForUpdate, BETWEEN_LOOKS);
document.addEventListener("visibilitychange", lookForUpdate);
workers?.addEventListener("controllerchange", () => offerAnyUpdate());
addEventListener("online", () => document.getElementById("unsaved") && saveForOffline());
