// The Sheets tab: the pages for a home printer, to leaf through.

import { $, all, arrowStep, button, counted, emptyNote, fill, make } from "../parts/dom.js";
import { findingBox } from "../parts/findings.js";
import { pictureAddress, showPicture } from "../parts/pictures.js";
import { change, go, settings } from "../parts/settings.js";

const [message, rail, viewer] = $("#sheets").children;
const spread = viewer.querySelector(".spread");
const narrow = matchMedia("(max-width: 760px)");
let sheets = []; // of every file, each with its title, its number there, and its pages

const current = () => Math.max(0, Math.min(Number(settings.sheet) || 0, sheets.length - 1));

function thumb(sheet) {
  const index = sheets.indexOf(sheet);
  const element = button("", "", () => change({ sheet: `${index}` }));
  showPicture(element, { ...sheet.pages[0], shape: "paper", name: sheet.name }, 90);
  return make("figure", "", element, make("figcaption", "", `${sheet.number}`));
}

function showRail(files) {
  fill(rail, files, () => files.flatMap(({ title }, file) => [
    make("h3", "", title),
    ...sheets.filter((sheet) => sheet.file === file).map(thumb),
  ]));
  all("#sheets .rail figure").forEach((figure, index) => {
    const was = figure.classList.contains("current");
    if (figure.classList.toggle("current", index === current()) && !was) figure.scrollIntoView({ block: "nearest" });
  });
}

function showSheet(sheet) {
  const sides = narrow.matches ? 1 : sheet.pages.length;
  const link = () => Object.assign(make("a"), { target: "_blank", title: "Enlarge" });
  fill(spread, [sheet.name, sheet.pages.length], () => sheet.pages.map(link));
  spread.style.setProperty("--sides", sides);
  sheet.pages.forEach((page, side) => {
    const width = Math.min(spread.clientWidth / sides, (spread.clientHeight * page.size[0]) / page.size[1]);
    const name = sheet.name + (side ? ", from behind" : "");
    showPicture(spread.children[side], { ...page, shape: "paper", name }, 1.5 * width);
    spread.children[side].href = pictureAddress(page.picture);
  });
  const total = `${counted(sheets.length, "sheet")} in all`;
  const facts = [sheet.pages.length > 1 && "Two-sided", total].filter(Boolean).join("  ·  ");
  viewer.querySelector("p").replaceChildren(make("b", "", sheet.name), make("span", "", facts));
  viewer.querySelector("[value='-1']").disabled = current() === 0;
  viewer.querySelector("[value='1']").disabled = current() === sheets.length - 1;
}

export function showSheets(view) {
  const { files = [], findings = [], fresh } = view.tabs[`sheets/${settings.ink}/${settings.paper}/${settings.backs}`] ?? {};
  sheets = files.flatMap((it, file) => it.sheets.map((pages, index) =>
    ({ file, pages, number: index + 1, name: `${it.title}: sheet ${index + 1} of ${it.sheets.length}` })));
  const words = !view.loaded ? "The sheets cannot be shown until the error is mended."
    : fresh ? "There is nothing to print." : "Laying out the sheets…";
  message.hidden = sheets.length > 0;
  rail.hidden = viewer.hidden = !sheets.length;
  fill(message, [findings, words], () => (findings.length ? findings.map((it) => findingBox(it)) : [emptyNote(words)]));
  if (!sheets.length) return;
  showRail(files);
  showSheet(sheets[current()]);
}

function leaf(by) {
  if (by && sheets[current() + by]) change({ sheet: `${current() + by}` });
}

document.addEventListener("keydown", (event) => document.body.dataset.view === "sheets" && leaf(arrowStep(event)));
for (const it of viewer.querySelectorAll("[value]")) it.onclick = () => leaf(Number(it.value));
$("#to-build").onclick = () => go({ tab: "build", make: settings.ink === "bw" ? "bw" : "home" });
