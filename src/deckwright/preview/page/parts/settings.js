// Settings live in the address, so that a reload or a bookmark keeps them. Each control is named for one.

import { all } from "./dom.js";

const DEFAULTS = {
  game: "", tab: "cards", card: "", style: "",
  search: "", deck: "", suit: "", role: "", flagged: "", changed: "", more: "",
  ink: "colour", side: "face", trim: "", safe: "", size: "200",
  paper: /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4", backs: "", sheet: "0",
  make: "home", draft: "", right: "0", down: "0",
};
const PLACE = ["game", "tab", "card"]; // what the Back button changes
const SHOWN_BY_VIEW = ["game", "style"]; // when these are empty, the server says what they are
const listeners = [];

const inAddress = () => ({ ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) });
export const settings = inAddress();
export const onChange = (listener) => listeners.push(listener);

function record(method = "replaceState", state = history.state ?? {}) {
  const chosen = Object.entries(settings).filter(([name, value]) => value !== DEFAULTS[name]);
  history[method](state, "", `#${new URLSearchParams(chosen)}`);
}

function adopt(values) {
  const names = Object.keys(values).filter((name) => settings[name] !== values[name]);
  Object.assign(settings, values);
  return names;
}

function tell(names) {
  if (names.length) for (const listener of listeners) listener(names);
}

// For a setting that the view has overtaken, while the page is being shown.
export function correct(values) {
  if (adopt(values).length) record();
}

export function change(values) {
  const names = adopt(values);
  record();
  tell(names);
}

// A change that the Back button undoes.
export function go(values) {
  const names = adopt({ card: "", ...values });
  if (names.length) record("pushState", { opened: Boolean(values.card) });
  tell(names);
}

export function closeCard() {
  if (history.state?.opened) history.back();
  else change({ card: "" });
}

export function showSettings() {
  for (const control of all("input[name], select[name]")) {
    const value = settings[control.name];
    if (SHOWN_BY_VIEW.includes(control.name)) continue;
    if (["radio", "checkbox"].includes(control.type)) control.checked = value.split(",").includes(control.value);
    else if (control.value !== value) control.value = value;
  }
}

function valueOf({ type, name, value }) {
  return type === "checkbox" ? all(`[name=${name}]:checked`).map((box) => box.value).join(",") : value;
}

function onControl({ type, target }) {
  if (!Object.hasOwn(DEFAULTS, target.name)) return;
  const values = { [target.name]: valueOf(target) };
  if (PLACE.includes(target.name)) go(values);
  else if (target.type === "range" && type === "input") tell(adopt(values)); // browsers ration changes of address
  else change(values);
}

document.addEventListener("input", onControl);
document.addEventListener("change", onControl);

// An entry without a state is an address that was typed or followed, and brings all its settings.
addEventListener("popstate", ({ state }) => {
  const there = inAddress();
  change(state ? Object.fromEntries(PLACE.map((name) => [name, there[name]])) : there);
});
record();
