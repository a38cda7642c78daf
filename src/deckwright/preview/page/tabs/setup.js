// The Setup tab: the size of each pile after each step.

import { $, all, emptyNote, fill, make } from "../parts/dom.js";
import { errorsOf, findingBox, worst } from "../parts/findings.js";

// Ways to set a table, from the roomiest: as it is, with upright headings, and as a list of what each row changes.
const FITS = ["", "upright", "listed"];

function ledgerBox(view, ledger) {
  const compares = ledger.players === null; // the table of all player counts, which has the findings of them all
  // In a table of steps, a pile that a step leaves alone is dimmed, so that the moves stand out.
  const same = (row, column) => !compares && column > 0 && ledger.rows[row - 1]?.[column] === ledger.rows[row][column];
  const cell = (words, row, column) => {
    const element = make("td", same(row, column) || !words ? "same" : "", words);
    element.dataset.column = compares ? `${ledger.header[column]} players` : ledger.header[column];
    return element;
  };
  const rows = ledger.rows.map((cells, row) => make("tr", "", ...cells.map((words, column) => cell(words, row, column))));
  const at = (players) => view.findings.filter((it) => it.players?.some((n) => players === null || `${n}` === `${players}`));
  const heading = (words) => make("th", compares ? worst(at(words)) : "", make("span", "", words));
  const findings = at(ledger.players);
  return make(
    "div", ledger.ok && (compares || worst(findings) !== "error") ? "ledger" : "ledger error",
    make("h2", "", ledger.title),
    make("table", "", make("thead", "", make("tr", "", ...ledger.header.map(heading))), make("tbody", "", ...rows)),
    ...findings.map((finding) => findingBox(finding)),
  );
}

function fit(table) {
  const room = table.previousSibling.clientWidth;
  if (table.room === room) return;
  table.room = room;
  for (const way of FITS) {
    table.className = way;
    if (table.offsetWidth <= room) break;
  }
}

function whyNone(view) {
  if (view.loaded && !view.hasSetup && !errorsOf(view).length) {
    return "There is no setup to show. List its steps under `setup:` in the game file.";
  }
  if (view.busy) return "Running the setup…";
  return errorsOf(view).length ? "The setup cannot be run until the error is mended." : "The setup has no steps yet.";
}

export function showSetup(view) {
  fill($("#setup"), view.ledgers.length ? [view.ledgers, view.findings] : whyNone(view), () =>
    view.ledgers.length ? view.ledgers.map((ledger) => ledgerBox(view, ledger)) : [emptyNote(whyNone(view))]);
  all("#setup table").forEach(fit);
}
