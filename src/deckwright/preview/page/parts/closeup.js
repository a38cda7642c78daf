// One card, large. It lies over the tab and under the header, so that switches and errors stay at hand.

import { $, arrowStep, fill, make } from "./dom.js";
import { shownPieces } from "./filters.js";
import { findingBox, findingsOf } from "./findings.js";
import { showSide } from "./pictures.js";
import { change, closeCard, correct, go, settings } from "./settings.js";
import { live } from "./updates.js";

const dialog = $("#closeup");
const spread = $("#closeup .spread");
const narrow = matchMedia("(max-width: 760px)");

export const openCard = (piece) => go({ card: piece.key });

function about(view, piece) {
  const copies = piece.count && `${piece.count} ${piece.count === 1 ? "copy" : "copies"}`;
  const facts = [copies, piece.suit && `suit ${piece.suit}`, piece.role && `role ${piece.role}`, `id ${piece.id}`];
  return [
    make("h2", "", piece.name || piece.id),
    (piece.stale || !view.loaded) && make("p", "notice error", "Last good picture: this is not your latest save."),
    make("p", "facts", facts.filter(Boolean).join("  ·  ")),
    make("p", "facts", make("code", "", piece.where)),
    ...findingsOf(view, piece).map((finding) => findingBox(finding, { words: finding.summary })),
  ];
}

function showPiece(view, piece) {
  const hasBack = piece.sides[`back-${settings.ink}`];
  const sides = narrow.matches ? [settings.side] : hasBack ? ["face", "back"] : ["face"];
  fill(spread, [piece.key, sides], () => sides.map(() => make("div")));
  spread.style.setProperty("--sides", sides.length);
  fill($("#closeup .about"), [piece, view.loaded, findingsOf(view, piece)], () => about(view, piece));
  const width = Math.min(spread.clientWidth / sides.length, (spread.clientHeight * piece.size[0]) / piece.size[1]);
  sides.forEach((side, index) => showSide(spread.children[index], piece, side, width));
}

export function showCloseup(view) {
  if (!settings.card) {
    dialog.close();
    return;
  }
  correct({ card: view.renamed[settings.card] ?? settings.card });
  if (!dialog.open) {
    dialog.show();
    dialog.focus();
  }
  const piece = view.pieces.find(({ key }) => key === settings.card);
  if (piece) {
    showPiece(view, piece);
  } else {
    // It stays open, since undoing the save brings the card back.
    const words = view.loaded ? "This card is no longer in the game." : "This card cannot be shown until the error is mended.";
    fill(spread, words, () => [make("p", "empty", words)]);
    fill($("#closeup .about"), null, () => []);
  }
}

function step(by) {
  const shown = shownPieces(live.view);
  const keys = (shown.some(({ key }) => key === settings.card) ? shown : live.view.pieces).map(({ key }) => key);
  if (by && keys.length) change({ card: keys.at((keys.indexOf(settings.card) + by) % keys.length) });
}

document.addEventListener("keydown", (event) => {
  if (!dialog.open) return;
  if (event.key === "Escape") closeCard();
  else step(arrowStep(event));
});

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || target === spread || target.value === "0") closeCard();
  else if (target.matches(".steps button")) step(Number(target.value));
});
