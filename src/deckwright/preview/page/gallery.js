// Turns the server's view of a game into the page. A project's text is only ever set as text.

const $ = (selector) => document.querySelector(selector);
const SEVERITIES = ["error", "warning", "note"];
const SIDES = [400, 800, 1600]; // the sizes of picture that the server paints
const DEFAULTS = {
  game: "", tab: "cards", search: "", suit: "", role: "", flagged: "", changed: "",
  ink: "colour", side: "face", trim: "", safe: "", size: "200",
};

// Settings live in the address, so that a reload or a bookmark keeps them.
const settings = { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
const MOST_THUMBS = 12; // beside one finding
const tiles = new Map();
let view = null;
let request = null;
let connected = true;
let closeup = null; // the key of the card that is shown large
let findingsOf = new Map();

// The server draws the cards in sight first, and is told which they are once scrolling has stopped.
const inSight = new Set();
let settling;
const lookout = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) inSight[isIntersecting ? "add" : "delete"](target.dataset.id);
  clearTimeout(settling);
  settling = setTimeout(follow, 250);
});

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

// Builds an element's children only when what they show has changed, which keeps scrolling and selection.
function fill(element, data, children) {
  const signature = JSON.stringify(data);
  if (element.signature === signature) return;
  element.signature = signature;
  element.replaceChildren(...children().filter(Boolean));
}

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const keyOf = (piece) => `${piece.shape}/${piece.id}`;
const worst = (findings) => SEVERITIES.find((severity) => findings.some((f) => f.severity === severity)) ?? "";
const withCode = (text) => text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? make("code", "", part) : part));

function findingBox(finding, { aboutCard = false, brief = false } = {}) {
  const place = finding.file && finding.file + (finding.line ? `:${finding.line}` : "");
  const players = finding.players && !finding.detail && `with ${finding.players.join(", ")} players`;
  const lines = brief ? [] : [place, finding.source && `${finding.line} | ${finding.source}`, finding.detail, players];
  const label = make("b", "", `${finding.severity}[${finding.code}]`);
  return make(
    "div", `finding ${finding.severity}`,
    make("p", "", label, " ", ...withCode(aboutCard ? finding.summary : finding.message)),
    lines.some(Boolean) && make("pre", "", lines.filter(Boolean).join("\n")),
    !brief && finding.hint && make("p", "hint", "Hint: ", ...withCode(finding.hint)),
  );
}

function showPicture(frame, piece, side, width) {
  const [across, down] = piece.size;
  frame.className = `frame ${piece.shape}`;
  frame.style.setProperty("--width", across);
  frame.style.setProperty("--height", down);
  const name = piece.sides[`${side}-${settings.ink}`];
  if (!name) {
    frame.textContent = side === "back" && piece.sides[`face-${settings.ink}`] ? "No back" : "";
    return;
  }
  const pixels = (width * devicePixelRatio * (Math.max(across, down) + 2 * view.bleed)) / across;
  const source = `pictures/${name}-${SIDES.find((size) => size >= pixels) ?? SIDES.at(-1)}.png`;
  let image = frame.querySelector("img");
  if (!image) {
    image = Object.assign(new Image(), { loading: "lazy" });
    image.onerror = () => {
      // The next view asks again: the server was away, or a newer save had replaced this picture.
      image.remove();
      frame.parentElement.signature = null;
    };
    frame.replaceChildren(image);
  }
  image.alt = piece.name;
  if (image.getAttribute("src") !== source) image.src = source;
}

function tileFor(piece) {
  const key = keyOf(piece);
  if (!tiles.has(key)) {
    const tile = make("figure", "", make("button", "frame"), make("div"));
    tile.dataset.id = piece.id;
    tile.firstChild.onclick = () => openCloseup(key);
    tiles.set(key, tile);
    lookout.observe(tile);
  }
  const tile = tiles.get(key);
  const findings = findingsOf.get(piece.id) ?? [];
  const signature = JSON.stringify([piece, findings.map((f) => f.summary), settings.ink, settings.side, settings.size]);
  if (tile.signature !== signature) {
    tile.signature = signature;
    tile.className = worst(findings);
    showPicture(tile.firstChild, piece, settings.side, Number(settings.size));
    const copies = piece.count > 1 && make("span", "copies", `× ${piece.count}`);
    tile.lastChild.replaceChildren(
      make("figcaption", "", make("span", "name", piece.name || piece.id), copies),
      piece.stale ? make("div", "stale", "Last good picture") : "",
      ...findings.map((finding) => findingBox(finding, { aboutCard: true, brief: true })),
    );
  }
  return tile;
}

