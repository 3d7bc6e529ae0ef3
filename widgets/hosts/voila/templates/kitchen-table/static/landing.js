// Show this device's own games, how far it has got with each lesson, and where to carry on.
/* global device */
/* exported element */

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

{
  const byId = (id) => document.getElementById(id);
  const [more, ours] = [byId("more-games"), byId("our-games")];

  // As widgets/screens/game_links.py writes them. The learner can edit these, so they stay text.
  function keptGames() {
    const { version, games } = device.all()["our-games"] ?? {};
    const isWhole = (game) => ["slug", "title", "tagline", "link"].every((key) => typeof game?.[key] === "string");
    return version === 1 && Array.isArray(games) ? games.filter(isWhole) : [];
  }

  // It stays in sight, so that a slip can be undone.
  function removeButton(game) {
    const button = element("button", { type: "button" }, "Remove");
    button.onclick = () => {
      const isRemoved = button.parentElement.classList.toggle("removed");
      const others = keptGames().filter(({ slug }) => slug !== game.slug);
      device.keep("our-games", { version: 1, games: isRemoved ? others : [...others, game] });
      button.textContent = isRemoved ? "Put back" : "Remove";
    };
    return button;
  }

  function showKeptGames() {
    const { lessonPage, card } = ours.dataset;
    for (const old of ours.querySelectorAll(".kept")) old.remove();
    for (const game of keptGames()) {
      const [link, rules] = [encodeURIComponent(game.link), device.all()[`${game.slug}/rules`]];
      const name = element(lessonPage ? "a" : "span", { href: `${lessonPage}#recipe=${link}` }, game.title);
      if (lessonPage) Object.assign(name.dataset, { lesson: game.slug, title: game.title, recipe: game.link });
      const ourRules = typeof rules === "string" && card.includes("?") ? `&rules=${rules}` : "";
      const ruleCard = element("a", { href: card + link + ourRules, ariaLabel: `Rule card: ${game.title}` }, "Rule card");
      const parts = [element("h4", {}, name), element("p", {}, game.tagline), ruleCard, removeButton(game)];
      ours.querySelector("ul").appendChild(element("li", { className: "kept" }, ...parts)).dataset.names = game.title;
    }
  }

  // "holdem" finds Hold'em, "hi lo" finds Hi-Lo, and "7 card" finds Seven-Card.
  function plain(text) {
    const numbers = { 2: "two", 3: "three", 5: "five", 7: "seven", 8: "eight" };
    const spelt = text.toLowerCase().replace(/[23578]/g, (digit) => numbers[digit]);
    return spelt.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "").replace("bour", "bor");
  }

  function search() {
    const words = more.open ? byId("search").value.split(/\s+/).map(plain).filter(Boolean) : [];
    let found = 0;
    for (const section of [...more.querySelectorAll("section"), ours]) {
      const entries = [...section.querySelectorAll("li")];
      for (const entry of entries) entry.hidden = !words.every((word) => plain(entry.dataset.names).includes(word));
      const shown = "onlyFound" in section.dataset && !words.length ? 0 : entries.filter(({ hidden }) => !hidden).length;
      section.hidden = !shown;
      found += shown;
    }
    const count = found ? `${found} found.` : "No game here has that name.";
    byId("found").textContent = words.length ? count : "";
  }

  function meter({ done, stages }) {
    const count = Math.min(done.length, stages);
    const line = element("p", { className: "progress" });
    const bar = element("progress", { max: stages, value: count });
    bar.setAttribute("aria-hidden", "true");
    line.append(bar, `${count} of ${stages} stages done`);
    return line;
  }

  function showProgress() {
    for (const line of document.querySelectorAll(".progress")) line.remove();
    const all = [...document.querySelectorAll("a[data-lesson]")].map((link) => {
      link.dataset.address ??= link.getAttribute("href");
      return { link, ...link.dataset, ...device.progress(link.dataset.lesson) };
    });
    const begun = all.filter(({ stages }) => stages > 0).sort((a, b) => b.when - a.when);
    for (const { link, address, at } of all) {
      link.href = address + (at && (address.includes("#") ? "&" : "#") + encodeURIComponent(at));
    }
    for (const lesson of begun) lesson.link.closest("h3, h4")?.after(meter(lesson));
    const latest = begun.find(({ done, stages }) => done.length < stages);
    byId("continue").hidden = !latest;
    if (latest) Object.assign(byId("continue"), { href: latest.link.href, textContent: `Continue ${latest.title}` });
    byId("kept").hidden = !Object.keys(device.all()).some(device.isProgress);
    dispatchEvent(new Event("kt-progress"));
  }

  byId("reset").onclick = () => {
    byId("sure").returnValue = "";
    byId("sure").showModal();
  };
  byId("sure").onclose = ({ target }) => {
    if (target.returnValue !== "reset") return;
    device.reset();
    showProgress();
    byId("was-reset").textContent = "Your progress has been reset.";
    byId("was-reset").focus();
  };

  function showAll() {
    showKeptGames();
    showProgress();
    search();
  }

  // Back finds the list as it was left.
  more.open ||= history.state?.isListOpen ?? location.hash === "#more-games";
  more.ontoggle = () => {
    history.replaceState({ isListOpen: more.open }, "");
    search();
  };
  byId("search").oninput = search;
  for (const change of ["pageshow", "storage"]) addEventListener(change, showAll);
  showAll();
}
