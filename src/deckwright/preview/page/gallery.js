// Turns the server's view of a game into the page. A project's text is only ever set as text.

import { showAlarm } from "./parts/alarm.js";
import { showCloseup } from "./parts/closeup.js";
import { $, all } from "./parts/dom.js";
import { showHeader } from "./parts/header.js";
import { keepPlace } from "./parts/places.js";
import { onChange, settings, showSettings } from "./parts/settings.js";
import { showStyles } from "./parts/styles.js";
import { follow, live, onNews } from "./parts/updates.js";
import { showBuild } from "./tabs/build.js";
import { showCards } from "./tabs/cards.js";
import { showFindings } from "./tabs/findings.js";
import { showBalance, showManual } from "./tabs/framed.js";
import { showSetup } from "./tabs/setup.js";
import { showSheets } from "./tabs/sheets.js";

const TABS = {
  cards: showCards, sheets: showSheets, setup: showSetup, balance: showBalance,
  manual: showManual, findings: showFindings, build: showBuild,
};
const ASKED = ["game", "tab", "ink", "paper", "backs", "style"]; // settings that the server needs to know

const places = {
  cards: keepPlace("cards", $("[data-tab=cards]"), "#cards > figure"),
  setup: keepPlace("setup", $("#setup"), "h2, tbody tr"),
  findings: keepPlace("findings", $("#findings"), ".finding > p:first-child"),
};

function showParts(tab) {
  const shown = settings.card ? "closeup" : tab;
  document.body.dataset.view = shown;
  for (const part of all("[data-in]")) part.hidden = !part.dataset.in.split(" ").includes(shown);
  for (const part of all("[data-tab]")) {
    Object.assign(part, { hidden: part.dataset.tab !== tab, inert: Boolean(settings.card) });
  }
  for (const name of ["trim", "safe", "more"]) document.body.classList.toggle(`show-${name}`, Boolean(settings[name]));
  document.body.style.setProperty("--size", `${settings.size}px`);
}

function show() {
  const { view } = live;
  const tab = Object.hasOwn(TABS, settings.tab) ? settings.tab : "cards";
  showParts(tab);
  if (view) {
    document.body.setAttribute("aria-busy", view.busy);
    document.body.style.setProperty("--bleed", view.bleed);
    document.body.style.setProperty("--margin", view.safe);
    // A fault in one part leaves the others working, and the next view tries it again.
    for (const part of [showHeader, showStyles, showAlarm, TABS[tab], showCloseup, places[tab]?.restore]) {
      try {
        part?.(view);
      } catch (fault) {
        reportError(fault);
      }
    }
  }
  showSettings();
}

onChange((names) => {
  if (names.some((name) => ASKED.includes(name))) follow();
  if (!names.includes("game")) show();
});
onNews(show);
addEventListener("resize", show);
show();
follow();
