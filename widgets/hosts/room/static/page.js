// What the phone's page and the presenter's share. It comes between screen.js and their own script.

const root = document.getElementById("screen");
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const warn = (text) => {
  const notice = root.querySelector(".kt-notice");
  if (notice.textContent !== text) notice.textContent = text;
};

{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (document.body.dataset.jpThemeLight = String(!dark.matches));
  dark.addEventListener("change", follow);
  follow();
}