function shownPieces() {
  const words = settings.search.toLowerCase().split(/\s+/);
  return view.pieces.filter((piece) =>
    ["suit", "role"].every((field) => !settings[field] || piece[field] === settings[field]) &&
    (!settings.flagged || findingsOf.has(piece.id)) &&
    (!settings.changed || piece.changed) &&
    words.every((word) => `${piece.name} ${piece.id}`.toLowerCase().includes(word)));
}

function showCards() {
  const grid = $("#cards");
  const pieces = shownPieces();
  const wanted = pieces.map(tileFor);
  const kept = new Set(wanted);
  for (const [key, tile] of tiles) {
    if (!kept.has(tile)) {
      lookout.unobserve(tile);
      inSight.delete(tile.dataset.id);
      tile.remove();
      tiles.delete(key);
    }
  }
  let next = grid.firstChild;
  for (const tile of wanted) {
    if (tile === next) next = tile.nextSibling;
    else grid.insertBefore(tile, next);
  }
  const copies = (list) => list.reduce((sum, piece) => sum + (piece.shape === "card" ? piece.count : 0), 0);
  const [some, all] = [copies(pieces), copies(view.pieces)];
  $("#count").textContent = (some === all ? "" : `${some} of `) + counted(all, "card");
  $("#no-cards").hidden = pieces.length > 0;
  $("#no-cards").textContent =
    !view.pieces.length ? "There are no cards to show yet."
    : settings.changed && !view.pieces.some((piece) => piece.changed) ? "Save a change, and the cards that it alters appear here."
    : "No card matches these filters.";
}

function openCloseup(key) {
  closeup = key;
  showCloseup();
  $("#closeup").showModal();
}

function showCloseup() {
  const piece = view.pieces.find((piece) => keyOf(piece) === closeup);
  if (!piece) return $("#closeup").close();
  const holder = $("#closeup .sides");
  const sides = piece.sides[`back-${settings.ink}`] ? ["face", "back"] : ["face"];
  fill(holder, [closeup, sides], () => sides.map(() => make("div")));
  const width = Math.min(0.42 * innerWidth, (0.72 * innerHeight * piece.size[0]) / piece.size[1]);
  sides.forEach((side, index) => showPicture(holder.children[index], piece, side, width));
  const findings = findingsOf.get(piece.id) ?? [];
  const facts = [piece.id, piece.suit && `suit ${piece.suit}`, piece.role && `role ${piece.role}`, piece.count && `${piece.count} ${piece.count === 1 ? "copy" : "copies"}`, piece.where];
  fill($("#closeup .about"), [piece, findings], () => [
    make("h2", "", piece.name),
    make("p", "", facts.filter(Boolean).join("  ·  ")),
    ...findings.map((finding) => findingBox(finding, { aboutCard: true })),
  ]);
}

function ledgerBox(ledger) {
  // In a table of steps, a pile that a step leaves alone is dimmed, so that the moves stand out.
  const same = (row, column) => ledger.players !== null && column > 0 && ledger.rows[row - 1]?.[column] === ledger.rows[row][column];
  const rows = ledger.rows.map((cells, row) =>
    make("tr", "", ...cells.map((cell, column) => make("td", same(row, column) ? "same" : "", cell))));
  // The table that compares the player counts comes first, and has the findings of them all.
  const at = (players) => view.findings.filter((finding) => finding.players?.some((n) => players === null || `${n}` === `${players}`));
  const findings = at(ledger.players);
  const heading = (cell) => make("th", ledger.players === null ? worst(at(cell)) : "", cell);
  return make(
    "div", ledger.ok && (ledger.players === null || worst(findings) !== "error") ? "ledger" : "ledger error",
    make("h2", "", ledger.title),
    make("table", "", make("thead", "", make("tr", "", ...ledger.header.map(heading))), make("tbody", "", ...rows)),
    ...findings.map((finding) => findingBox(finding)),
  );
}

