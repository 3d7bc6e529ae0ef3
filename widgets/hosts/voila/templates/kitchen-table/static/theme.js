// Follow ?theme=dark or ?theme=light for the rest of the visit, and otherwise the device.
{
  const device = matchMedia("(prefers-color-scheme: dark)");
  let asked = new URLSearchParams(location.search).get("theme");
  try {
    if (asked) sessionStorage.setItem("kitchen-table-theme", asked);
    asked = sessionStorage.getItem("kitchen-table-theme");
  } catch {
    // A browser may refuse storage. The choice then lasts for this page.
  }

  const apply = () => {
    const dark = asked === "dark" || (asked !== "light" && device.matches);
    document.getElementById("dark-theme")?.setAttribute("media", dark ? "all" : "not all");
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    document.body.dataset.jpThemeLight = String(!dark);
    document.body.dataset.jpThemeName = dark ? "JupyterLab Dark" : "JupyterLab Light";
  };
  device.addEventListener("change", apply);
  apply();
}
