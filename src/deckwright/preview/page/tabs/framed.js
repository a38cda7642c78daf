// The Manual and Balance tabs: each is a web page of its own, in a frame that runs no script.

import { $, emptyNote, fill, make } from "../parts/dom.js";
import { findingBox } from "../parts/findings.js";
import { keepPlace } from "../parts/places.js";

const LANDMARKS = "main :is(h2, h3, h4, p, tr), body > figure";

async function loaded(frame, tab) {
  const page = frame.contentDocument;
  if (!page) return;
  for (const link of page.querySelectorAll("a[href]:not([href^='#'])")) {
    Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  }
  page.documentElement.getBoundingClientRect(); // a layout, which starts its fonts loading
  await page.fonts.ready;
  if (frame !== frame.parentElement?.lastChild) return;
  for (const earlier of frame.parentElement.querySelectorAll("iframe:not(:last-child)")) {
    earlier.place?.remember();
    earlier.remove();
  }
  frame.className = "";
  frame.place = keepPlace(tab, page.documentElement, LANDMARKS);
  frame.place.restore();
}

// The new page loads out of sight, and takes the place of the old one when it is ready.
function load(tab, source, game) {
  const section = $(`#${tab}`);
  const frames = [...section.querySelectorAll("iframe")];
  for (const frame of frames) {
    if (source && frame.game === game) frame.place?.restore();
    else frame.remove();
  }
  if (source && frames.at(-1)?.source !== source) {
    const frame = Object.assign(make("iframe", "loading"), { title: tab, source, game });
    frame.sandbox = "allow-same-origin allow-popups allow-popups-to-escape-sandbox";
    Object.assign(frame, { src: source, onload: () => loaded(frame, tab) });
    section.append(frame);
  }
}

function showFramed(view, tab, { exists = true, none, waiting }) {
  const { page, fresh, findings = [] } = (exists && view.tabs[tab]) || {};
  const why = !view.loaded || fresh ? `The ${tab} cannot be shown until the error is mended.` : waiting;
  const words = page ? "" : view.loaded && !exists ? none : why;
  const own = findings.filter(({ message }) => !view.findings.some((it) => it.message === message));
  fill($(`#${tab} .message`), [words, own], () => [...own.map((it) => findingBox(it)), words && emptyNote(words)]);
  load(tab, page && `${tab}?${new URLSearchParams({ game: view.id, style: view.trying, at: page })}`, view.id);
}

export function showManual(view) {
  const none = "This game has no manual. Name one with `manual:` in the game file.";
  showFramed(view, "manual", { exists: view.hasManual, none, waiting: "Writing the manual…" });
}

export const showBalance = (view) => showFramed(view, "balance", { waiting: "Counting the cards and the odds…" });
