// Draws a chain's links as arrows between the marks that they join.

import { indexOf, symbolOf } from "./game.js";

/** @import { CellDigit, Game, Link } from "./types.js" */

/** The width of the picture, as its `viewBox` has it. */
const WIDTH = 1000;
const picture = /** @type {Element} */ (document.querySelector("#chain"));
const arrows = /** @type {Element} */ (picture.lastElementChild);

/**
 * @param {Game} game
 * @param {Link[]} links
 * @param {HTMLElement[]} cells
 */
export function drawChain(game, links, cells) {
  /** @param {CellDigit} end The style sheet places the marks, so they are measured. */
  const locate = (end) => {
    const cell = cells[indexOf(game, end)];
    const mark = cell.querySelector(`[data-mark="${symbolOf(end.digit)}"]`) ?? cell;
    const [own, all] = [mark.getBoundingClientRect(), picture.getBoundingClientRect()];
    const scale = WIDTH / all.width;
    const [x, y] = [own.x + own.width / 2 - all.x, own.y + own.height / 2 - all.y];
    return { x: x * scale, y: y * scale, radius: (own.height / 2) * scale };
  };
  const paths = links.flatMap(({ from, to, strong }) => {
    // Each candidate of the larger end is joined to one of the other.
    const count = Math.max(from.length, to.length);
    return Array.from({ length: count }, (_, place) => {
      const path = document.createElementNS(picture.namespaceURI, "path");
      const [start, end] = [from, to].map((group) => locate(group[place % group.length]));
      path.setAttribute("d", curve(start, end));
      path.setAttribute("class", strong ? "strong" : "weak");
      return path;
    });
  });
  arrows.replaceChildren(...paths);
}

/**
 * Bows to one side, so that it passes the marks in between, and stops at the edge of each end.
 * @typedef {{x: number, y: number, radius: number}} Spot
 * @type {(start: Spot, end: Spot) => string}
 */
function curve(start, end) {
  const [right, down] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(right, down);
  const bow = (2.5 * start.radius) / length + 0.04;
  const [x, y] = [start.x + right / 2 + down * bow, start.y + down / 2 - right * bow];
  const edge = (/** @type {Spot} */ spot) => {
    const share = spot.radius / Math.hypot(x - spot.x, y - spot.y);
    return `${spot.x + (x - spot.x) * share} ${spot.y + (y - spot.y) * share}`;
  };
  return `M${edge(start)}Q${x} ${y} ${edge(end)}`;
}
