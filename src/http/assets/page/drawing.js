// Gets pictures from /render. They are the only markup that the page does not make itself.

import { NOT_OURS, post } from "./api.js";

const asItIs = { createHTML: (/** @type {string} */ svg) => svg };
/** The content security policy allows this one way from text to markup, and only we hold it. */
const policy = window.trustedTypes?.createPolicy("drawing", asItIs) ?? asItIs;

/**
 * @param {object} question
 * @param {AbortSignal} signal
 */
export async function fetchDrawing(question, signal) {
  const text = await post("render", { ...question, caption: false }, signal);
  if (!text.startsWith("<svg")) throw new Error(NOT_OURS);
  const svg = new DOMParser().parseFromString(policy.createHTML(text), "image/svg+xml");
  if (!(svg.documentElement instanceof SVGSVGElement)) throw new Error(NOT_OURS);
  return document.adoptNode(svg.documentElement);
}

/**
 * The rules in words, one sentence for each.
 * @param {SVGSVGElement} [drawing]
 */
export const legendOf = (drawing) =>
  (drawing?.querySelector("desc")?.textContent ?? "").split("\n").filter(Boolean);
