// Says once in each browser that the board can be turned: when there is first a sphere above level 1 to look at.
import { byId } from "../site/dom.js";
import { load, save } from "../site/storage.js";

const SHOWN_FOR = 5000;
const hint = byId("turn-hint");
let isDone = load("localStorage", "turning-hint");

function finish() {
  isDone = true;
  save("localStorage", "turning-hint", true);
}

function showOnce() {
  if (isDone || document.hidden || !byId("board").querySelector("[data-cell^='2']")) return;
  finish();
  hint.hidden = false;
  setTimeout(() => (hint.hidden = true), SHOWN_FOR);
}

document.addEventListener("board:turned", finish);
for (const type of ["board:turned", "turn:tapped", "click"]) document.addEventListener(type, () => (hint.hidden = true));
document.addEventListener("turn:new", showOnce);
showOnce();
