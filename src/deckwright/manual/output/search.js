const box = document.querySelector("aside input");
const found = document.querySelector("aside .found");
const listed = document.querySelector("aside .listed");
const BEFORE = 40, AFTER = 110; // characters shown round a match

// One character for each of the text's, so that a match has the same place in both.
const folded = (text) => text.split("").map((letter) => letter.normalize("NFD")[0].toLowerCase()[0])
  .join("").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[‐‑–—−]/g, "-");
const spaced = (text) => text.normalize().replace(/\s+/g, " ").trim();

function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.matches("svg")) return node.matches(".wide") ? "" : ` ${node.getAttribute("aria-label") ?? ""} `;
  const words = [...node.childNodes].map(wordsOf).join("");
  return node.matches("td, th, br, small") ? ` ${words} ` : words;
}

function passages() {
  let section = document.querySelector("h1").textContent;
  const blocks = "h2, h3, h4, h5, h6, p, tr, pre, figure:not(td *), .picture-list li";
  return [...document.querySelectorAll(`main :is(${blocks})`)].map((element) => {
    const text = spaced(wordsOf(element)), heading = element.matches("h2, h3");
    section = heading ? text : section;
    const rule = element.closest(".rules > li, .rulings > li")?.firstChild.textContent;
    const place = rule ? `${section} · ${rule}` : section;
    const rank = heading ? 0 : element.closest(".glossary") ? 1 : element.matches("figure") ? 3 : 2;
    return { element, text, place, rank, plain: folded(text) };
  });
}

function result(passage, words) {
  const link = Object.assign(document.createElement("a"), { href: "#-menu" });
  link.appendChild(document.createElement("strong")).textContent = passage.place;
  const at = passage.plain.indexOf(words[0]), end = at + words[0].length, text = passage.text;
  const start = at > BEFORE ? Math.min(text.indexOf(" ", at - BEFORE) + 1, at) : 0;
  const mark = Object.assign(document.createElement("mark"), { textContent: text.slice(at, end) });
  const more = text.length > end + AFTER ? "…" : "";
  link.append((start ? "…" : "") + text.slice(start, at), mark, text.slice(end, end + AFTER) + more);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    location.replace(link.href);
    document.querySelector(".reached")?.classList.remove("reached");
    passage.element.classList.add("reached");
    passage.element.scrollIntoView({ block: "center" });
  });
  return link;
}

let all;
box.hidden = false;
box.addEventListener("input", () => {
  const words = folded(spaced(box.value)).split(" ").filter(Boolean);
  all ??= passages();
  const hits = all.filter((passage) => words.length && words.every((word) => passage.plain.includes(word)));
  // A glossary's entry comes early only if it is for the word.
  const rank = (passage) => passage.rank === 1 && !passage.plain.startsWith(words[0]) ? 2 : passage.rank;
  hits.sort((one, other) => rank(one) - rank(other));
  found.replaceChildren(...(hits.length ? hits.map((hit) => result(hit, words)) : [found.dataset.nothing]));
  found.hidden = !words.length;
  listed.hidden = !found.hidden;
});
box.addEventListener("keydown", (event) => {
  if (event.key === "Enter") found.querySelector("a")?.click();
});
