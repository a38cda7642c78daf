// Making elements.

export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (className, words, onclick) => Object.assign(make("button", className, words), { onclick });

// Text in `backticks` is set as code.
export const withCode = (text) =>
  text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? make("code", "", part) : part));

export const emptyNote = (text) => make("p", "empty", ...withCode(text));

// Builds an element's children only when what they show has changed, which keeps scrolling and selection.
export function fill(element, data, children) {
  const signature = JSON.stringify(data);
  if (element.signature === signature) return;
  element.replaceChildren(...children().filter(Boolean));
  element.signature = signature;
}

// -1 or 1 for an arrow key that no control needs for itself.
export function arrowStep(event) {
  const taken = event.altKey || event.metaKey || event.target.matches("select, input:not([type=checkbox], [type=radio])");
  const step = taken ? 0 : ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0);
  if (step) event.preventDefault();
  return step;
}
