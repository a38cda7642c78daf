// The Build tab: choosing what to make, and following the build.

import { $, all, fill, make } from "../parts/dom.js";
import { settings, showSettings } from "../parts/settings.js";
import { live } from "../parts/updates.js";
import { outcome } from "./outcome.js";

const GLANCE = 250; // milliseconds between looks at a running build
let build = null; // what the server says of its builds
let asked = ""; // the view at which it was last asked
let timer;

// With a `body`, it is a request to do something, which the server takes from this page alone.
async function ask(address, body) {
  clearTimeout(timer);
  const post = body && { method: "POST", headers: { "X-Deckwright-Token": build.token }, body: JSON.stringify(body) };
  let refusal = "";
  try {
    const reply = await fetch(address, post);
    if (reply.ok) build = await reply.json();
    else refusal = await reply.text();
  } catch {
    refusal = "The preview has stopped. Start it again.";
  }
  if (body) Object.assign($("#refused"), { textContent: refusal, hidden: !refusal });
  clearTimeout(timer);
  if (build?.state === "running" || (body && refusal)) timer = setTimeout(ask, GLANCE, "build");
  if (build) show(live.view);
}

function option({ id, name, about }) {
  const box = Object.assign(make("input"), { type: "checkbox", name: "make", value: id });
  return make("label", "option", box, make("b", "", name), make("span", "", about));
}

function whyNot(view, target) {
  if (target.shop && settings.draft) return "Not for a draft";
  return target.id === "manual" && view.loaded && !view.hasManual ? "This game has no manual yet" : "";
}

function showChoices(view) {
  fill($("#targets"), build.choices, () => build.choices.map(({ title, targets }) =>
    make("fieldset", "", make("legend", "", title), ...targets.map(option))));
  for (const target of build.choices.flatMap(({ targets }) => targets)) {
    const box = $(`[name=make][value=${target.id}]`);
    box.disabled = Boolean(whyNot(view, target));
    box.parentElement.lastChild.textContent = whyNot(view, target) || target.about;
  }
  showSettings();
}

const chosen = () => all("[name=make]:checked:enabled").map((box) => box.value);

function show(view) {
  const running = build.state === "running";
  showChoices(view);
  Object.assign($("#start"), {
    hidden: running,
    disabled: !chosen().length,
    textContent: !chosen().length ? "Choose what to make" : settings.draft ? "Build a draft" : "Build",
  });
  const justEnded = !running && !$("#running").hidden;
  $("#running").hidden = !running;
  $("#running p").textContent = running ? `${build.doing}…` : "";
  $("#running progress").value = build.share ?? 0;
  const result = !running && build.game === view.id && build;
  const outdated = Boolean(result) && view.saves > build.saves;
  fill($("#outcome"), [result, outdated], () => (result ? outcome(result, outdated, (id) => ask("build/folder", id)) : []));
  if (justEnded) $(".run").scrollIntoView({ block: "nearest" });
}

export function showBuild(view) {
  if (build) show(view);
  if (asked !== view.revision) ask("build");
  asked = view.revision;
}

$("#start").onclick = () => {
  const { paper, backs, right, down, draft } = settings;
  const offset = [right, down].map((length) => Number(length) || 0);
  ask("build", { game: live.view.id, targets: chosen(), paper, backs, offset, draft: Boolean(draft) });
};
$("#cancel").onclick = () => ask("build/cancel", {});
