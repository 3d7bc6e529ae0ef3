// Puts a lesson's screens on its page, and starts Python behind them.
/* global device */
import { carryTapsOver, Model } from "./model.js";
import { saveForOffline } from "./offline.js";
import { render } from "./panel.js";
import { Python } from "./python.js";
import { offerToShare } from "./share.js";

const lesson = document.getElementById("lesson");
const { cells, screens, variants } = JSON.parse(document.getElementById("contents").text);
const models = [];
const opening = () => [["lesson", { cells }], ...models.flatMap((model) => model.greetings())];
const python = new Python(opening, saveForOffline);

// The first pages of each game, or of each day, are a file of their own. Without it, they wait for Python.
async function readVariant(key) {
  if (!Object.hasOwn(variants, key)) return null;
  const asked = fetch(variants[key], { signal: AbortSignal.timeout(5000) });
  return asked.then((answer) => answer.json()).catch(() => null);
}

const variant = await readVariant(lesson.dataset.recipe ?? device.forScreens().today);
if (variant?.game) lesson.dispatchEvent(new CustomEvent("kt-game", { detail: variant.game }));
screens.forEach((ahead, screen) => {
  models.push(new Model(screen, { ...ahead, ...variant?.screens[screen] }, python, models));
});

// A lesson names its neighbours by their notebooks.
function linkToPages(content) {
  const asPage = (address) => address.replace(/^((?:\.\/)?[^/:#]+)\.ipynb(?=#|$)/, "$1.html");
  for (const link of content.querySelectorAll("a[href*='.ipynb']")) {
    link.setAttribute("href", asPage(link.getAttribute("href")));
  }
  for (const field of content.querySelectorAll("[data-link*='.ipynb']:not([data-link^='#'])")) {
    field.setAttribute("value", new URL(asPage(field.dataset.link), location.href));
  }
}

lesson.addEventListener("kt-dress", ({ detail }) => linkToPages(detail));
linkToPages(lesson);
offerToShare();
for (const el of lesson.querySelectorAll("[data-screen]")) {
  const model = models[el.dataset.screen];
  model.frames.push(el);
  render({ model, el });
}
carryTapsOver(models, python);
document.body.dataset.state = "ready";
if (screens.length) python.start();
else saveForOffline();
