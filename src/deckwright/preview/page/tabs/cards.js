// The Cards tab: a tile for each card and token.

import { openCard } from "../parts/closeup.js";
import { $, button, counted, fill, make } from "../parts/dom.js";
import { shownPieces } from "../parts/filters.js";
import { bySeverity, findingBox, findingsOf, isOfWholeDeck, isShared, worst } from "../parts/findings.js";
import { showSide } from "../parts/pictures.js";
import { go, settings } from "../parts/settings.js";
import { follow, live } from "../parts/updates.js";

const MOST_SHARED = 3; // findings above the cards
const SMALL = 144; // points; a token that is narrower is shown smaller than a card
const tiles = new Map();

// The server is told which cards are in sight once scrolling has stopped.
let settling;
const lookout = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) live.inSight[isIntersecting ? "add" : "delete"](target.dataset.id);
  clearTimeout(settling);
  settling = setTimeout(follow, 250);
});

function newTile(piece) {
  const tile = make("figure", "", button("frame", "", () => openCard(piece)), make("div"));
  Object.assign(tile.dataset, { id: piece.id, key: piece.key });
  tiles.set(piece.key, tile);
  lookout.observe(tile);
  return tile;
}

// `marking` findings outline their cards, and `own` ones are also written under them.
function tileFor(piece, marking, own) {
  const tile = tiles.get(piece.key) ?? newTile(piece);
  const [tone, findings] = piece.removed ? ["removed", []] : [worst(findingsOf(marking, piece)), findingsOf(own, piece)];
  const signature = JSON.stringify([piece, tone, findings, settings.ink, settings.side, settings.size]);
  if (tile.signature !== signature) {
    tile.className = [tone, piece.changed && "changed", piece.kind !== "card" && piece.size[0] < SMALL && "small"]
      .filter(Boolean).join(" ");
    tile.firstChild.disabled = Boolean(piece.removed);
    showSide(tile.firstChild, piece, settings.side, Number(settings.size));
    const copies = piece.count > 1 && make("span", "copies", `× ${piece.count}`);
    tile.lastChild.replaceChildren(
      make("figcaption", "", make("span", "name", piece.name || piece.id), copies),
      piece.change ? make("div", "change", piece.change) : "",
      piece.stale ? make("div", "stale", "Last good picture") : "",
      ...findings.map((finding) => findingBox(finding, { words: finding.summary, brief: true })),
    );
    tile.signature = signature;
  }
  return tile;
}

function arrange(wanted) {
  const [grid, kept] = [$("#cards"), new Set(wanted)];
  for (const [key, tile] of tiles) {
    if (!kept.has(tile)) {
      lookout.unobserve(tile);
      live.inSight.delete(tile.dataset.id);
      tile.remove();
      tiles.delete(key);
    }
  }
  let next = grid.firstChild;
  for (const tile of wanted) {
    if (tile === next) next = tile.nextSibling;
    else grid.insertBefore(tile, next);
  }
}

function showShared(view, shared) {
  const whose = (finding) => (isOfWholeDeck(view, finding) ? "every card" : counted(finding.cards.length, "card"));
  const more = shared.length - MOST_SHARED;
  fill($("#shared"), [shared, shared.map(whose)], () => [
    ...shared.slice(0, MOST_SHARED).map((it) => findingBox(it, { words: `${whose(it)}: ${it.summary}`, brief: true })),
    shared.length && button("link", more > 0 ? `Show ${more} more` : "Show where, and what to do", () => go({ tab: "findings" })),
  ]);
}

function showCounts(view, pieces, shown) {
  const copies = (list) => list.reduce((sum, piece) => sum + (piece.kind === "card" ? piece.count : 0), 0);
  const [some, every] = [copies(pieces), copies(view.pieces)];
  const changes = view.pieces.filter((piece) => piece.changed).length + view.removed.length;
  $("#count").textContent = (some === every ? "" : `${some} of `) + counted(every, "card");
  $("#changes").textContent = changes || "";
  $("#no-cards").hidden = shown > 0;
  $("#no-cards").textContent =
    !view.pieces.length ? "There are no cards to show yet."
    : settings.changed && !changes ? "Save a change, and the cards that it alters appear here."
    : "No card matches the search and the filters.";
}

export function showCards(view) {
  const pieces = shownPieces(view);
  const removed = settings.changed ? view.removed.map((piece) => ({ ...piece, removed: true, change: "Removed" })) : [];
  const shared = bySeverity(view.findings.filter((finding) => isShared(view, finding)));
  const marking = { findings: view.findings.filter((finding) => !isOfWholeDeck(view, finding)) };
  const own = { findings: view.findings.filter((finding) => !shared.includes(finding)) };
  arrange([...pieces, ...removed].map((piece) => tileFor(piece, marking, own)));
  showShared(view, view.broken ? [] : shared);
  showCounts(view, pieces, pieces.length + removed.length);
}
