// The game's name, the menus and the status.

import { $, all, counted, fill } from "./dom.js";
import { errorsOf, worst } from "./findings.js";
import { correct, go, settings } from "./settings.js";
import { live } from "./updates.js";

const PAPERS = { a4: "A4", letter: "US Letter", a3: "A3", legal: "US Legal", tabloid: "Tabloid" };
const BACKS = {
  "": "Two-sided if in colour",
  "long-edge": "Two-sided, long edge",
  "short-edge": "Two-sided, short edge",
  fold: "Fold and glue",
  none: "No backs",
};

for (const [name, choices] of [["paper", PAPERS], ["backs", BACKS]]) {
  for (const select of all(`[name=${name}]`)) {
    select.append(...Object.entries(choices).map(([id, label]) => new Option(label, id)));
  }
  if (!Object.hasOwn(choices, settings[name])) correct({ [name]: Object.keys(choices)[0] });
}

const failingOthers = (view) => view.statuses.filter(({ id, errors }) => id !== view.id && errors);

function showFilter(view, name, choices, every) {
  const select = $(`[name=${name}]`);
  fill(select, choices, () => [new Option(every, ""), ...choices.map(([id, label]) => new Option(label, id))]);
  select.hidden = !choices.length;
  if (view.pieces.length && !choices.some(([id]) => id === settings[name])) correct({ [name]: "" });
}

function showGames(view) {
  const select = $("[name=game]");
  const failing = failingOthers(view).map(({ id }) => id);
  fill(select, [view.games, failing], () =>
    view.games.map((id) => new Option(failing.includes(id) ? `${id} (errors)` : id, id)));
  Object.assign(select, { hidden: view.games.length < 2, value: view.id });
}

// Its words and its tone. It speaks for every game of the project.
function status(view) {
  const [errors, failing] = [errorsOf(view).length, failingOthers(view)];
  const waiting = view.statuses.find(({ id, busy }) => id !== view.id && busy);
  if (!live.connected) return ["Stopped: start the preview again", "warning"];
  if (errors) return [counted(errors, "error"), "error"];
  if (failing.length > 1) return [`Errors in ${failing.length} other games`, "error"];
  if (failing.length) return [`${counted(failing[0].errors, "error")} in ${failing[0].name}`, "error"];
  if (view.manualDue && settings.tab === "manual") return ["Writing the manual…", ""];
  if (view.busy) return ["Checking…", ""];
  return waiting ? [`Checking ${waiting.name}…`, ""] : ["Up to date", "good"];
}

export function showHeader(view) {
  document.title = `${view.name} · Deckwright`;
  $("#name").textContent = view.name;
  $("#version").textContent = view.version;
  showGames(view);
  showFilter(view, "deck", view.decks, "All decks");
  showFilter(view, "suit", view.suits, "All suits");
  showFilter(view, "role", view.roles, "All roles");
  $("#tally").textContent = view.findings.length || "";
  $("#tally").className = `badge ${worst(view.findings)}`;
  const [textContent, className] = status(view);
  Object.assign($("#status"), { textContent, className });
}

$("#status").addEventListener("click", () => {
  const [other] = live.view && !errorsOf(live.view).length ? failingOthers(live.view) : [];
  go({ tab: "findings", ...(other && { game: other.id }) });
});
