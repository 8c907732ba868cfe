// The taps since the turn began. Each shows at once; the server hears them when they make a whole turn.
import { ask, byId, insist, notify, show } from "../site/http.js";
import { flyHome, glide } from "./animation.js";
import { facts, paint } from "./render.js";
import { after, follow } from "./plan.js";

const form = byId("turn");
const split = (text) => text?.split(" ").filter(Boolean) ?? [];
const plan = () => JSON.parse(facts().plan ?? "null");
const tell = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
let key = facts().key;
let taps = split(form?.elements.taps.value);
let sent = null;
let early = []; // what was tapped or typed while a turn was on its way
let changes = 0;

// A whole turn that is still here waits to be confirmed. If it was one tap, another may take its place.
export function turn() {
  const made = follow(plan(), taps);
  if (!made.isWhole) return made;
  const others = taps.length === 1 ? [...follow(plan(), []).targets].filter(([cell]) => cell !== taps[0]) : [];
  return { ...made, stage: "confirm", targets: new Map(others) };
}

export const turnAfter = (cell) => follow(plan(), after(plan(), turn().isWhole ? [] : taps, cell));
export const isSent = () => sent !== null;

function setTaps(next) {
  taps = next;
  changes++;
  paint(turn(), isSent());
  tell("turn:changed", isSent() ? [] : taps);
}

function request(values) {
  const fields = new URLSearchParams(new FormData(form));
  for (const [name, value] of Object.entries(values)) fields.set(name, value);
  tell("turn:sending", fields);
  const url = form.getAttribute("action");
  return () => (form.method === "post" ? ask(url, { method: "POST", body: fields }) : ask(`${url}?${fields}`));
}

// Sending a turn twice plays it once, so it is sent until the server answers.
async function send(values) {
  const mine = (sent = { ply: Number(facts().at), isShown: !("typed" in values) });
  const again = request({ taps: taps.join(" "), ...values });
  setTaps(taps);
  const reply = await insist(again, () => sent === mine);
  if (!reply) return;
  if (!reply.ok) early = [];
  if (reply.html) await show(reply.html);
  tell("turn:answered", { reply, ...values });
  if (sent !== mine || (reply.ok && !reply.headers.has("pylos-taps"))) return;
  sent = null;
  setTaps(split(reply.headers.get("pylos-taps")));
  catchUp();
}

function catchUp() {
  while (early.length && !isSent()) if (!facts().plan || early.shift()() === false) early = [];
  if (!early.length) tell("turn:caught-up");
}

export function whenAnswered(action) {
  if (isSent()) early.push(action);
  else action();
}

async function askWhyNot(cell) {
  const mine = ++changes;
  const reply = await request({ taps: cell })();
  if (reply && mine === changes) show(reply.html);
}

export function tap(cell) {
  if (isSent()) return;
  const kind = turn().targets.get(cell);
  notify();
  if (kind === "probe") return askWhyNot(cell);
  const confirms = turn().isWhole && cell === "done";
  if (!confirms) taps = after(plan(), turn().isWhole ? [] : taps, cell);
  if (kind === "take") flyHome(cell);
  if (turn().isWhole && (confirms || !byId("confirm-moves")?.checked)) send({});
  else setTaps(taps);
  tell("turn:tapped", kind);
}

export function type(text) {
  const cell = text.trim().toLowerCase();
  if (!cell && byId("confirm-moves")?.checked && byId("done")?.disabled === false) return tap("done");
  if (turn().isWhole) tap("cancel");
  if (turn().targets.has(cell)) tap(cell);
  else send({ typed: text });
}

document.addEventListener("htmx:after:swap", () => {
  const { key: shownKey, at, past } = facts();
  const isNew = past === undefined && shownKey !== key;
  const wasOurs = isNew && sent?.ply === at - 1;
  const wasShown = wasOurs && sent.isShown;
  if (isNew) {
    [key, sent] = [shownKey, null];
    if (!wasOurs) early = [];
    setTaps([]);
  } else paint(turn(), isSent() && past === undefined);
  glide(wasShown);
  if (isNew) {
    tell("turn:new", { wasShown });
    catchUp();
  }
});
