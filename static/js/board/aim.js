// Finds the target that a pointer means. Targets overlap, so the one whose middle is nearest counts, and not the one on top.
import { byId } from "../site/dom.js";

function measured(button, x, y) {
  const frame = button.parentElement;
  const { a: scale, e: left, f: top } = frame.parentElement.getScreenCTM();
  const distance = Math.hypot(x - left, y - top);
  return { cell: button.value, distance, isHit: distance <= (scale * frame.width.baseVal.value) / 2, isLegal: frame.parentElement.dataset.kit !== "probe" };
}

// A browser moves a near miss onto a button, which is then `snappedTo`. A cell that only explains itself yields to any legal one.
export function cellAt(x, y, snappedTo) {
  const targets = [...document.querySelectorAll("#targets button")].map((button) => measured(button, x, y));
  const hits = targets.filter(({ cell, isHit }) => isHit || cell === snappedTo);
  const candidates = hits.some(({ isLegal }) => isLegal) ? targets.filter(({ isLegal }) => isLegal) : hits;
  return candidates.sort((one, other) => one.distance - other.distance)[0]?.cell;
}

export const isASphereToDrag = (cell) => ["lift", "slide", "put_down"].includes(byId(`to-${cell}`)?.dataset.kit);
