// Errors that nothing else in sight is showing go at the top, as do all those that hold the pictures back.

import { $, button, fill, make } from "./dom.js";
import { shownPieces } from "./filters.js";
import { errorsOf, findingBox } from "./findings.js";
import { go, settings } from "./settings.js";

function unseenErrors(view) {
  const errors = errorsOf(view);
  if (!errors.length || (settings.tab === "findings" && !settings.card)) return [];
  if (view.broken) return errors;
  const pieces = settings.card ? view.pieces.filter(({ key }) => key === settings.card)
    : settings.tab === "cards" ? shownPieces(view) : [];
  const ids = new Set(pieces.map(({ id }) => id));
  const inLedger = settings.tab === "setup" && !settings.card && view.ledgers.length;
  return errors.filter(({ cards, players }) => !cards?.some((id) => ids.has(id)) && !(players && inLedger));
}

export function showAlarm(view) {
  const [first, ...more] = unseenErrors(view);
  const kept = view.broken && view.pieces.length > 0;
  const brief = !view.broken && Boolean(first?.cards); // a card that is out of sight has all the rest
  $("#alarm").hidden = !first;
  if (!first) return;
  fill($("#alarm"), [first, more.length, kept, brief], () => [
    make(
      "p", "",
      kept ? "This save has an error, so you are looking at the last good cards. " : "This game will not build yet. ",
      (more.length || brief) && button("link", more.length ? `Show the ${more.length + 1} errors` : "Show the error",
        () => go({ tab: "findings" })),
    ),
    findingBox(first, { brief }),
  ]);
}
