// The side bar: the settings, and the list of moves.

import { ask } from "./api.js";
import { byId, field, html } from "./dom.js";
import { showError } from "./message.js";
import { changed, go, linkWithin, NEW_GAME, NEW_SEARCH, settings } from "./state.js";

/** @typedef {import("./api.js").Game} Game */

const SIZES = ["3x3", "3x4", "4x4", "4x5", "5x5", "6x6", "7x7", "9x9", "15x15", "19x19"];
const STARTS = { board: "3x3", nim: "7" };

const form = /** @type {HTMLFormElement} */ (byId("settings"));
const gameChoice = /** @type {RadioNodeList} */ (form.elements.namedItem("game"));
let checking = new AbortController();

/** The fields that hold the URL's own text, which may be what has to be put right. */
export function showTypedSettings() {
  checking.abort();
  field("position").value = settings.position ?? STARTS.board;
  field("depth").value = settings.depth ?? "";
  for (const wrong of form.querySelectorAll("[aria-invalid]")) wrong.ariaInvalid = null;
}

/** @param {Game} game @param {string} view */
export function showSidebar(game, view) {
  const { start } = game;
  gameChoice.value = start.game;
  for (const part of form.querySelectorAll("div")) {
    part.hidden = (part.dataset.game ?? start.game) !== start.game;
  }
  if (start.game === "board") {
    const [rows, cols] = [start.rows.length, start.rows[0]?.length ?? 0];
    const lengths = Array.from({ length: Math.max(rows, cols) }, (_, index) => `${index + 1}`);
    offer("size", SIZES, `${rows}x${cols}`);
    offer("k", lengths.slice(2), `${start.k}`);
  } else {
    field("tokens").value = `${start.piles.reduce((sum, pile) => sum + pile)}`;
  }
  const [first, second] = start.game === "board" ? ["X", "O"] : ["MIN", "MAX"];
  byId("side").replaceChildren(
    new Option(`${first}, who starts`, "first"),
    new Option(second, "second", false, settings.side === "second"),
  );
  field("policy").value = game.policy;
  field("depth").placeholder = game.policy === "abdl" ? "4" : "full";
  showMoves(game, view);
}

/** @param {string} id @param {string[]} usual @param {string} chosen */
function offer(id, usual, chosen) {
  const options = [...new Set([...usual, chosen])].map(
    (value) => new Option(value.replace("x", " × "), value, false, value === chosen),
  );
  byId(id).replaceChildren(...options);
}

/** Each move links to the search behind it. @param {Game} game @param {string} view */
function showMoves(game, view) {
  const list = byId("moves");
  const target = view === "compare" ? view : "search";
  const rows = game.history.map(({ player, side, move }) => [
    html("strong", { class: side }, player),
    html("span", {}, move),
  ]);
  if (game.turn) rows.push([html("span", { class: "muted" }, `${game.mover} to move`)]);
  const focused = [...list.querySelectorAll("a")].findIndex((a) => a.matches(":focus"));
  const links = rows.map((row, at) => {
    const shown = view !== "play" && at === game.studied;
    const link = html(
      "a",
      { "aria-current": shown ? "true" : null },
      html("span", { class: "number" }, `${at + 1}`),
      ...row,
      html("span", { class: "action" }, shown ? "shown" : `${target} ›`),
    );
    return linkWithin(link, { ...NEW_SEARCH, view: target, at });
  });
  list.replaceChildren(...links.map((link) => html("li", {}, link)));
  links[focused]?.focus();
}

/**
 * Take a setting only once Python has accepted it, so that a slip never costs the game.
 * @param {HTMLElement} control
 * @param {import("./state.js").Changes} changes
 */
async function apply(control, changes) {
  checking.abort();
  checking = new AbortController();
  try {
    await ask("game", changed(changes), checking.signal);
    go(changes, { remember: "position" in changes });
  } catch (error) {
    control.ariaInvalid = "true";
    showError(error);
  }
}

offer("size", SIZES, STARTS.board);
offer("k", [], "3");
form.onsubmit = (event) => event.preventDefault();
form.onchange = ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  const { id, name, value } = control;
  if (name === "game") {
    apply(control, { ...NEW_GAME, k: null, position: value === "nim" ? STARTS.nim : STARTS.board });
  } else if (["size", "tokens", "position"].includes(id)) {
    apply(control, {
      ...NEW_GAME,
      k: id === "position" ? keptLineLength(value) : null,
      position: value,
    });
  } else if (id === "k") {
    apply(control, { ...NEW_GAME, k: value });
  } else if (id === "side") {
    apply(control, { ...NEW_GAME, side: value === "first" ? null : value });
  } else {
    apply(control, { ...NEW_SEARCH, [id]: value });
  }
};

/** Marks typed on a board of the same shape keep its line length. @param {string} typed */
function keptLineLength(typed) {
  const rows = typed.trim().split("/");
  return `${rows.length}x${rows[0]?.length}` === field("size").value ? (settings.k ?? null) : null;
}
