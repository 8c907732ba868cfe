// Prevents accidental presses. It briefly locks a control that has just appeared, and ignores a double tap's second tap.
import { load, save } from "./storage.js";

export const LOCK_DURATION = 500;
const DOUBLE_TAP = 500;
// This is shorter, because one turn may need two taps on the same cell.
const DOUBLE_TAP_ON_BOARD = 350;
const SLOW_DOUBLE_TAP = 1100;
const TAP_RADIUS = 24;
const CONTROLS = ":is(button, a[href], summary):not([data-repeats] *)";
const lockedUntil = new Map();
// A lock that ends at one of these times was caused by a tap.
const tapLockEnds = new Set();
let signatures = new Map();
let lastTap = null;
let isSecondTap = false;

const all = (selector) => document.querySelectorAll(selector);
const isDisabled = (control) => control.matches(":disabled, [aria-disabled=true]");
const isVisible = (control) => control.checkVisibility?.({ visibilityProperty: true }) ?? control.offsetWidth > 0;
// A busy phone delivers events late, so this uses the event's own timestamp.
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);
const isNearLastTap = (x, y, at = Date.now()) => lastTap?.until > at && Math.hypot(x - lastTap.x, y - lastTap.y) < TAP_RADIUS;

function setDisabled(control, disabled) {
  // A disabled button loses the focus, so the one that a keyboard is on is only marked.
  const isMarked = disabled && (!("disabled" in control) || control.matches(":focus-visible:not(#board *)"));
  if ("disabled" in control) control.disabled = disabled && !isMarked;
  if (isMarked) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

export function unlock(control) {
  if (lockedUntil.delete(control)) setDisabled(control, false);
}

export const lock = (control, duration = LOCK_DURATION) => lockUntil(control, Date.now() + duration);

function lockUntil(control, until) {
  if (lockedUntil.has(control) ? lockedUntil.get(control) >= until : isDisabled(control)) return;
  lockedUntil.set(control, until);
  setDisabled(control, true);
  if (until < Infinity) setTimeout(() => lockedUntil.get(control) === until && unlock(control), until - Date.now());
}

// Lets the next tap through, for when a tap is meant to be repeated or the user has typed since.
export function forgetTap() {
  for (const [control, until] of lockedUntil) if (tapLockEnds.has(until)) unlock(control);
  tapLockEnds.clear();
  lastTap = null;
}

export function guardLongerAfterThisTap() {
  if (lastTap) lastTap.until = Date.now() + SLOW_DOUBLE_TAP;
}

function lockNearLastTap() {
  if (!(lastTap?.until > Date.now())) return;
  tapLockEnds.add(lastTap.until);
  for (const control of all(CONTROLS)) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const same = control === lastTap.control || (lastTap.cell && control.dataset.target === lastTap.cell);
    if (same || (width && isNearLastTap(scrollX + x + width / 2, scrollY + y + height / 2))) lockUntil(control, lastTap.until);
  }
}

// Records what each usable control stands for, and can lock those that are new or have changed.
// The board, Done and Cancel are left out, because they appear in response to the player's own taps.
function scanControls(lockChanged) {
  const phase = document.querySelector("[data-phase]")?.dataset.phase;
  const visible = [...all(`main ${CONTROLS}:not(#board *, #step *)`)].filter(isVisible);
  const usable = visible.filter((control) => lockedUntil.has(control) || !isDisabled(control));
  const before = signatures;
  signatures = new Map(usable.map((control) => [control, [phase, control.id, control.textContent].join()]));
  for (const [control, signature] of signatures) if (lockChanged && before.get(control) !== signature) lock(control);
}

const capture = (type, listener) => addEventListener(type, listener, true);

capture("pointerdown", (event) => (isSecondTap = isNearLastTap(event.pageX, event.pageY, timeOf(event))));
// A list opens before any click.
capture("mousedown", (event) => isSecondTap && event.target.matches("select") && event.preventDefault());
capture("click", (event) => {
  const { target, detail: byPointer } = event;
  if ((byPointer && isSecondTap) || target.closest("[aria-disabled=true]")) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (byPointer && !target.closest("input, label, select, textarea, [data-repeats]")) {
    const control = target.closest(CONTROLS);
    const until = timeOf(event) + (target.closest("#surface") ? DOUBLE_TAP_ON_BOARD : DOUBLE_TAP);
    lastTap = { x: event.pageX, y: event.pageY, until, control, cell: control?.dataset.target };
    // This is deferred, because a button that is disabled during its own click submits nothing.
    setTimeout(lockNearLastTap);
  }
});
capture("input", forgetTap);
// Enter in a field is deliberate, but does nothing while the form's button is disabled, so it ends a brief lock.
capture("keydown", ({ key, target }) => {
  if (key !== "Enter" || !target.matches?.("input") || !target.form) return;
  for (const [control, until] of lockedUntil) if (control.form === target.form && until <= Date.now() + LOCK_DURATION) unlock(control);
});
capture("toggle", () => scanControls(true));

// Locks are lifted during a swap, so that a `disabled` from the server can be told from one set here.
document.addEventListener("htmx:before:swap", () => {
  scanControls(false);
  for (const control of lockedUntil.keys()) setDisabled(control, false);
});
document.addEventListener("htmx:finally:swap", () => {
  for (const control of lockedUntil.keys()) {
    if (control.isConnected && (control.matches("#board *") || !isDisabled(control))) setDisabled(control, true);
    else lockedUntil.delete(control);
  }
  scanControls(true);
  lockNearLastTap();
});

// The second tap may land on the next page, so the last tap is passed on if the browser allows storage.
addEventListener("pagehide", () => save("sessionStorage", "tap", lastTap && { x: lastTap.x - scrollX, y: lastTap.y - scrollY, until: lastTap.until }));
lastTap = load("sessionStorage", "tap");
lockNearLastTap();
document.addEventListener("DOMContentLoaded", () => {
  scanControls(false);
  lockNearLastTap();
});

// A button stays locked until the server responds. A form with a text field needs no lock, since sending empties it.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.lockedButton = !ctx.sourceElement.querySelector("input:not([type=hidden])") && ctx.request.submitter;
  if (ctx.lockedButton) lock(ctx.lockedButton, Infinity);
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.lockedButton) return;
  unlock(ctx.lockedButton);
  lock(ctx.lockedButton);
});
