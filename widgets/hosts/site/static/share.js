// Any link of ours can go to the phone's share sheet, to the clipboard, or across a table as a QR code.
import { element } from "./notices.js";

const LONGEST_CODE = 1200; // letters: a camera can't read a finer code off a phone

const button = (label, onclick, className = "button") =>
  element("button", { type: "button", className, onclick }, label);

async function qrCode(link) {
  if (link.length > LONGEST_CODE) return element("p", {}, "This link is too long for a QR code.");
  const library = await import("./qr.js").catch(() => null);
  if (!library) return element("p", {}, "The QR code didn’t download. The link still works.");
  const svg = library.renderSVG(link, { border: 3 });
  return element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "The link as a QR code" });
}

// `links` has each address by what it leads to. The first is chosen.
function open(links, aside = "") {
  const field = element("input", { readOnly: true, ariaLabel: "The link" });
  const picture = element("div", { className: "qr" });
  const copy = button("Copy", () => {
    field.select();
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  const send = () => navigator.share({ title: document.title, url: field.value }).catch(() => {});

  async function choose(link) {
    [field.value, copy.textContent] = [link, "Copy"];
    const code = await qrCode(link);
    if (field.value === link) picture.replaceChildren(code);
  }

  const choices = Object.entries(links).map(([label, link], at) => {
    const properties = { type: "radio", name: "link", checked: !at, onchange: () => choose(link) };
    return element("label", {}, element("input", properties), label);
  });
  const done = button("Done", ({ detail }) => detail > 1 || card.close(), "button plain");
  const card = element(
    "dialog",
    { id: "sharing", ariaLabel: "Share", onclose: () => card.remove() },
    element("div", { className: "row" }, element("h2", {}, "Share"), done),
    choices.length > 1 ? element("div", { className: "choices" }, ...choices) : "",
    picture,
    element("div", { className: "row" }, field, copy, navigator.share ? button("Send…", send) : ""),
    aside && element("p", {}, aside),
  );
  choose(Object.values(links)[0]);
  document.body.appendChild(card).showModal();
}

function sharePage() {
  const page = location.origin + location.pathname;
  const stage = document.querySelector("#rail [aria-current]");
  const rules = location.search.match(/(game|rules)=.*/)?.[0];
  if (!stage) return open({ "This page": rules ? `${page}?${rules}` : page });
  const aside = "A hand, a verdict and your house rules each have their own link, where you see them.";
  const { recipe } = document.getElementById("lesson").dataset;
  open({ "The whole lesson": recipe ? `${page}#recipe=${recipe}` : page, "This stage": page + stage.hash }, aside);
}

export function offerToShare() {
  document.getElementById("share").onclick = sharePage;
  document.addEventListener("kt-dress", ({ detail: content }) => {
    for (const field of content.querySelectorAll("[data-link]")) {
      const copier = field.closest(".kt-fields").querySelector("[data-copy]");
      copier.after(button("Share", null, "kt-button kt-share"));
    }
  });
  document.addEventListener("click", ({ target }) => {
    const field = target.closest(".kt-share")?.parentElement.querySelector("[data-link]");
    if (field) open({ "This link": field.value });
  });
}
