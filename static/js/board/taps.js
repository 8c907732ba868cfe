// Handles presses on the board and on the buttons that belong to a turn.
import { byId } from "../site/dom.js";
import { forgetTap } from "../site/tap_guard.js";
import { createSvg } from "./render.js";
import { afterPendingTurn, currentTurn, isSending, tap, turnAfter } from "./turn.js";

const handheld = matchMedia("(pointer: coarse), (max-width: 600px)");
const confirmation = byId("tap-again");
// A player who taps everything twice doesn't mean to put the sphere down again.
const SECOND_TAP = 1000;
let selectedCell = null;
let liftedAt = 0;

// On a small board, one tap selects a cell and a second confirms it. This ignores the position, so it is predictable.
function needsTwoTaps() {
  const [size, width] = [byId("board").dataset.size, byId("surface").clientWidth];
  return handheld.matches && size > 4 && width < (size > 6 ? 600 : 320);
}

function select(cell) {
  byId(`to-${selectedCell}`)?.classList.remove("aimed");
  selectedCell = cell;
  byId(`to-${cell}`)?.classList.add("aimed");
  confirmation.hidden = !cell;
  if (cell) confirmation.lastElementChild.textContent = turnAfter(cell).notation || cell;
  if (currentTurn().stage === "must-take" && byId("done")) byId("done").disabled = !cell;
}

export function press(cell) {
  const kind = currentTurn().targets.get(cell);
  if (!needsTwoTaps() || cell === selectedCell) tap(cell);
  else if (kind === "lift" || kind === "slide") {
    // Lifting commits nothing, so one tap does it.
    liftedAt = Date.now();
    tap(cell);
  } else if (kind !== "put_down") select(cell);
  else if (Date.now() - liftedAt > SECOND_TAP) tap(cell);
}

// Done and Send include the cell that is aimed at.
function finishTurn() {
  const wasComplete = currentTurn().isComplete;
  if (selectedCell) tap(selectedCell);
  if (currentTurn().isComplete === wasComplete) tap("done");
}

export function cellAt(x, y) {
  return document.elementFromPoint(x, y)?.dataset.target;
}

// With several seats on one device, the next turn may begin before its targets have arrived.
function queuePress({ clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(byId("board").getScreenCTM().inverse());
  byId("early").append(createSvg("circle", { cx: point.x, cy: point.y, r: 26 }));
  afterPendingTurn(() => {
    const { x, y } = point.matrixTransform(byId("board").getScreenCTM());
    const cell = cellAt(x, y);
    if (!cell) return false;
    press(cell);
  });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[form=turn]");
  const isOnBoard = event.detail > 0 && event.target.closest("#surface");
  if (isOnBoard && needsTwoTaps()) forgetTap();
  if (button) event.preventDefault();
  if (button && isOnBoard) press(button.value);
  else if (button?.value === "done") finishTurn();
  else if (button) tap(button.value);
  else if (isOnBoard && isSending() && "several" in byId("turn").dataset) queuePress(event);
  else select(null);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && select(null));
document.addEventListener("turn:changed", () => select(null));
document.addEventListener("board:rendered", () => byId(`to-${selectedCell}`) || select(null));
document.addEventListener("turn:queue-empty", () => byId("early").replaceChildren());
