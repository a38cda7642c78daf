// The Findings tab: all that the checks report, each with its cards.

import { openCard } from "../parts/closeup.js";
import { $, button, counted, emptyNote, fill, make } from "../parts/dom.js";
import { bySeverity, findingBox } from "../parts/findings.js";
import { showSide } from "../parts/pictures.js";
import { settings } from "../parts/settings.js";

const MOST_THUMBS = 12; // beside one finding

function withThumbs(box, pieces) {
  const thumbs = pieces.map((piece) => {
    const thumb = Object.assign(button("", "", () => openCard(piece)), { title: piece.name });
    showSide(thumb, piece, "face", 64);
    return thumb;
  });
  if (thumbs.length) box.append(make("div", "thumbs", ...thumbs));
  return box;
}

export function showFindings(view) {
  const sorted = bySeverity(view.findings);
  const waived = view.waived ? ` ${counted(view.waived, "finding")} waived.` : "";
  const none = view.busy ? "Checking…" : `No findings.${waived}`;
  const about = sorted.map(({ cards = [] }) => view.pieces.filter(({ id }) => cards.includes(id)).slice(0, MOST_THUMBS));
  fill($("#findings"), [sorted, about, settings.ink, sorted.length ? waived : none], () =>
    sorted.length
      ? [...sorted.map((finding, index) => withThumbs(findingBox(finding), about[index])), make("p", "stale", waived)]
      : [emptyNote(none)]);
}
