// Trying the stock styles. Nothing is written: the page shows the line that would keep one.

import { $, button, fill, make } from "./dom.js";
import { change, settings } from "./settings.js";

function choice([id, about]) {
  const radio = Object.assign(make("input"), { type: "radio", name: "style", value: id });
  return Object.assign(make("label", "", radio, id[0].toUpperCase() + id.slice(1).replace("-", " ")), { title: about });
}

function howToKeep({ saved, file, line }) {
  const code = make("code", "", `style: ${settings.style}`);
  const copy = button("link", "Copy", async () => {
    getSelection().selectAllChildren(code);
    await navigator.clipboard.writeText(code.textContent);
    copy.textContent = "Copied";
  });
  const place = line ? [` on line ${line} of `, make("code", "", file)] : [" in ", make("code", "", file)];
  const lead = settings.tab === "build" ? `Files are built in your saved style, ${saved}. To change it, write `
    : "You are only trying this style. To keep it, write ";
  return [make("span", "", lead, code, ...place, "."), copy, button("link", `Back to ${saved}`, () => change({ style: "" }))];
}

export function showStyles({ styles, loaded }) {
  if (settings.style && loaded && (styles?.saved ?? settings.style) === settings.style) {
    queueMicrotask(() => change({ style: "" })); // it has been saved, or there is none to try
  }
  const trying = Boolean(styles && settings.style && settings.style !== styles.saved);
  $("#styles").hidden = !styles;
  $("#trial").hidden = !trying;
  if (!styles) return;
  fill($("#styles"), styles.choices, () => styles.choices.map(choice));
  for (const radio of $("#styles").querySelectorAll("input")) radio.checked = radio.value === (settings.style || styles.saved);
  if (trying) fill($("#trial"), [styles, settings.style, settings.tab], () => howToKeep(styles));
}
