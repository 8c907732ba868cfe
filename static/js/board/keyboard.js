// Arrow keys move the focus between the board's targets. When the focused target goes, the nearest one takes over.
import { byId } from "../site/dom.js";
import { currentTurn, tap } from "./turn.js";

const board = byId("board");
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let byKeyboard = false;
let focused = null;
let lastPoint = null;

const targets = () => [...board.querySelectorAll("#targets button[aria-label]")];

function centre(element) {
  const [box, frame] = [element, board].map((each) => each.getBoundingClientRect());
  return [box.x + box.width / 2 - frame.x, box.y + box.height / 2 - frame.y];
}

function bestTarget(cost) {
  const [x, y] = lastPoint ?? centre(board);
  const costs = targets().map((target) => [cost(centre(target)[0] - x, centre(target)[1] - y), target]);
  return costs.filter(([value]) => value < Infinity).sort(([a], [b]) => a - b)[0]?.[1];
}

const nearest = () => bestTarget(Math.hypot);

function towards([dx, dy]) {
  return bestTarget((x, y) => {
    const [along, across] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    // Prefer targets straight ahead, but only slightly, so that those half a cell aside on the next level can be reached.
    return along > 8 && across < 3 * along ? along + 0.75 * across : Infinity;
  });
}

document.addEventListener(
  "keydown",
  (event) => {
    byKeyboard = true;
    if (event.key === "Escape" && currentTurn().stage) tap("cancel");
    const direction = DIRECTIONS[event.key];
    if (!board.contains(event.target) || event.altKey || event.metaKey) return;
    if (event.repeat && !direction && event.key !== "Tab") return event.preventDefault();
    // A player who is waiting for their turn has pressed the arrow early, and doesn't mean to step back through the game.
    const isWaiting = document.querySelector("[data-phase=playing].seated") && !("past" in byId("position").dataset);
    if (!targets().length) return direction && isWaiting && event.preventDefault();
    if (event.target === board && (direction || event.key === "Enter")) nearest().focus();
    else if (direction) towards(direction)?.focus();
    else return;
    event.preventDefault();
  },
  true,
);

document.addEventListener("pointerdown", () => (byKeyboard = false));
// A click doesn't focus the board, so that the arrow keys still step through the game.
byId("surface").addEventListener("mousedown", (event) => event.preventDefault());
document.addEventListener("focusin", ({ target }) => {
  focused = target;
  if (target.matches("[data-target]")) lastPoint = centre(target);
});
document.addEventListener("board:rendered", () => {
  const isLost = [document.body, focused].includes(document.activeElement) && focused;
  if (!byKeyboard || !isLost || (focused.isConnected && !focused.disabled && focused.checkVisibility?.() !== false)) return;
  ((focused.matches("[data-target]") && (currentTurn().isComplete ? byId("done") : nearest())) || board).focus({ preventScroll: true });
});
