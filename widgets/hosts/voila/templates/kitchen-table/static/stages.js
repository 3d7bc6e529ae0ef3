// One stage of a lesson at a time. The address names it, so Back and links work.
/* global device, markWords */
/* exported runStages */

function runStages() {
  const lesson = document.getElementById("lesson");
  const stages = [...lesson.querySelectorAll(".stage")];
  const rail = [...document.querySelectorAll("#rail a")];
  const rules = document.getElementById("house-rules");
  const [name, title] = [lesson.dataset.lesson, document.title];
  const addressOf = (stage) => stage.dataset.stage;
  const onShow = () => stages.find((stage) => !stage.hidden);

  // The heading that the address names, as a link to it does in JupyterLab.
  function heading() {
    const names = [location.hash.slice(1), ...new URLSearchParams(location.hash.slice(1)).keys()];
    const isNamed = ({ id, name, dataset }) => names.includes(id || name || dataset.anchor || null);
    return [...lesson.querySelectorAll(".stage > h2, .prose :is([id], a[name])")].find(isNamed);
  }

  // An older address, such as #The-lab or #watch=…, names its stage among other words.
  function addressed() {
    const exact = stages.find((stage, at) => rail[at].hash === location.hash) ?? heading()?.closest(".stage");
    if (exact) return exact;
    const said = new URLSearchParams(location.hash.slice(1, 200)).keys().next().value?.toLowerCase();
    const among = (words) => stages.find((stage) => words?.includes(addressOf(stage)));
    return said ? (among([said]) ?? among(said.split("-"))) : stages[0];
  }

  function open(stage) {
    stages.forEach((each, at) => {
      each.hidden = each !== stage;
      if (each.hidden) rail[at].removeAttribute("aria-current");
      else rail[at].setAttribute("aria-current", "step");
    });
    rail[stages.indexOf(stage)].scrollIntoView({ block: "nearest", inline: "center" });
    document.title = `${stage.getAttribute("aria-label")} · ${title}`;
    note({ at: addressOf(stage) });
  }

  function note(news) {
    const progress = { ...device.progress(name), ...news, stages: stages.length, when: Date.now() };
    device.keep(`lesson/${name}`, progress);
    stages.forEach((stage, at) => {
      const done = progress.done.includes(addressOf(stage));
      rail[at].classList.toggle("done", done);
      if (done) rail[at].setAttribute("aria-description", "done");
    });
  }

  function finish(stage) {
    const { done } = device.progress(name);
    if (!done.includes(addressOf(stage))) note({ done: [...done, addressOf(stage)] });
  }

  function followAddress() {
    const stage = addressed();
    rules?.close();
    if (stage && stage !== onShow()) {
      open(stage);
      stage.querySelector("h2").focus({ preventScroll: true });
      scrollTo(0, 0);
      if (heading()?.closest(".prose")) heading().scrollIntoView();
    }
  }

  // A screen takes its own link off the address, and then asks to be seen.
  lesson.addEventListener("kt-wanted", ({ target }) => {
    if (rules?.contains(target) && !rules.open) rules.showModal();
    const stage = target.closest(".stage") ?? onShow();
    if (!stage) return;
    open(stage);
    history.replaceState(history.state, "", `#${addressOf(stage)}`);
  });

  // A screen whose work is done leaves a blank for the way on.
  lesson.addEventListener("kt-dress", ({ target, detail: content }) => {
    const [stage, blank] = [target.closest(".stage"), content.querySelector("[data-onward]")];
    if (!stage || !blank) return;
    const { href, textContent } = stage.querySelector(".way-on a");
    Object.assign(blank, { href, textContent, hidden: false });
    finish(stage);
  });

  // A stage that has no such screen is done when the learner moves on from it.
  lesson.addEventListener("click", ({ target }) => {
    const stage = target.closest(".way-on a")?.closest(".stage");
    if (stage && !stage.querySelector(".kt [data-action]")) finish(stage);
  });

  document.getElementById("our-rules")?.addEventListener("click", () => rules.showModal());
  lesson.querySelectorAll(".prose").forEach(markWords);
  if (!stages.length) return;
  history.scrollRestoration = "manual";
  addEventListener("hashchange", followAddress);
  open(addressed() ?? stages[0]);
}
