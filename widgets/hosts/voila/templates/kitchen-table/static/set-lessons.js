// A teacher ticks some lessons at #set, and gets a link. Whoever opens that sees only those.
/* global device, element */
{
  const VERSION = "1", MOST = 60;
  const [page, maker, list, way] = ["set", "set-maker", "set-list", "my-lessons"].map((id) => document.getElementById(id));
  const withoutNumber = (name) => name.replace(/^\d+-/, "");
  const onOffer = () => [...document.querySelectorAll("a[data-lesson]")];

  // A game that only the teacher's device has travels in the link, as "slug,link,title".
  function lessonFor(kind, value) {
    if (kind === "game") {
      const [name, link, ...title] = value.split(",");
      const { lessonPage } = document.getElementById("our-games").dataset;
      return { name, title: title.join(",") || name, address: lessonPage && `${lessonPage}#recipe=${encodeURIComponent(link)}` };
    }
    const named = (spell) => onOffer().find(({ dataset }) => spell(dataset.lesson) === spell(value));
    const link = named(String) ?? named(withoutNumber);
    return { name: link?.dataset.lesson ?? value, title: link?.dataset.title ?? value, address: link?.getAttribute("href") };
  }

  // The count comes last, so that a link that was cut short can be told.
  function read(text) {
    const fields = new URLSearchParams(text);
    if (parseInt(fields.get("set")) > Number(VERSION)) return { lessons: [], fault: "That link comes from a newer Kitchen Table. Upgrade to open it." };
    const named = [...fields].filter(([kind]) => ["lesson", "game"].includes(kind)).slice(0, MOST);
    const isWhole = named.length > 0 && parseInt(fields.get("of")) === named.length;
    const fault = isWhole ? "" : "That link is cut short, so lessons may be missing. Ask for the whole of it.";
    return { lessons: named.map((field) => lessonFor(...field)), fault };
  }

  function isDone({ name }) {
    const { done, stages } = device.progress(name);
    return stages > 0 && done.length >= stages;
  }

  const summary = (lessons) => `${lessons.filter(isDone).length} of ${lessons.length} done`;

  function entry(lesson) {
    const { done, stages, when } = device.progress(lesson.name);
    const begun = stages > 1 ? `${done.length} of ${stages} stages done` : when ? "Opened" : "Not begun";
    const state = !lesson.address ? "This lesson is not here. Tell your teacher." : isDone(lesson) ? "✓ Done" : begun;
    const name = lesson.address ? element("a", { href: lesson.address }, lesson.title) : lesson.title.slice(0, 200);
    return element("li", {}, element("h3", {}, name), element("p", {}, state));
  }

  function showList(text) {
    const { lessons, fault } = read(text);
    if (!fault) device.keep("set-lessons", text);
    list.querySelector("[role=status]").textContent = fault || `${summary(lessons)}.`;
    list.querySelector("ul").replaceChildren(...lessons.map(entry));
  }

  function showLink() {
    const fields = [...new FormData(maker.querySelector("form"))];
    const text = new URLSearchParams([["set", VERSION], ...fields, ["of", fields.length]]);
    const isSound = fields.length > 0 && fields.length <= MOST;
    const address = `${location.origin}${location.pathname}#${text}`;
    const [field, copy, test] = maker.querySelectorAll(".take :is(input, button, a)");
    [field.value, copy.textContent, test.href] = [address, "Copy", address];
    maker.querySelector(".take > p").hidden = !isSound;
    maker.querySelector("[role=status]").textContent = isSound ? `${fields.length} ticked. Send this link:` : `Tick from 1 to ${MOST} lessons.`;
    copy.onclick = () => {
      field.select();
      if (document.execCommand("copy")) copy.textContent = "Copied"; // plain http has no clipboard API
    };
  }

  function box(link) {
    const { lesson, title, recipe } = link.dataset;
    const [name, value] = recipe ? ["game", [lesson, recipe, title].join()] : ["lesson", lesson];
    return element("label", {}, element("input", { type: "checkbox", name, value }), title);
  }

  function showMaker() {
    const form = maker.querySelector("form");
    // Own lessons first, and the long list of recipes last.
    const rank = (link) => (link.closest("#more, #our-games") ? 0 : link.closest("#more-games") ? 2 : 1);
    const lessons = onOffer().filter((link) => !link.closest("#not-homework"));
    const groups = ["Your own", "Games and chapters", "More games"].map((title, number) => {
      const boxes = lessons.filter((link) => rank(link) === number).map(box);
      return element("fieldset", { hidden: !boxes.length }, element("legend", {}, title), ...boxes);
    });
    if (!form.children.length) form.append(...groups);
    form.oninput = showLink;
    maker.querySelector("[data-if-local]").hidden = !/^(localhost|127\.|\[::1\])/.test(location.hostname);
    showLink();
  }

  function follow() {
    const text = location.hash.slice(1, 19_000), kept = device.all()["set-lessons"];
    [maker.hidden, list.hidden] = [text !== "set", !text.startsWith("set=")];
    const wasHidden = page.hidden;
    page.hidden = maker.hidden && list.hidden;
    if (!maker.hidden) showMaker();
    if (!list.hidden) showList(text);
    if (page.hidden !== wasHidden) scrollTo(0, 0);
    way.hidden = typeof kept !== "string";
    if (!way.hidden) Object.assign(way, { href: `#${kept}`, textContent: `Your lessons: ${summary(read(kept).lessons)}` });
  }

  document.getElementById("forget-set").onclick = () => device.keep("set-lessons", null);
  for (const change of ["hashchange", "kt-progress"]) addEventListener(change, follow);
  follow();
}