function showSetup() {
  const none = view.busy ? "Running the setup…" : "There is no setup to show. List its steps under `setup:` in the game file.";
  fill($("#setup"), [view.ledgers, view.findings, view.ledgers.length || none], () =>
    view.ledgers.length ? view.ledgers.map(ledgerBox) : [make("p", "empty", ...withCode(none))]);
}

function showManual() {
  const [message, frame] = $("#manual").children;
  const ready = Boolean(view.hasManual && view.manual);
  frame.hidden = !ready;
  message.hidden = ready;
  const failed = !view.busy && !view.manualDue && view.findings.some((finding) => finding.severity === "error");
  const waiting = failed ? "The manual cannot be shown until its errors are mended. See Findings." : "Writing the manual…";
  message.replaceChildren(...withCode(view.hasManual ? waiting : "This game has no manual. Name one with `manual:` in the game file."));
  const source = `manual?${new URLSearchParams({ game: view.id, at: view.manual })}`;
  if (ready && frame.source !== source) {
    const top = frame.game === view.id ? frame.contentWindow.scrollY : 0;
    frame.onload = () => frame.contentWindow.scrollTo({ top, behavior: "instant" });
    Object.assign(frame, { source, game: view.id });
    frame.contentWindow.location.replace(source); // setting `src` would add to the browser's history
  }
}

function showFindings() {
  const sorted = SEVERITIES.flatMap((severity) => view.findings.filter((finding) => finding.severity === severity));
  const waived = view.waived ? ` ${counted(view.waived, "finding")} waived.` : "";
  const none = view.busy ? "Checking…" : `No findings.${waived}`;
  const about = sorted.map(({ cards = [] }) => view.pieces.filter(({ id }) => cards.includes(id)).slice(0, MOST_THUMBS));
  fill($("#findings"), [sorted, about, sorted.length ? waived : none], () =>
    sorted.length ? [...sorted.map((f, index) => withThumbs(findingBox(f), about[index])), make("p", "stale", waived)] : [make("p", "empty", none)]);
}

function withThumbs(box, pieces) {
  const thumbs = pieces.map((piece) => {
    const thumb = Object.assign(make("button"), { title: piece.name, onclick: () => openCloseup(keyOf(piece)) });
    showPicture(thumb, piece, "face", 64);
    return thumb;
  });
  if (thumbs.length) box.append(make("div", "thumbs", ...thumbs));
  return box;
}

function showChoices(name, choices, all) {
  const select = $(`[name=${name}]`);
  fill(select, choices, () => [all && new Option(all, ""), ...choices.map(([id, label]) => new Option(label, id))]);
  select.hidden = choices.length < (all ? 1 : 2);
  if (all && view.pieces.length && !choices.some(([id]) => id === settings[name])) settings[name] = "";
  select.value = all ? settings[name] : view.id;
}

function showHeader() {
  const errors = view.findings.filter((finding) => finding.severity === "error");
  document.title = `${view.name} · Deckwright`;
  $("#name").textContent = view.name;
  $("#version").textContent = view.version;
  showChoices("game", view.games.map((id) => [id, id]));
  showChoices("suit", view.suits, "All suits");
  showChoices("role", view.roles, "All roles");
  Object.assign($("#tally"), { textContent: view.findings.length || "", className: worst(view.findings) });
  const [textContent, className] =
    !connected ? ["Stopped: run deckwright preview again", "warning"]
    : errors.length ? [counted(errors.length, "error"), "error"]
    : view.manualDue && settings.tab === "manual" ? ["Writing the manual…", ""]
    : view.busy ? ["Checking…", ""]
    : ["Up to date", "good"];
  Object.assign($("#status"), { textContent, className });

  // Errors that have no card or ledger to stand beside go at the top, as do all those that hold the pictures back.
  const ids = new Set(view.pieces.map((piece) => piece.id));
  const placed = (finding) => finding.cards?.some((id) => ids.has(id)) || (settings.tab === "setup" && finding.players && view.ledgers.length);
  const loud = errors.filter((finding) => view.broken || !placed(finding));
  const kept = view.broken && view.pieces.length > 0;
  $("#alarm").hidden = !loud.length || settings.tab === "findings";
  fill($("#alarm"), [loud, kept], () => [
    make("p", "", kept ? "This save has an error, so you are looking at the last good cards." : "This game will not build yet."),
    ...loud.map((finding, index) => findingBox(finding, { brief: index > 0 })),
  ]);
}

