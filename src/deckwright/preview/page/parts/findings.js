// Findings: how one looks, and which cards it is shown beside.

import { make, withCode } from "./dom.js";

export const SEVERITIES = ["error", "warning", "note"];
const MANY = 5; // a finding about this many cards is shown once, above them

export const worst = (findings) => SEVERITIES.find((it) => findings.some(({ severity }) => severity === it)) ?? "";
export const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error");
export const bySeverity = (findings) => SEVERITIES.flatMap((it) => findings.filter(({ severity }) => severity === it));
export const findingsOf = (view, piece) => view.findings.filter(({ cards }) => cards?.includes(piece.id));

export function isOfWholeDeck(view, { cards = [] }) {
  if (cards.length < 2) return false;
  const ids = new Set(cards);
  return view.pieces.every(({ kind, id }) => kind !== "card" || ids.has(id));
}

export const isShared = (view, finding) => finding.cards?.length >= MANY || isOfWholeDeck(view, finding);

// `words` stand for its message, where the cards that it concerns go without saying.
export function findingBox(finding, { words = finding.message, brief = false } = {}) {
  const place = finding.file && finding.file + (finding.line ? `:${finding.line}` : "");
  const players = finding.players && !finding.detail && `with ${finding.players.join(", ")} players`;
  const lines = brief ? [] : [place, finding.source && `${finding.line} | ${finding.source}`, finding.detail, players];
  return make(
    "div", `finding ${finding.severity}`,
    make("p", "", make("b", "", `${finding.severity}[${finding.code}]`), " ", ...withCode(words)),
    lines.some(Boolean) && make("pre", "", lines.filter(Boolean).join("\n")),
    !brief && finding.hint && make("p", "hint", "Hint: ", ...withCode(finding.hint)),
  );
}
