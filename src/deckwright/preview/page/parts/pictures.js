// Puts the server's pictures in frames. A picture has its bleed; the frame cuts that off unless the trim is shown.

import { fill } from "./dom.js";
import { settings } from "./settings.js";
import { live } from "./updates.js";

const SIDES = [400, 800, 1600, 3200]; // the sizes of picture that the server paints

export function pictureAddress(name, pixels = Infinity) {
  return `pictures/${name}-${SIDES.find((side) => side >= pixels) ?? SIDES.at(-1)}.png`;
}

// `width` is about how wide the frame is on the screen.
export function showPicture(frame, { picture, size: [across, down], shape, name, outline }, width) {
  frame.className = `frame ${shape}${outline ? " outlined" : ""}`;
  frame.style.setProperty("--width", across);
  frame.style.setProperty("--height", down);
  fill(frame, [Boolean(picture), outline], () => (picture ? [newImage(frame), outline && guides(outline, across, down)] : []));
  if (!picture) return;
  const pixels = (width * devicePixelRatio * (Math.max(across, down) + 2 * live.view.bleed)) / across;
  const [image, source] = [frame.querySelector("img"), pictureAddress(picture, pixels)];
  image.alt = name;
  if (image.getAttribute("src") !== source) image.src = source;
}

export function showSide(frame, piece, side, width) {
  const picture = piece.sides[`${side}-${settings.ink}`];
  showPicture(frame, { ...piece, picture }, width);
  frame.dataset.note = !picture && piece.sides[`face-${settings.ink}`] ? "No back" : "";
}

function newImage(frame) {
  const image = Object.assign(new Image(), { loading: "lazy" });
  image.onerror = () => {
    // The next view asks again: the server was away, or a newer save had replaced this picture.
    image.remove();
    for (let holder = frame; holder; holder = holder.parentElement) holder.signature = null;
  };
  return image;
}

// For a piece that is no rectangle: a veil over all that is cut away, and the lines of its trim and safe area.
function guides({ trim, safe }, across, down) {
  const { bleed } = live.view;
  const drawn = (tag, attributes) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const around = `M${-2 * bleed} ${-2 * bleed}H${across + 2 * bleed}V${down + 2 * bleed}H${-2 * bleed}Z`;
  const svg = drawn("svg", { viewBox: [-bleed, -bleed, across + 2 * bleed, down + 2 * bleed].join(" ") });
  svg.append(...Object.entries({ veil: around + trim, trim, safe }).map(([kind, d]) => drawn("path", { class: kind, d })));
  return svg;
}
