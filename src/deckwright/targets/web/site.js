"use strict";
const form = document.querySelector("form");
const dialog = document.querySelector("dialog");
const byId = (id) => document.getElementById(id);
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f\u00ad]/g, "").toLowerCase();
const pieces = [...document.querySelectorAll(".deck li")];
const texts = new Map(pieces.map((piece) => [piece, folded(piece.textContent)]));
let opened = null;

function filter() {
  const words = folded(form.elements.words.value).split(/\s+/);
  const chosen = [...form.querySelectorAll("select")].filter((menu) => menu.value);
  for (const piece of pieces) {
    const hasWords = words.every((word) => texts.get(piece).includes(word));
    piece.hidden = !hasWords || chosen.some((menu) => piece.dataset[menu.name] !== menu.value);
  }
  for (const deck of document.querySelectorAll(".deck")) deck.hidden = !deck.querySelector("li:not([hidden])");
  const shown = pieces.filter((piece) => !piece.hidden).length;
  form.querySelector("output").textContent = `${shown} of ${pieces.length}`;
  byId("nothing").hidden = shown > 0;
}

function show(piece) {
  opened = piece;
  byId("open-name").textContent = piece.querySelector("span").textContent;
  byId("face").src = piece.querySelector("img").src;
  byId("back").hidden = !piece.dataset.back;
  if (piece.dataset.back) byId("back").src = piece.dataset.back;
  byId("face").alt = piece.querySelector(".printed").textContent;
  byId("kinds").textContent = piece.querySelector(".kinds").textContent;
  history.replaceState(null, "", `#${encodeURIComponent(piece.dataset.link)}`);
  if (!dialog.open) dialog.showModal();
}

function step(by) {
  const shown = pieces.filter((piece) => !piece.hidden || piece === opened);
  show(shown.at((shown.indexOf(opened) + by) % shown.length));
}

function followAddress() {
  const piece = pieces.find((piece) => `#${encodeURIComponent(piece.dataset.link)}` === location.hash);
  if (piece) show(piece);
}

for (const piece of pieces) {
  piece.querySelector("a").addEventListener("click", (event) => {
    event.preventDefault();
    show(piece);
  });
}
form.addEventListener("input", filter);
form.addEventListener("change", filter);
form.addEventListener("submit", (event) => event.preventDefault());
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("close").addEventListener("click", () => dialog.close());
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by) step(by);
});
dialog.addEventListener("close", () => history.replaceState(null, "", location.href.split("#")[0]));
addEventListener("hashchange", followAddress);
form.hidden = false;
filter();
followAddress();
