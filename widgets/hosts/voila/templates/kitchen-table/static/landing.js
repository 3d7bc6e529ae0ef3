// Show this device's own games, where to carry on, and what there is to practise today.
/* global byId, device, element, showProgress */
{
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
      const entry = ours.querySelector("ul").appendChild(element("li", { className: "kept" }, ...parts));
      Object.assign(entry.dataset, { names: game.title, name: game.title, slug: game.slug, link: game.link });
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
    if (words.length) ours.open = true;
    const count = found ? `${found} found.` : "No game here has that name.";
    byId("found").textContent = words.length ? count : "";
  }

  function showWhereToCarryOn({ detail: begun }) {
    const latest = begun.find(({ done, stages }) => done.length < stages);
    byId("continue").hidden = !latest;
    if (latest) Object.assign(byId("continue"), { href: latest.link.href, textContent: `Continue ${latest.title}` });
  }

  // As the trainer writes them: a date is the device's own.
  function showPractice() {
    const now = new Date();
    const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
    const kept = device.all();
    const swapIn = (news, isNews) => ([news.hidden, news.previousElementSibling.hidden] = [!isNews, isNews]);
    swapIn(byId("answered"), typeof kept.daily?.days?.[today] === "boolean");
    const games = [...document.querySelectorAll("li[data-slug]")].map(({ dataset: game }) => {
      const dates = kept[`trainer/${game.slug}`]?.due;
      return { ...game, due: Array.isArray(dates) ? dates.filter((date) => typeof date === "string" && date <= today).length : 0 };
    });
    const [{ name, link, due }] = games.sort((a, b) => b.due - a.due);
    byId("due").textContent = `${due} to try again in ${name}.`;
    byId("trainer").hash = due ? `recipe=${encodeURIComponent(link)}` : "";
    swapIn(byId("due"), due > 0);
  }

  // Older links name a part of this page, which may now be shut or have a page of its own.
  function followAddress() {
    const part = byId(location.hash.slice(1));
    if (part?.matches("nav a")) location.replace(part.href);
    if (part?.matches("details")) part.open = true;
  }

  function showAll() {
    showKeptGames();
    showProgress();
    search();
  }

  // Back finds the lists as they were left.
  const drawers = [...document.querySelectorAll(".drawer")];
  addEventListener("kt-progress", showWhereToCarryOn);
  addEventListener("kt-progress", showPractice);
  for (const change of ["pageshow", "storage"]) addEventListener(change, showAll);
  addEventListener("hashchange", followAddress);
  byId("search").oninput = search;
  showAll();
  ours.open ||= ours.querySelectorAll("li").length <= ours.dataset.few;
  followAddress();
  for (const drawer of drawers) {
    drawer.open ||= history.state?.open?.includes(drawer.id);
    drawer.ontoggle = () => {
      history.replaceState({ open: drawers.filter(({ open }) => open).map(({ id }) => id) }, "");
      if (drawer === more) search();
    };
  }
}
