// Show how far this device has got with each lesson, and where to carry on.
/* global device */
{
  const byId = (id) => document.getElementById(id);
  const lessons = [...document.querySelectorAll("[data-lesson]")].map((link) => ({
    link,
    address: link.getAttribute("href"),
    ...link.dataset,
  }));

  function meter({ done, stages }) {
    const count = Math.min(done.length, stages);
    const line = Object.assign(document.createElement("p"), { className: "progress" });
    const bar = Object.assign(document.createElement("progress"), { max: stages, value: count });
    bar.setAttribute("aria-hidden", "true");
    line.append(bar, `${count} of ${stages} stages done`);
    return line;
  }

  function showProgress() {
    for (const line of document.querySelectorAll(".progress")) line.remove();
    const all = lessons.map((lesson) => ({ ...lesson, ...device.progress(lesson.lesson) }));
    const begun = all.filter(({ stages }) => stages > 0).sort((a, b) => b.when - a.when);
    for (const lesson of all) {
      lesson.link.href = lesson.address + (lesson.at && `#${encodeURIComponent(lesson.at)}`);
    }
    for (const lesson of begun) lesson.link.closest("h3")?.after(meter(lesson));
    const latest = begun.find(({ done, stages }) => done.length < stages);
    byId("continue").hidden = !latest;
    if (latest) Object.assign(byId("continue"), { href: latest.link.href, textContent: `Continue ${latest.title}` });
    byId("kept").hidden = !Object.keys(device.all()).some(device.isProgress);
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
}
