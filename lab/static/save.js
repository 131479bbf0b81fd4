// Saving a figure as an SVG file that needs nothing from this page.

import { colour, html, svg } from "./dom.js";

const MARGIN = 10;

/**
 * @param {Element} figure an <svg> with a viewBox, coloured from the theme
 * @param {string} name
 */
export function saveFigure(figure, name) {
  const copy = /** @type {SVGSVGElement} */ (figure.cloneNode(true));
  const box = copy.viewBox.baseVal;
  const [x, y] = [box.x - MARGIN, box.y - MARGIN];
  const [width, height] = [box.width + 2 * MARGIN, box.height + 2 * MARGIN];
  copy.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  for (const pointerOnly of copy.querySelectorAll(".preview, .ring")) pointerOnly.remove();
  copy.prepend(svg("rect", { x, y, width, height, fill: colour("paper") }));
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  copy.setAttribute("font-family", getComputedStyle(document.body).fontFamily);

  const markup = new XMLSerializer().serializeToString(copy);
  const file = new Blob([withColoursResolved(markup)], { type: "image/svg+xml" });
  const href = URL.createObjectURL(file);
  html("a", { href, download: `plysight-${name}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} markup */
function withColoursResolved(markup) {
  const probe = document.body.appendChild(html("span"));
  let resolved = markup;
  for (const variable of new Set(markup.match(/var\(--[a-z-]+\)/g))) {
    probe.style.color = variable;
    resolved = resolved.replaceAll(variable, getComputedStyle(probe).color);
  }
  probe.remove();
  return resolved;
}
