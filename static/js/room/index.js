import "../board/index.js";
import "../site/share.js";
import "./history.js";
import "./clocks.js";
import "./sounds.js";
import "./chat.js";
import { type, whenAnswered } from "../board/turn.js";
import { keepInAddress } from "../site/url.js";
import { byId } from "../site/http.js";
import { hold, release } from "../site/tap_guard.js";
import { room } from "./sync.js";

const typed = byId("typed").elements.typed;
const stamp = () => byId("sync").dataset.stamp;
const targets = () => document.querySelectorAll("[data-target]");
let before = room();
let taps = byId("turn").elements.taps.value;

function showTitle() {
  const urgent = document.querySelector("#claim [data-title], #offer [data-title]");
  document.title = `${(urgent ?? byId("standing")).dataset.title} · Pylos`;
}

function keepTurnInAddress() {
  const { move: hint = null } = byId("tip").dataset;
  keepInAddress({ taps, hint, at: taps || hint ? stamp() : null });
}

document.addEventListener("turn:changed", ({ detail }) => {
  taps = detail.join(" ");
  keepTurnInAddress();
});

// Targets are live at once after a move. When they come any other way, the finger was meant for something else.
document.addEventListener("turn:new", () => {
  const now = room();
  const wasAMove = now.ply > before.ply && now.undos === before.undos;
  for (const target of targets()) (wasAMove ? release : hold)(target);
  if (now.phase !== before.phase && before.phase === "waiting") scrollTo(0, 0);
  before = now;
});

document.addEventListener("htmx:after:swap", () => {
  const tip = byId("tip");
  if (tip.dataset.move && tip.dataset.stamp !== stamp()) {
    delete tip.dataset.move;
    for (const part of [tip, byId("advice")]) part.replaceChildren();
  }
  keepTurnInAddress();
  showTitle();
});
showTitle();

byId("typed").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = typed.value;
  typed.value = "";
  whenAnswered(() => (text.trim() || byId("done")) && type(text));
});
document.addEventListener("turn:answered", ({ detail }) => {
  if (detail.reply.ok || !detail.typed || typed.value) return;
  typed.value = detail.typed;
  if (document.activeElement === typed) typed.select();
});
