// A rule card is written for the usual rules. Python writes it again for the link's or the device's,
// and for a game that only the address holds.
/* global device, markWords */
import { notify } from "./notices.js";
import { saveForOffline } from "./offline.js";
import { Python } from "./python.js";
import { offerToShare } from "./share.js";

const game = new URLSearchParams(location.search).get("game");
const name = game ?? document.querySelector("[data-game]").dataset.game;
const linked = location.search.match(/rules=(.*)/)?.[1];
const rules = linked ?? device.all()[`${name}/rules`];
const card = document.querySelector(".kt-sheet");

function rewrite({ page, refusal, isNoGame }) {
  card.inert = false;
  if (page) {
    const written = new DOMParser().parseFromString(page, "text/html");
    const fresh = written.querySelector(".kt-sheet");
    document.title = written.title;
    markWords(fresh);
    card.replaceWith(fresh);
    if (game === null) history.replaceState(null, "", `?rules=${rules}`);
  } else if (isNoGame) {
    notify("refusal", "That link can’t be opened.", refusal);
  } else if (game !== null) {
    location.replace(`?game=${encodeURIComponent(game)}`);
  } else if (linked !== undefined) {
    const words = `${refusal} This card has the usual ones.`;
    notify("refusal", "Those house rules can’t be read.", words, { OK: null });
  }
}

markWords(card);
offerToShare();
if (game !== null || typeof rules === "string") {
  const python = new Python(() => [], saveForOffline);
  const excuse = "Your card will be here in a moment.";
  card.inert = true;
  python.ask({ request: () => ["rule_card", { name, rules: typeof rules === "string" ? rules : "1" }], hear: rewrite, excuse });
  python.start();
} else saveForOffline();
