// Presses on the board and on the turn's buttons.
import { byId } from "../site/http.js";
import { forgetTap } from "../site/tap_guard.js";
import { drawn } from "./render.js";
import { isSent, tap, turnAfter, whenAnswered } from "./turn.js";

const handheld = matchMedia("(pointer: coarse), (max-width: 600px)");
const confirmation = byId("tap-again");
let aimedAt = null;

// Then every cell takes two taps, one to aim and one to confirm. It depends on no position, so that the habit holds.
function isCramped() {
  const [size, width] = [byId("board").dataset.size, byId("surface").clientWidth];
  return handheld.matches && size > 4 && width < (size > 6 ? 600 : 320);
}

function aim(cell) {
  byId(`to-${aimedAt}`)?.classList.remove("aimed");
  byId(`to-${(aimedAt = cell)}`)?.classList.add("aimed");
  confirmation.hidden = !cell;
  if (cell) confirmation.lastElementChild.textContent = turnAfter(cell).written || cell;
}

export function press(cell) {
  if (isCramped() && cell !== aimedAt) aim(cell);
  else tap(cell);
}

export function cellAt(x, y) {
  return document.elementFromPoint(x, y)?.dataset.target;
}

// With several seats on one device, the next turn may begin before its targets have arrived.
function pressLater({ clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(byId("board").getScreenCTM().inverse());
  byId("early").append(drawn("circle", { cx: point.x, cy: point.y, r: 26 }));
  whenAnswered(() => {
    const { x, y } = point.matrixTransform(byId("board").getScreenCTM());
    const cell = cellAt(x, y);
    if (!cell) return false;
    press(cell);
  });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[form=turn]");
  const isOnBoard = event.detail > 0 && event.target.closest("#surface");
  if (isOnBoard && isCramped()) forgetTap();
  if (button) event.preventDefault();
  if (button && isOnBoard) press(button.value);
  else if (button) tap(button.value);
  else if (isOnBoard && isSent() && "several" in byId("turn").dataset) pressLater(event);
  else aim(null);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && aim(null));
document.addEventListener("turn:changed", () => aim(null));
document.addEventListener("painted", () => byId(`to-${aimedAt}`) || aim(null));
document.addEventListener("turn:caught-up", () => byId("early").replaceChildren());
