// In a game that its players leave and come back to, this replays the turn that they missed.
import { replayLastTurn } from "../board/animation.js";
import { position } from "../board/render.js";
import { currentTurn } from "../board/turn.js";
import { byId } from "../site/dom.js";
import { persistCheckbox } from "../site/saved_checkbox.js";

let seenKey;

function replayIfUnseen() {
  if (document.hidden) return;
  if (position().key !== seenKey && position().plan && !currentTurn().stage && !("several" in byId("turn").dataset)) replayLastTurn();
  seenKey = position().key;
}

// The invitation is hidden when the game starts, so the offer of notifications is moved out of it.
document.addEventListener("turn:new", () => {
  const button = document.querySelector(".invitation [data-later]");
  if (!button || !document.querySelector("[data-phase=playing]")) return;
  button.textContent = button.dataset.later;
  byId("buttons").after(byId("notify"));
});

persistCheckbox(byId("confirm-moves"));
document.addEventListener("turn:new", () => {
  if (!document.hidden) seenKey = position().key;
});
document.addEventListener("visibilitychange", replayIfUnseen);
replayIfUnseen();
