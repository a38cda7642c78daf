// Follows the server, which holds each request until it has news.

import { correct, settings } from "./settings.js";

const MOST_IDS = 60;
const listeners = [];
let request = null;

// The server draws the cards `inSight` first.
export const live = { view: null, connected: true, inSight: new Set() };
export const onNews = (listener) => listeners.push(listener);

function tell() {
  for (const listener of listeners) {
    try {
      listener();
    } catch (fault) {
      reportError(fault); // no fault in showing a view may end the updates
    }
  }
}

// A hidden page lets go, since a browser has few connections.
export async function follow() {
  request?.abort();
  const { signal } = (request = new AbortController());
  while (!signal.aborted && !(live.view && document.hidden)) {
    const { game, style, tab, ink, paper, backs } = settings;
    const ids = [...live.inSight].slice(0, MOST_IDS).join("/");
    const after = (live.connected && live.view?.revision) || "";
    try {
      const query = new URLSearchParams({ game, style, tab, ink, paper, backs, ids, after });
      const view = await (await fetch(`view?${query}`, { signal })).json();
      Object.assign(live, { view: view ?? live.view, connected: true });
      if (view && game) correct({ game: view.id }); // its file may have been renamed
    } catch {
      if (signal.aborted) return;
      live.connected = false;
    }
    tell();
    if (!live.connected) await new Promise((resume) => setTimeout(resume, 1000));
  }
}

document.addEventListener("visibilitychange", follow);
