// One stage of a lesson at a time. The address names it, so Back and links work.
/* global device, markWords */
/* exported runStages */

// A lesson for any recipe has its game first, as in #recipe=1.razz&watch. A play's code names one too.
const gameInAddress = () => location.hash.match(/^#(?:recipe=|(?:watch|play)=(?=k\d))([^&]*)/)?.[1];
const restOfAddress = () => location.hash.replace(/^#recipe=[^&]*&?/, "#");

function runStages() {
  const lesson = document.getElementById("lesson");
  const stages = [...lesson.querySelectorAll(".stage")];
  const rail = [...document.querySelectorAll("#rail a")];
  const rules = document.getElementById("house-rules");
  const plainLinks = rail.map((link) => link.hash);
  const isForAnyRecipe = "recipe" in lesson.dataset;
  const untilNamed = [];
  // Progress is kept under this name. A recipe's is its slug, which only Python can tell.
  let [name, title] = [isForAnyRecipe ? null : lesson.dataset.lesson, document.title];
  const withGame = (hash) => (lesson.dataset.recipe ? `#recipe=${lesson.dataset.recipe}&${hash.slice(1)}`.replace(/&$/, "") : hash);
  const addressOf = (stage) => stage.dataset.stage;
  const isOptional = (stage) => "optional" in stage.dataset;
  const onShow = () => stages.find((stage) => !stage.hidden);

  // The heading that the address names, as a link to it does in JupyterLab.
  function heading() {
    const names = [restOfAddress().slice(1), ...new URLSearchParams(restOfAddress().slice(1)).keys()];
    const isNamed = ({ id, name, dataset }) => names.includes(id || name || dataset.anchor || null);
    return [...lesson.querySelectorAll(".stage > h2, .prose :is([id], a[name])")].find(isNamed);
  }

  // An older address, such as #The-lab or #watch=…, names its stage among other words.
  function addressed() {
    const exact = stages.find((stage, at) => plainLinks[at] === restOfAddress()) ?? heading()?.closest(".stage");
    if (exact) return exact;
    const said = new URLSearchParams(restOfAddress().slice(1, 200)).keys().next().value?.toLowerCase();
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
    note(isOptional(stage) ? {} : { at: addressOf(stage) });
  }

  // An optional stage counts only once it is done, and "Continue" stays with the game that led to it.
  function note(news) {
    if (!name) return void untilNamed.push(() => note(news));
    const progress = { ...device.progress(name), ...news };
    const counted = stages.filter((stage) => !isOptional(stage) || progress.done.includes(addressOf(stage)));
    if (!isOptional(onShow())) progress.when = Date.now();
    device.keep(`lesson/${name}`, { ...progress, stages: counted.length });
    stages.forEach((stage, at) => {
      const done = progress.done.includes(addressOf(stage));
      rail[at].classList.toggle("done", done);
      if (done) rail[at].setAttribute("aria-description", "done");
    });
  }

  function finish(stage) {
    if (!name) return void untilNamed.push(() => finish(stage));
    const { done } = device.progress(name);
    if (!done.includes(addressOf(stage))) note({ done: [...done, addressOf(stage)] });
  }

  // An optional stage leads back to the last game that this tab had open.
  function rememberGame() {
    try {
      sessionStorage.setItem("kt-last-game", JSON.stringify([location.href, document.querySelector("h1").textContent]));
    } catch {
      // Refused, so that link will lead to all the games.
    }
  }

  function offerWayBack() {
    try {
      const [href, game] = JSON.parse(sessionStorage.getItem("kt-last-game"));
      for (const link of lesson.querySelectorAll("[data-way-back]")) Object.assign(link, { href, textContent: `Back to ${game}` });
    } catch {
      // There was none.
    }
  }

  // A page with no stages is done once none of its screens has a question still to ask.
  function trackWholePage() {
    const keep = (news) => device.keep(`lesson/${name}`, { ...device.progress(name), ...news, when: Date.now() });
    keep({});
    lesson.addEventListener("kt-dress", ({ target, detail: content }) => {
      const isAsking = (screen) => screen !== target && screen.matches(":has(.kt-quiz, .kt-problem, .kt-level):not(:has([data-onward]))");
      const isDone = content.querySelector("[data-onward]") && ![...lesson.querySelectorAll(".kt")].some(isAsking);
      if (isDone) keep({ done: ["all"], stages: 1 });
    });
  }

  // Another game needs a fresh page, and no screen of this one may take its link.
  function keepToGame(event) {
    const game = gameInAddress();
    if (game === undefined) return history.replaceState(history.state, "", withGame(location.hash));
    if (game === lesson.dataset.recipe) return;
    event.stopImmediatePropagation();
    document.body.hidden = true;
    location.reload();
  }

  function nameGame({ detail: game }) {
    if (name) return;
    if (game.refusal) return refuse(game.refusal);
    [name, title, lesson.dataset.recipe] = [game.slug, `${game.title} · Kitchen Table`, game.link];
    document.querySelector("h1")?.replaceChildren(game.title);
    for (const link of document.querySelectorAll("#rail a, #read, .way-on a[href^='#']")) link.hash = withGame(link.hash);
    history.replaceState(history.state, "", withGame(restOfAddress()));
    document.title = title;
    if (stages.length) open(onShow());
    for (const act of untilNamed.splice(0)) act();
  }

  function refuse(words) {
    const notice = document.getElementById("no-game");
    notice.querySelector("p").textContent = words;
    rules?.close();
    notice.hidden = false;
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
    history.replaceState(history.state, "", withGame(`#${addressOf(stage)}`));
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
  if (isForAnyRecipe) {
    lesson.dataset.recipe = gameInAddress()?.slice(0, 100_000) ?? "";
    lesson.addEventListener("kt-game", nameGame);
    lesson.addEventListener("kt-dress", ({ detail: content }) => {
      for (const field of content.querySelectorAll("[data-link^='#rules=']")) {
        field.setAttribute("value", location.origin + location.pathname + withGame(field.dataset.link));
      }
    });
    addEventListener("hashchange", keepToGame);
  }
  if (!stages.length) return void (isForAnyRecipe || trackWholePage());
  if (rules) addEventListener("pagehide", rememberGame);
  offerWayBack();
  history.scrollRestoration = "manual";
  addEventListener("hashchange", followAddress);
  open(addressed() ?? stages[0]);
}
