// Asking Python, which holds the rules and the searches. lab/_api.py lists the questions.

import { byId } from "./dom.js";

/**
 * @typedef {object} BoardPosition
 * @property {"board"} game
 * @property {string[]} rows
 * @property {number} k
 * @property {[number, number][]} line the winning line, if any
 * @property {[number, number] | null} last
 *
 * @typedef {{ game: "nim", piles: number[] }} NimPosition
 *
 * @typedef {object} Game
 * @property {BoardPosition | NimPosition} start
 * @property {BoardPosition | NimPosition} now
 * @property {"you" | "opponent" | null} turn
 * @property {string} status
 * @property {string} mover
 * @property {string} policy
 * @property {number} quickDepth
 * @property {{ player: string, side: string, move: string }[]} history
 * @property {number | null} undoTo how many moves an undo leaves
 * @property {number} studied after how many moves the searches are shown
 *
 * @typedef {Record<string, string>} Values by move: "win", "draw", "loss", or an estimate
 *
 * @typedef {{ svg: string, whole: boolean, title: string }} Figure
 *
 * @typedef {object} Moment
 * @property {string} notice
 * @property {string} sentence
 * @property {string} key what the values mean
 * @property {boolean} isCutoff
 * @property {number} step
 * @property {number} lastStep
 * @property {number} stepOut
 * @property {number | null} previousCutoff
 * @property {number | null} nextCutoff
 * @property {[number, number]} nodes so far, and in all
 * @property {[number, number]} cutoffs so far, and in all
 * @property {{ move: string, player: string, side: string, value: string, window: string[] }[]} path
 *
 * @typedef {{ nodes: number, value: string, move: string }} Total
 * @typedef {{ searches: [Total, Total], pruned: number, cutoffs: string }} Comparison
 *
 * @typedef {object} Replies
 * @property {Game} game
 * @property {{ move: string, report: string }} reply
 * @property {{ values: Values }} values
 * @property {{ nodes: number, deeper: boolean }} count
 * @property {Figure & Moment} step
 * @property {Figure & Comparison} compare
 */

// A quicker answer would only make the notice flicker.
const QUIET_MS = 250;

/** The lab's own account of why there is no answer. */
export class Refusal extends Error {
  /** @param {string} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

let slowRequests = 0;

/** @param {number} change */
function countSlow(change) {
  slowRequests += change;
  byId("busy").hidden = slowRequests === 0;
}

/**
 * @template {keyof Replies} Q
 * @param {Q} question
 * @param {import("./state.js").Settings} settings
 * @param {AbortSignal} signal aborting stops the search too
 * @returns {Promise<Replies[Q]>}
 */
export async function ask(question, settings, signal) {
  let slow = false;
  const timer = setTimeout(() => {
    slow = true;
    countSlow(1);
  }, QUIET_MS);
  try {
    const reply = await post(question, settings, signal);
    signal.throwIfAborted();
    if (reply.error) throw new Refusal(reply.error, reply.message);
    return reply;
  } finally {
    clearTimeout(timer);
    if (slow) countSlow(-1);
  }
}

/** @param {string} question @param {object} settings @param {AbortSignal} signal */
async function post(question, settings, signal) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(settings);
  try {
    const response = await fetch(`api/${question}`, { method: "POST", headers, body, signal });
    if (response.ok) return await response.json();
    return { error: "refused", message: await response.text() };
  } catch {
    return { error: "unreachable", message: "the lab does not answer: is it still running?" };
  }
}
