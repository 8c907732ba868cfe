// For a game that its players leave and come back to.
import { replay } from "../board/animation.js";
import { facts } from "../board/render.js";
import { turn } from "../board/turn.js";
import { byId } from "../site/http.js";
import { remember } from "../site/saved_checkbox.js";

let seenKey;

function showWhatWasMissed() {
  if (document.hidden) return;
  if (facts().key !== seenKey && facts().plan && !turn().stage && !("several" in byId("turn").dataset)) replay();
  seenKey = facts().key;
}

// The offer of notifications outlasts the invitation that it came in.
document.addEventListener("turn:new", () => {
  const button = document.querySelector(".invitation [data-later]");
  if (!button || !document.querySelector("[data-phase=playing]")) return;
  button.textContent = button.dataset.later;
  byId("buttons").after(byId("notify"));
});

if (byId("confirm-moves")) remember(byId("confirm-moves"));
document.addEventListener("turn:new", () => document.hidden || (seenKey = facts().key));
document.addEventListener("visibilitychange", showWhatWasMissed);
showWhatWasMissed();
