// Keeps the reader's place by what is in view, so that it outlasts a reload and any change above it.

import { onChange } from "./settings.js";
import { live } from "./updates.js";

const KEPT = 8; // landmarks: the first may be the very one that is being edited

// A tab that has been hidden may have lost its place, so each visit starts by restoring it.
let visits = 0;
onChange((names) => (visits += names.includes("tab")));

function named(elements) {
  const uses = new Map();
  return elements.map((element) => {
    const name = element.dataset.key ?? element.textContent.slice(0, 80);
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return [`${uses.get(name)} ${name}`, element];
  });
}

// `scroller` is an element, or the root of a framed page. `selector` picks the landmarks in it.
export function keepPlace(name, scroller, selector) {
  const framed = scroller.ownerDocument !== document;
  const key = () => `${name} ${live.view?.id}`;
  const landmarks = () => named([...scroller.querySelectorAll(selector)]);
  const offset = (element) => element.getBoundingClientRect().top - (framed ? 0 : scroller.getBoundingClientRect().top);
  const visit = () => `${visits} ${key()}`;
  let restored = null; // the visit at which the reader was last brought back

  function remember() {
    if (restored !== visit()) return;
    const inView = landmarks().filter(([, it]) => it.offsetHeight && offset(it) + it.offsetHeight > 0);
    const marks = inView.slice(0, KEPT).map(([mark, element]) => [mark, offset(element)]);
    sessionStorage.setItem(key(), JSON.stringify({ top: scroller.scrollTop, marks: scroller.scrollTop ? marks : [] }));
  }

  function restore() {
    if (restored === visit() || !scroller.clientHeight) return;
    const found = new Map(landmarks());
    if (!found.size) return;
    const { top, marks } = JSON.parse(sessionStorage.getItem(key())) ?? { top: 0, marks: [] };
    const [mark, was] = marks.find(([mark]) => found.has(mark)) ?? [];
    scroller.scrollTo({ top: mark ? scroller.scrollTop + offset(found.get(mark)) - was : top, behavior: "instant" });
    restored = visit();
  }

  (framed ? scroller.ownerDocument : scroller).addEventListener("scroll", remember);
  return { restore, remember };
}
