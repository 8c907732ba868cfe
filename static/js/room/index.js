import "../board/index.js";
import "../board/sharing.js";
import "./history.js";
import "./sounds.js";
import "./chat.js";
import "./coach.js";
import "./resend.js";
import { afterPendingTurn, isSending, submitTyped } from "../board/turn.js";
import { showDates } from "../site/dates.js";
import { byId, siteName } from "../site/dom.js";
import { persistCheckbox } from "../site/saved_checkbox.js";
import { serverNow } from "../site/server_time.js";
import { lock, unlock } from "../site/tap_guard.js";
import { updateQuery } from "../site/url.js";
import { runClocks } from "./clocks.js";
import { room } from "./sync.js";

const typed = byId("typed").elements.typed;
const position = () => byId("sync").dataset.position;
const targets = () => document.querySelectorAll("[data-target]");
let before = room();
let taps = byId("turn").elements.taps.value;

function updateTitle() {
  const urgent = document.querySelector("#claim [data-title], #opponent [data-title], #offer [data-title]");
  document.title = `${(urgent ?? byId("headline")).dataset.title} · ${siteName()}`;
}

function saveTurnInUrl() {
  const { move: hint = null } = byId("tip").dataset;
  updateQuery({ taps, hint, at: taps || hint ? position() : null });
}

document.addEventListener("turn:changed", ({ detail }) => {
  taps = detail.join(" ");
  saveTurnInUrl();
});

// After a move, the targets can be tapped at once. After any other change, a tap was aimed at something else.
document.addEventListener("turn:new", () => {
  const current = room();
  const wasAMove = current.ply > before.ply && current.undos === before.undos;
  for (const target of targets()) (wasAMove ? unlock : lock)(target);
  if (current.phase !== before.phase && before.phase === "waiting") scrollTo(0, 0);
  before = current;
});

document.addEventListener("htmx:after:swap", () => {
  const tip = byId("tip");
  if (tip.dataset.move && tip.dataset.position !== position()) {
    delete tip.dataset.move;
    for (const part of [tip, byId("advice")]) part.replaceChildren();
  }
  saveTurnInUrl();
  updateTitle();
});
updateTitle();
document.addEventListener("opponent:offered", updateTitle);
persistCheckbox(byId("facing"));

if (document.querySelector(".clock, [data-in-tournament]")) {
  let sentAt;
  document.addEventListener("turn:sending", ({ detail: fields }) => {
    sentAt = serverNow();
    fields.set("clock", sentAt.toFixed(3));
  });
  runClocks(() => (isSending() ? sentAt : serverNow()));
}
document.addEventListener("htmx:after:swap", showDates);
showDates();

document.addEventListener("click", ({ target }) => target.closest("#story a") && byId("surface").scrollIntoView({ block: "nearest" }));

// The field appears with the first key, and a key that begins a move goes into it.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (target.matches("input:not([type=checkbox]), textarea, select") && key !== "Tab") return;
  typed.form.classList.add("wanted");
  if (/^[1-8]$/.test(key) && !(ctrlKey || metaKey || altKey)) typed.focus();
});
byId("typed").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = typed.value;
  typed.value = "";
  afterPendingTurn(() => (text.trim() || byId("done")) && submitTyped(text));
});
document.addEventListener("turn:answered", ({ detail }) => {
  if (detail.response.ok || !detail.typed || typed.value) return;
  typed.value = detail.typed;
  if (document.activeElement === typed) typed.select();
});

// A name leads to the menu, where its player can be blocked or reported.
document.addEventListener("click", ({ target }) => {
  if (!target.closest(".player:not(.yours, .computer, .vacant) b") || !byId("reporting").firstChild) return;
  byId("more").scrollIntoView({ block: "center" });
  setTimeout(() => (byId("more").open = true));
});

// On a small phone the button lies below the board, and the hint would be off the screen.
document.addEventListener("click", ({ target }) => target.closest("[data-action=hint]") && byId("board").scrollIntoView({ block: "nearest" }));
