// Nothing is pressed by accident: not a control that has just appeared, nor anything by the second half of a double tap.
export const SETTLING = 500;
const DOUBLE_TAP = 500;
const DOUBLE_TAP_ON_BOARD = 350; // shorter, since a turn may name one cell twice
const NEAR = 24;
const CONTROLS = ":is(button, a[href], summary):not([data-repeats] *)";
const held = new Map(); // each control, and until when
const tapsEnd = new Set(); // when each recent tap stops holding
let meanings = new Map();
let lastTap = null;
let isSecondHalf = false;

const all = (selector) => document.querySelectorAll(selector);
const isOff = (control) => control.matches(":disabled, [aria-disabled=true]");
const isShown = (control) => control.checkVisibility?.({ visibilityProperty: true }) ?? control.offsetWidth > 0;
// When the finger came down, however long a busy phone took to say so.
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
const isNear = (x, y, at = Date.now()) => lastTap?.until > at && Math.hypot(x - lastTap.x, y - lastTap.y) < NEAR;

function lock(control, on) {
  if ("disabled" in control) control.disabled = on;
  else if (on) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

export function release(control) {
  if (held.delete(control)) lock(control, false);
}

export const hold = (control, span = SETTLING) => holdUntil(control, Date.now() + span);

function holdUntil(control, until) {
  if (held.has(control) ? held.get(control) >= until : isOff(control)) return;
  held.set(control, until);
  lock(control, true);
  if (until < Infinity) setTimeout(() => held.get(control) === until && release(control), until - Date.now());
}

// For a tap that is meant to be repeated, or that typing has followed.
export function forgetTap() {
  for (const [control, until] of held) if (tapsEnd.has(until)) release(control);
  tapsEnd.clear();
  lastTap = null;
}

function holdWhatIsUnderTheFinger() {
  if (!(lastTap?.until > Date.now())) return;
  tapsEnd.add(lastTap.until);
  for (const control of all(CONTROLS)) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const same = control === lastTap.control || (lastTap.cell && control.dataset.target === lastTap.cell);
    if (same || (width && isNear(scrollX + x + width / 2, scrollY + y + height / 2))) holdUntil(control, lastTap.until);
  }
}

// The board, Done and Cancel answer the player's own taps, and see to themselves.
function takeStock(holdTheNew) {
  const phase = document.querySelector("[data-phase]")?.dataset.phase;
  const shown = [...all(`main ${CONTROLS}:not(#board *, #step *)`)].filter(isShown);
  const usable = shown.filter((control) => held.has(control) || !isOff(control));
  const before = meanings;
  meanings = new Map(usable.map((control) => [control, [phase, control.id, control.textContent].join()]));
  for (const [control, meaning] of meanings) if (holdTheNew && before.get(control) !== meaning) hold(control);
}

const capture = (type, listener) => addEventListener(type, listener, true);

capture("pointerdown", (event) => (isSecondHalf = isNear(event.pageX, event.pageY, timeOf(event))));
capture("click", (event) => {
  const { target, detail: byPointer } = event;
  if ((byPointer && isSecondHalf) || target.closest("[aria-disabled=true]")) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (byPointer && !target.closest("input, label, select, textarea, [data-repeats]")) {
    const control = target.closest(CONTROLS);
    const until = timeOf(event) + (target.closest("#surface") ? DOUBLE_TAP_ON_BOARD : DOUBLE_TAP);
    lastTap = { x: event.pageX, y: event.pageY, until, control, cell: control?.dataset.target };
    setTimeout(holdWhatIsUnderTheFinger); // a button that is disabled during its own click submits nothing
  }
});
capture("input", forgetTap);
// Enter in a field is no accident, and does nothing while its form's button rests.
capture("keydown", ({ key, target }) => {
  if (key !== "Enter" || !target.matches?.("input")) return;
  for (const [control, until] of held) if (target.form && control.form === target.form && until <= Date.now() + SETTLING) release(control);
});
capture("toggle", () => takeStock(true));

// The server's own `disabled` must not be mixed up with ours.
document.addEventListener("htmx:before:swap", () => {
  takeStock(false);
  for (const control of held.keys()) lock(control, false);
});
document.addEventListener("htmx:finally:swap", () => {
  for (const control of held.keys()) {
    if (control.isConnected && (control.matches("#board *") || !isOff(control))) lock(control, true);
    else held.delete(control);
  }
  takeStock(true);
  holdWhatIsUnderTheFinger();
});

// A double tap can straddle a page load. Storage may be forbidden, and then it simply doesn't.
addEventListener("pagehide", () => {
  try {
    const onScreen = lastTap && { x: lastTap.x - scrollX, y: lastTap.y - scrollY, until: lastTap.until };
    sessionStorage.setItem("pylos-tap", JSON.stringify(onScreen));
  } catch {}
});
try {
  lastTap = JSON.parse(sessionStorage.getItem("pylos-tap"));
} catch {}
holdWhatIsUnderTheFinger();
document.addEventListener("DOMContentLoaded", () => {
  takeStock(false);
  holdWhatIsUnderTheFinger();
});

// A button rests until the server has answered it. One that sends what was typed need not, since the box empties.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.resting = !ctx.sourceElement.querySelector("input:not([type=hidden])") && ctx.request.submitter;
  if (ctx.resting) hold(ctx.resting, Infinity);
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.resting) return;
  release(ctx.resting);
  hold(ctx.resting);
});
