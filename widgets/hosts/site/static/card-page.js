// A rule card is written for the usual rules. Python writes it again for the link's or the device's.
/* global device, markWords */
import { notify } from "./notices.js";
import { saveForOffline } from "./offline.js";
import { Python } from "./python.js";
import { offerToShare } from "./share.js";

const slug = document.querySelector("[data-game]").dataset.game;
const linked = location.search.match(/rules=(.*)/)?.[1];
const rules = linked ?? device.all()[`${slug}/rules`];
const card = document.querySelector(".kt-sheet");

function rewrite({ page, refusal }) {
  card.inert = false;
  if (page) {
    const fresh = new DOMParser().parseFromString(page, "text/html").querySelector(".kt-sheet");
    markWords(fresh);
    card.replaceWith(fresh);
    history.replaceState(null, "", `?rules=${rules}`);
  } else if (linked !== undefined) {
    const words = `${refusal} This card has the usual ones.`;
    notify("refusal", "Those house rules can’t be read.", words, { OK: null });
  }
}

markWords(card);
offerToShare();
if (typeof rules === "string") {
  const python = new Python(() => [], saveForOffline);
  const excuse = "The card for your house rules will be here in a moment.";
  card.inert = true;
  python.ask({ request: () => ["rule_card", { slug, rules }], hear: rewrite, excuse });
  python.start();
} else saveForOffline();
