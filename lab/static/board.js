// Drawing a board that can be played on.

import { colour, svg } from "./dom.js";

const CELL = 100;

/**
 * @param {import("./api.js").BoardPosition} board
 * @param {string | null} yourMark the mark that a click makes, if it is the user's turn
 * @param {import("./api.js").Values} values for the mover, by move
 */
export function drawBoard(board, yourMark, values) {
  const rows = board.rows.length;
  const cols = board.rows[0]?.length ?? 0;
  // In proportion to the board, so that on the screen they are always the same size.
  const margin = Math.max(rows, cols, 3) * 7;
  // The smaller the squares, the more of each a value needs.
  const labelScale = Math.min(1.5, Math.max(rows, cols, 4) / 4);
  const drawing = svg("svg", {
    class: "board",
    viewBox: `${-margin} ${-margin} ${cols * CELL + 2 * margin} ${rows * CELL + margin + 4}`,
    role: "group",
    "aria-label": "The board",
    "text-anchor": "middle",
  });
  /** @param {number} index @param {number} x @param {number} y */
  const coordinate = (index, x, y) =>
    svg(
      "text",
      {
        x,
        y,
        dy: "0.35em",
        "font-size": margin * 0.58,
        fill: colour("muted"),
        "aria-hidden": true,
      },
      `${index}`,
    );
  for (let col = 0; col < cols; col++) drawing.append(coordinate(col, middle(col), -margin * 0.4));
  board.rows.forEach((marks, row) => {
    drawing.append(coordinate(row, -margin * 0.4, middle(row)));
    [...marks].forEach((mark, col) => {
      const isLast = board.last?.[0] === row && board.last[1] === col;
      const verdict = values[`${row}-${col}`];
      drawing.append(square({ row, col, mark, isLast, verdict }, yourMark, labelScale));
    });
  });

  const [from, to] = [board.line[0], board.line.at(-1)];
  if (from && to) {
    const d = `M${middle(from[1])} ${middle(from[0])}L${middle(to[1])} ${middle(to[0])}`;
    const style = { stroke: colour("ink"), "stroke-width": 5, "stroke-linecap": "round" };
    drawing.append(svg("path", { d, ...style, "pointer-events": "none" }));
  }
  return drawing;
}

/** @param {number} index */
const middle = (index) => (index + 0.5) * CELL;

/**
 * @param {{ row: number, col: number, mark: string, isLast: boolean, verdict?: string }} cell
 * @param {string | null} yourMark
 * @param {number} labelScale
 */
function square({ row, col, mark, isLast, verdict }, yourMark, labelScale) {
  const isEmpty = mark === ".";
  const tile = { x: -47, y: -47, width: 94, height: 94, rx: 9 };
  const fill = colour(isLast ? `${sideOf(mark)}-wash` : "wash");
  const group = svg(
    "g",
    {
      transform: `translate(${middle(col)} ${middle(row)})`,
      role: "button",
      tabindex: -1,
      "data-move": `${row}-${col}`,
      "aria-label": `Row ${row}, column ${col}: ${isEmpty ? (verdict ?? "empty") : mark}`,
      "aria-disabled": !(isEmpty && yourMark),
    },
    svg("rect", { ...tile, fill }),
    svg("rect", {
      ...tile,
      class: "ring",
      fill: "none",
      stroke: colour("accent"),
      "stroke-width": 4,
    }),
  );
  if (!isEmpty) group.append(markShape(mark, {}));
  else if (yourMark) group.append(markShape(yourMark, { class: "preview", opacity: 0.22 }));
  if (verdict) group.append(verdictLabel(verdict, labelScale));
  return group;
}

/** @param {string} mark */
const sideOf = (mark) => (mark === "X" ? "max" : "min");

/** @param {string} mark @param {import("./dom.js").Attributes} extra */
function markShape(mark, extra) {
  const style = { fill: "none", stroke: colour(sideOf(mark)), "stroke-width": 9, ...extra };
  return mark === "X"
    ? svg("path", { d: "M-22-22 22 22M22-22-22 22", "stroke-linecap": "round", ...style })
    : svg("circle", { r: 25, ...style });
}

/**
 * A win is a filled badge, a draw an outline, and a loss or an estimate bare.
 * @param {string} verdict
 * @param {number} scale
 */
function verdictLabel(verdict, scale) {
  const pill = { x: -30, y: -13, width: 60, height: 26, rx: 13 };
  const [fill, stroke, ink] = {
    win: [colour("accent"), "none", "paper"],
    draw: [colour("card"), colour("line"), "ink"],
  }[verdict] ?? ["none", "none", "muted"];
  return svg(
    "g",
    { transform: `scale(${scale})` },
    svg("rect", { ...pill, fill, stroke }),
    svg("text", { y: 6, "font-size": 18, "font-weight": 600, fill: colour(`${ink}`) }, verdict),
  );
}
