// Show how far this device has got with each lesson that the page links to, and offer to reset that.
/* global device */
/* exported element */

const byId = (id) => document.getElementById(id);

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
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
  byId("kept").hidden = !Object.keys(device.all()).some(device.isProgress);
  dispatchEvent(new CustomEvent("kt-progress", { detail: begun }));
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

for (const change of ["pageshow", "storage"]) addEventListener(change, showProgress);
showProgress();
