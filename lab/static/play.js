// The Play view. A click proposes a move; Python says whether it is legal, and replies.

import { ask } from "./api.js";
import { drawBoard } from "./board.js";
import { byId, enable, field, isEnabled, onResize, textScale } from "./dom.js";
import { showError } from "./message.js";
import { drawPiles, MOST_TOKENS_DRAWN } from "./piles.js";
import { saveFigure } from "./save.js";
import { changed, go, listed, NEW_GAME, settings } from "./state.js";

/** @typedef {import("./api.js").Game} Game */

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

const table = byId("table");
/** @type {{ game: Game, values: import("./api.js").Values, signal: AbortSignal } | undefined} */
let shown;
/** What the opponent said of its last move, and the game that it said it of. */
let report = { about: "", text: "" };

/** @param {import("./state.js").Settings} of */
const identity = (of) => JSON.stringify([of.position, of.k, of.moves]);

/** @param {string} move */
const after = (move) => ({ ...NEW_GAME, moves: [...listed("moves"), move].join(",") });

/** @param {Game} game @param {AbortSignal} signal */
export async function showPlay(game, signal) {
  shown = { game, values: {}, signal };
  byId("status").textContent = game.status;
  byId("report").textContent = report.about === identity(settings) ? report.text : "";
  field("values").checked = Boolean(settings.values);
  enable(byId("undo"), game.undoTo !== null);
  drawTable();

  if (game.turn === "opponent") {
    const [{ move, report: text }] = await Promise.all([ask("reply", settings, signal), pause()]);
    signal.throwIfAborted();
    report = { about: identity(changed(after(move))), text };
    go(after(move));
  } else if (game.turn === "you" && settings.values) {
    try {
      shown.values = (await ask("values", settings, signal)).values;
      drawTable();
    } catch (error) {
      showError(error, [["Hide values", { values: null }]]);
    }
  }
}

/** Long enough to see one move land before the next. */
function pause() {
  const instant = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return new Promise((resolve) => setTimeout(resolve, instant ? 0 : 400));
}

function drawTable() {
  if (!shown || byId("play").hidden) return;
  const { game, values } = shown;
  const { now } = game;
  const yours = game.turn === "you";
  const before = targets();
  const focused = before.findIndex((target) => target.matches(":focus"));
  table.replaceChildren(
    now.game === "board"
      ? drawBoard(now, yours ? game.mover : null, values)
      : drawPiles(now.piles, yours, values, table.clientWidth, textScale()),
  );
  // One stop for Tab; the arrows go on from there.
  const stop = targets()[Math.min(Math.max(focused, 0), targets().length - 1)];
  stop?.setAttribute("tabindex", "0");
  if (focused >= 0) stop?.focus({ preventScroll: true });

  const large = now.game === "nim" ? now.piles.filter((pile) => pile > MOST_TOKENS_DRAWN) : [];
  byId("divide").hidden = large.length === 0;
  byId("divide-pile").replaceChildren(...[...new Set(large)].map((pile) => new Option(`${pile}`)));
  byId("hint").textContent = game.turn ? hint(now, Object.values(values)) : "";
}

/** @param {Game["now"]} position @param {string[]} values */
function hint(position, values) {
  const valued = values.length > 0;
  if (values.some((value) => /[0-9]/.test(value))) {
    return "A number is only an estimate, from −1 for your loss to +1 for your win.";
  }
  if (position.game === "board") {
    return valued
      ? "Each square says how the game ends for you, with best play."
      : `Choose a square. ${position.k} in a row wins.`;
  }
  return valued
    ? "With best play, dividing at W wins for you and at L loses."
    : "Choose where to divide a pile into two unequal piles. Whoever cannot, loses.";
}

const targets = () => [
  .../** @type {NodeListOf<SVGElement>} */ (table.querySelectorAll("[data-move]")),
];

/** @param {string} move */
async function play(move) {
  if (shown?.game.turn !== "you" || shown.signal.aborted) return;
  try {
    await ask("game", changed(after(move)), shown.signal);
    go(after(move));
  } catch (error) {
    showError(error);
  }
}

/** The nearest target in a direction. @param {SVGElement} from @param {number[]} direction */
function neighbour(from, [dx = 0, dy = 0]) {
  const all = targets();
  if (dx) return all[all.indexOf(from) + dx];
  const here = from.getBoundingClientRect();
  const distances = all.map((target) => {
    const { x, y } = target.getBoundingClientRect();
    const ahead = (y - here.y) * dy;
    return ahead > here.height / 2 ? ahead * 100 + Math.abs(x - here.x) : Number.NaN;
  });
  return all[distances.indexOf(Math.min(...distances.filter(Number.isFinite)))];
}

/** @param {Event} event */
const targetOf = (event) => targets().find((target) => event.composedPath().includes(target));

table.onclick = (event) => {
  const target = targetOf(event);
  if (target && isEnabled(target)) play(target.dataset.move ?? "");
};

table.onkeydown = (event) => {
  const target = targetOf(event);
  const direction = ARROWS.get(event.key);
  if (!target || !(direction || event.key === "Enter" || event.key === " ")) return;
  event.preventDefault();
  if (!direction) {
    if (isEnabled(target)) play(target.dataset.move ?? "");
    return;
  }
  const next = neighbour(target, direction);
  if (!next) return;
  target.setAttribute("tabindex", "-1");
  next.setAttribute("tabindex", "0");
  next.focus();
};

byId("divide").onsubmit = (event) => {
  event.preventDefault();
  play(`${field("divide-pile").value}-${field("divide-part").value.trim()}`);
};

byId("undo").onclick = () => {
  if (!isEnabled(byId("undo"))) return;
  const kept = listed("moves").slice(0, shown?.game.undoTo ?? 0);
  go({ ...NEW_GAME, moves: kept.join(",") });
};
byId("restart").onclick = () => go(NEW_GAME, { remember: true });
field("values").onchange = () => go({ values: field("values").checked ? 1 : null });
byId("save-play").onclick = () => {
  if (table.firstElementChild) saveFigure(table.firstElementChild, "position");
};
onResize(table, () => shown?.game.now.game === "nim" && drawTable());
