// All that the page remembers is in its URL, so a link or a reload restores it.

/** @typedef {Record<string, string>} Settings */
/** @typedef {Record<string, string | number | null>} Changes null or "" removes a setting */

/** Changes that forget a place in one search, for when another is about to be shown. */
export const NEW_SEARCH = { step: null, open: null };
export const NEW_GAME = { moves: null, at: null, ...NEW_SEARCH };

// Browsers refuse a page that rewrites its URL much more often than this.
const URL_WRITES = { most: 60, withinMs: 30_000, retryMs: 500 };

const fromUrl = () => Object.fromEntries(new URLSearchParams(location.search));

/** @type {Settings} */
export let settings = fromUrl();
let redraw = () => {};
/** @type {number[]} */
let writes = [];
let laterWrite = 0;

/** @param {() => void} listener called now, and whenever the page goes to other settings */
export function watch(listener) {
  redraw = listener;
  addEventListener("popstate", () => {
    clearTimeout(laterWrite);
    settings = fromUrl();
    redraw();
  });
  redraw();
}

/** @param {Changes} changes @returns {Settings} */
export function changed(changes) {
  const entries = Object.entries({ ...settings, ...changes });
  return Object.fromEntries(
    entries.flatMap(([name, value]) =>
      value === null || value === "" ? [] : [[name, `${value}`]],
    ),
  );
}

/** @param {Changes} changes */
export function linkTo(changes) {
  const query = `${new URLSearchParams(changed(changes))}`;
  return query ? `?${query.replaceAll("%2C", ",").replaceAll("%2F", "/")}` : location.pathname;
}

/**
 * Change the settings and draw the page again.
 * @param {Changes} changes
 * @param {{ remember?: boolean }} options whether the browser's Back should undo it
 */
export function go(changes, { remember = false } = {}) {
  if (remember) history.pushState(null, "", location.href);
  note(changes);
  redraw();
}

/** Change settings that the page shows already. @param {Changes} changes */
export function note(changes) {
  settings = changed(changes);
  clearTimeout(laterWrite);
  const now = performance.now();
  writes = writes.filter((time) => now - time < URL_WRITES.withinMs);
  if (writes.length < URL_WRITES.most || now - (writes.at(-1) ?? 0) > URL_WRITES.retryMs) {
    writes.push(now);
    history.replaceState(null, "", linkTo({}));
  } else {
    laterWrite = setTimeout(() => note({}), URL_WRITES.retryMs);
  }
}

/** A setting that is a list. @param {string} name */
export const listed = (name) => settings[name]?.split(",") ?? [];

/**
 * Make a link change the settings in place, and still open in a new tab.
 * @param {HTMLElement} link
 * @param {Changes} changes
 */
export function linkWithin(link, changes) {
  const aim = () => link.setAttribute("href", linkTo(changes));
  aim();
  link.onfocus = link.onpointerdown = aim;
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes, { remember: true });
  };
  return link;
}
