// The landing page and those behind it have no Python to wait for, so they save the site at once.
import { saveForOffline } from "./offline.js";
import { offerToShare } from "./share.js";

const install = document.getElementById("install");
addEventListener("beforeinstallprompt", (offer) => {
  install.hidden = false;
  install.onclick = () => {
    install.hidden = true;
    offer.prompt();
  };
});
offerToShare();
saveForOffline();
