// What a build came to: its files, or why there are none.

import { button, counted, make } from "../parts/dom.js";
import { bySeverity, errorsOf, findingBox } from "../parts/findings.js";

const MOST_FILES = 8; // that are listed for a target before the rest are folded away
const DRAFTABLE = ["text-overflow", "missing-file"];

const inWords = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);
const folded = (words, ...children) => make("details", "", make("summary", "", words), ...children);

function fileList(files) {
  return make("ul", "", ...files.map(({ name, link, size }) =>
    make("li", "", Object.assign(make("a", "", name), { href: link, target: "_blank" }), make("span", "", inWords(size)))));
}

// Of many files, those to read come first, and the pictures are folded away.
function targetBox({ id, name, files }, showFolder) {
  const toRead = (file) => /^[^/]*\.(pdf|html|txt|csv|json|vtt)$/.test(file.name);
  const first = files.length > MOST_FILES ? files.filter(toRead) : [...files];
  first.sort((one, other) => one.name.length - other.name.length); // the main deck has the shortest name
  const rest = files.filter((file) => !first.includes(file));
  return make(
    "div", "made",
    make("h3", "", name, button("link", "Show the folder", () => showFolder(id))),
    fileList(first),
    rest.length && folded(counted(rest.length, first.length ? "more file" : "file"), fileList(rest)),
  );
}

function failure(build) {
  const errors = errorsOf(build);
  const draftable = !build.draft && errors.every(({ code }) => DRAFTABLE.includes(code));
  return [
    make("h2", "error", "Nothing was made"),
    draftable && make("p", "facts", "Long text and missing pictures do not stop a draft."),
    ...errors.map((finding) => findingBox(finding)),
  ];
}

export function outcome(build, outdated, showFolder) {
  if (outdated && build.state !== "done") return []; // the save may have mended what stopped it
  if (build.state === "cancelled") return [make("h2", "", "Cancelled"), make("p", "facts", "Earlier files are as they were.")];
  if (build.state === "failed") return failure(build);
  const boxes = (severity) => bySeverity(build.findings).filter((it) => it.severity === severity).map((it) => findingBox(it));
  const [warnings, notes] = [boxes("warning"), boxes("note")];
  return [
    make("h2", "good", build.draft ? "Your draft is ready" : "Your files are ready"),
    outdated && make("p", "notice warning", "You have saved since these were made. Build again before you print."),
    warnings.length && Object.assign(folded(`${counted(warnings.length, "warning")} to read before you print`, ...warnings), { className: "warning" }),
    ...build.targets.map((target) => targetBox(target, showFolder)),
    notes.length && folded(counted(notes.length, "note"), ...notes),
    make("p", "facts", "They are in ", make("code", "", build.folder)),
  ];
}
