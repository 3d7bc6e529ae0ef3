// On a shared device, the next person must not carry on with the last one's work unawares.
/* global device */
{
  const lastReset = () => device.all().reset;
  const atFirst = lastReset();

  // Once in each tab, and again after each hand-in.
  function askWhoseWork() {
    const { name, when } = device.all()["handed-in"] ?? {};
    let asked;
    try {
      asked = sessionStorage.getItem("kt-whose");
    } catch {
      return; // and so nothing outlasts the page
    }
    if (typeof name !== "string" || asked === `${name} ${when}` || document.getElementById("whose")) return;
    const toast = Object.assign(document.createElement("div"), { id: "whose", className: "toast", role: "status" });
    toast.innerHTML = '<p><strong></strong></p><button class="button">Yes</button><button class="button">No</button>';
    const [question, yes, no] = toast.querySelectorAll("strong, button");
    question.textContent = `Are you ${name.slice(0, 60)}?`;
    question.after("Their work is on this device.");
    yes.onclick = () => {
      sessionStorage.setItem("kt-whose", `${name} ${when}`);
      toast.remove();
    };
    no.onclick = () => {
      if (!confirm(`Clear ${name}’s work from this device, and start your own?`)) return;
      device.reset();
      location.reload();
    };
    document.body.append(toast);
  }

  // A page that was open, or that Back brings back, would still show the work that was cleared.
  function catchUp() {
    if (lastReset() !== atFirst && document.getElementById("lesson")) location.reload();
    else askWhoseWork();
  }

  for (const change of ["pageshow", "storage"]) addEventListener(change, catchUp);
  askWhoseWork();
}
