// Which cards the search and the filters leave.

import { findingsOf, isOfWholeDeck } from "./findings.js";
import { settings } from "./settings.js";

// Letters that Unicode does not count as a plain one with an accent.
const SPELT = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };

// Without case, accents and quotes, and with one kind of dash.
function folded(text) {
  const bare = text.replace(/['"`´‘’‚‛“”„«»‹›′″ʼ]/g, "").normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "");
  return bare.toLowerCase().replace(/[\p{Pd}−]/gu, "-").replace(/\P{ASCII}/gu, (letter) => SPELT[letter] ?? letter);
}

// Backs are searched only if no face matches, since a deck's backs tend to say the same.
function found(pieces) {
  const words = folded(settings.search).split(/\s+/).filter(Boolean);
  if (!words.length) return pieces;
  const on = (sides) => pieces.filter((piece) => {
    const text = folded([piece.name, piece.id, ...sides.map((side) => piece.words[side] ?? "")].join(" "));
    return words.every((word) => text.includes(word));
  });
  const byFace = on(["face"]);
  return byFace.length ? byFace : on(["face", "back"]);
}

export function shownPieces(view) {
  const singled = (finding) => finding.severity === "error" || !isOfWholeDeck(view, finding);
  const flagged = { findings: settings.flagged ? view.findings.filter(singled) : [] };
  return found(view.pieces.filter((piece) =>
    ["deck", "suit", "role"].every((field) => !settings[field] || piece[field] === settings[field]) &&
    (!settings.flagged || findingsOf(flagged, piece).length) &&
    (!settings.changed || piece.changed)));
}