function show() {
  for (const part of document.querySelectorAll("[data-tab]")) part.hidden = part.dataset.tab !== settings.tab;
  document.body.classList.toggle("show-trim", Boolean(settings.trim));
  document.body.classList.toggle("show-safe", Boolean(settings.safe));
  if (!view) return;
  document.body.ariaBusy = view.busy;
  for (const [name, value] of [["size", `${settings.size}px`], ["bleed", view.bleed], ["margin", view.safe]]) {
    document.body.style.setProperty(`--${name}`, value);
  }
  findingsOf = new Map();
  for (const finding of view.findings) {
    for (const id of finding.cards ?? []) findingsOf.set(id, [...(findingsOf.get(id) ?? []), finding]);
  }
  showHeader();
  ({ setup: showSetup, manual: showManual, findings: showFindings }[settings.tab] ?? showCards)();
  if ($("#closeup").open) showCloseup();
}

// The server holds each request until it has news. A hidden page lets go, since a browser has few connections.
async function follow() {
  request?.abort();
  const { signal } = (request = new AbortController());
  while (!signal.aborted && !(view && document.hidden)) {
    const { game, ink, tab } = settings;
    const ids = [...inSight].slice(0, 60).join("/");
    const query = new URLSearchParams({ game, ink, tab, ids, after: (connected && view?.revision) || "" });
    try {
      view = (await (await fetch(`view?${query}`, { signal })).json()) ?? view;
      connected = true;
    } catch {
      if (signal.aborted) return;
      connected = false;
    }
    show();
    if (!connected) await new Promise((resume) => setTimeout(resume, 1000));
  }
}

for (const input of document.querySelectorAll("input")) {
  if (input.type === "radio") input.checked = settings[input.name] === input.value;
  else if (input.type === "checkbox") input.checked = Boolean(settings[input.name]);
  else input.value = settings[input.name];
}

function adopt({ target }) {
  const value = target.type === "checkbox" && !target.checked ? "" : target.value;
  if (settings[target.name] === value) return;
  settings[target.name] = value;
  if (["game", "ink", "tab"].includes(target.name)) follow();
  if (target.name !== "game") show();
}

$("header").addEventListener("input", adopt);
$("header").addEventListener("change", (event) => {
  adopt(event);
  const changed = Object.entries(settings).filter(([name, value]) => value !== DEFAULTS[name]);
  history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
});

$("#closeup").addEventListener("click", (event) => {
  const box = event.currentTarget.getBoundingClientRect();
  const outside = event.x < box.left || event.x > box.right || event.y < box.top || event.y > box.bottom;
  if (outside && event.target === event.currentTarget) event.currentTarget.close();
});

function stepCloseup(step) {
  const keys = shownPieces().map(keyOf);
  if (!step || !keys.length) return;
  closeup = keys.at((keys.indexOf(closeup) + step) % keys.length);
  showCloseup();
}

$("#closeup").addEventListener("keydown", ({ key }) => stepCloseup({ ArrowLeft: -1, ArrowRight: 1 }[key]));
$("#closeup .steps").addEventListener("click", ({ target }) => stepCloseup(Number(target.value)));
$("#status").addEventListener("click", () => $("[value=findings]").click());

document.addEventListener("visibilitychange", follow);
show();
follow();
