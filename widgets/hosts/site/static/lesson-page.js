// Puts a lesson's screens on its page, and starts Python behind them.
import { carryTapsOver, Model } from "./model.js";
import { saveForOffline } from "./offline.js";
import { render } from "./panel.js";
import { Python } from "./python.js";
import { offerToShare } from "./share.js";

const lesson = document.getElementById("lesson");
const { cells, screens } = JSON.parse(document.getElementById("contents").text);
const models = [];
const opening = () => [["lesson", { cells }], ...models.flatMap((model) => model.greetings())];
const python = new Python(opening, saveForOffline);
screens.forEach((ahead, screen) => models.push(new Model(screen, ahead, python, models)));

// A lesson names its neighbours by their notebooks.
function linkToPages(content) {
  for (const link of content.querySelectorAll("a[href*='.ipynb']")) {
    link.setAttribute("href", link.getAttribute("href").replace(/^((?:\.\/)?[^/:#]+)\.ipynb(?=#|$)/, "$1.html"));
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
