// The message at the top of the page, with the ways out that fit it.

import { Refusal } from "./api.js";
import { byId, html } from "./dom.js";
import { go, NEW_GAME, NEW_SEARCH, settings } from "./state.js";

/** @typedef {[label: string, changes: import("./state.js").Changes]} Remedy */

/** @type {Remedy} */
export const START_AFRESH = [
  "Start afresh",
  { ...NEW_GAME, position: null, k: null, policy: null, depth: null, side: null, seed: null },
];

const HEADINGS = new Map([
  ["over-budget", "Over budget"],
  ["too-large", "Too large"],
  ["busy", "Busy"],
  ["unreachable", "No connection"],
]);

export function clearMessage() {
  byId("message").hidden = true;
}

/** @param {unknown} error @param {Remedy[]} remedies */
export function showError(error, remedies = []) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (!(error instanceof Refusal)) throw error;
  const passing = error.kind === "busy" || error.kind === "unreachable";
  const buttons = (passing ? [/** @type {Remedy} */ (["Try again", {}])] : remedies).map(
    ([label, changes]) => {
      const button = html("button", { type: "button" }, label);
      button.onclick = () => go(changes);
      return button;
    },
  );
  byId("message").hidden = false;
  const heading = html("strong", {}, HEADINGS.get(error.kind) ?? "Not accepted");
  byId("message-text").replaceChildren(heading, `: ${error.message}`);
  byId("message-actions").replaceChildren(...buttons);
}

/** As showError, for a search in this game. @param {unknown} error @param {import("./api.js").Game} game */
export function showSearchError(error, game) {
  if (!(error instanceof Refusal && error.kind === "over-budget")) {
    showError(error, [["Reset", { ...NEW_SEARCH, seed: null }]]);
    return;
  }
  const depth = game.quickDepth;
  const policy = game.policy === "perfect" ? "abdl" : game.policy;
  /** @type {Remedy[]} */
  const remedies = [[`Search to depth ${depth}`, { ...NEW_SEARCH, policy, depth }]];
  if ((settings.view ?? "play") === "play" && game.policy !== "auto") {
    remedies.push(["Use auto", { ...NEW_SEARCH, policy: "auto", depth: null }]);
  }
  showError(error, remedies);
}
