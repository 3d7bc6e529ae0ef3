// A rule card whose address names no house rules takes this device's.
/* global device, markWords */
{
  const ours = device.all()[`${document.currentScript.dataset.game}/rules`];
  if (typeof ours === "string" && !location.search.includes("rules=")) {
    // If they are damaged, the usual card is better than none.
    fetch(`?rules=${ours}`).then(({ ok, url }) => ok && location.replace(url));
  }
  markWords(document.querySelector("main"));
}
