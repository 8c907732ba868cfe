// Holds the taps of the current turn. Each is shown at once, and they are sent to the server when the turn is complete.
import { clearNotice } from "../site/alerts.js";
import { byId, swapParts } from "../site/dom.js";
import { request, retry } from "../site/http.js";
import { animateNewPosition, animateTakeBack } from "./animation.js";
import { addTap, turnFromTaps } from "./plan.js";
import { position, render } from "./render.js";

const form = byId("turn");
const split = (text) => text?.split(" ").filter(Boolean) ?? [];
const plan = () => JSON.parse(position().plan ?? "null");
const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
let key = position().key;
let taps = split(form?.elements.taps.value);
let pending = null;
// These actions were tapped or typed while a turn was being sent. One that returns false cancels the rest.
let queue = [];
let changes = 0;

// A complete turn that has not been sent is waiting to be confirmed. If it took one tap, another tap can replace it.
export function currentTurn() {
  const turn = turnFromTaps(plan(), taps);
  if (!turn.isComplete) return turn;
  const others = taps.length === 1 ? [...turnFromTaps(plan(), []).targets].filter(([cell]) => cell !== taps[0]) : [];
  return { ...turn, stage: "confirm", targets: new Map(others) };
}

export const turnAfter = (cell) => turnFromTaps(plan(), addTap(plan(), currentTurn().isComplete ? [] : taps, cell));
export const isSending = () => pending !== null;

function setTaps(next) {
  taps = next;
  changes++;
  render(currentTurn(), isSending());
  emit("turn:changed", isSending() ? [] : taps);
}

function prepareRequest(values) {
  const fields = new URLSearchParams(new FormData(form));
  for (const [name, value] of Object.entries(values)) fields.set(name, value);
  emit("turn:sending", fields);
  const url = form.getAttribute("action");
  return () => (form.method === "post" ? request(url, { method: "POST", body: fields }) : request(`${url}?${fields}`));
}

// The server plays a turn only once however often it arrives, so it is safe to retry.
async function send(values) {
  const mine = { ply: Number(position().at), isShown: !("typed" in values || "move" in values) };
  pending = mine;
  const attempt = prepareRequest({ taps: taps.join(" "), ...values });
  emit("turn:sent", { taps, values });
  setTaps(taps);
  const response = await retry(attempt, () => pending === mine);
  if (!response) return;
  if (!response.ok) queue = [];
  if (response.html) await swapParts(response.html);
  emit("turn:answered", { response, ...values });
  if (pending !== mine || (response.ok && !response.headers.has("pylos-taps"))) return;
  pending = null;
  setTaps(split(response.headers.get("pylos-taps")));
  runQueue();
}

// Sends a turn that was on its way when the page was reloaded.
export function resumeTurn(turn) {
  if (!position().plan) return;
  taps = turn.taps;
  send(turn.values);
}

function runQueue() {
  while (queue.length && !isSending()) if (!position().plan || queue.shift()() === false) queue = [];
  if (!queue.length) emit("turn:queue-empty");
}

export function afterPendingTurn(action) {
  if (isSending()) queue.push(action);
  else action();
}

async function explainIllegalTap(cell) {
  const mine = ++changes;
  const response = await prepareRequest({ taps: cell })();
  if (response && mine === changes) swapParts(response.html);
}

export function tap(cell) {
  if (isSending()) return;
  const kind = currentTurn().targets.get(cell);
  clearNotice();
  if (kind === "probe") return explainIllegalTap(cell);
  const confirms = currentTurn().isComplete && cell === "done";
  if (!confirms) taps = addTap(plan(), currentTurn().isComplete ? [] : taps, cell);
  if (kind === "take") animateTakeBack(cell);
  if (currentTurn().isComplete && (confirms || !byId("confirm-moves")?.checked)) send({});
  else setTaps(taps);
  emit("turn:tapped", kind);
}

export const submitMove = (move) => afterPendingTurn(() => send({ move }));

export function submitTyped(text) {
  const cell = text.trim().toLowerCase();
  if (!cell && byId("confirm-moves")?.checked && byId("done")?.disabled === false) return tap("done");
  if (currentTurn().isComplete) tap("cancel");
  if (currentTurn().targets.has(cell)) tap(cell);
  else send({ typed: text });
}

document.addEventListener("htmx:after:swap", () => {
  const { key: shownKey, at, past } = position();
  const isNew = past === undefined && shownKey !== key;
  const wasOurs = isNew && pending?.ply === at - 1;
  const wasShown = wasOurs && pending.isShown;
  if (isNew) {
    [key, pending] = [shownKey, null];
    if (!wasOurs) queue = [];
    setTaps([]);
  } else render(currentTurn(), isSending() && past === undefined);
  animateNewPosition(wasShown);
  if (isNew) {
    emit("turn:new", { wasShown });
    runQueue();
  }
});
