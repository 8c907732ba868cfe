import { swapParts } from "./dom.js";
import { lock } from "./tap_guard.js";

const controls = () => [...document.querySelectorAll("main :is(a, button, summary)")];
const topOf = (control) => control.getBoundingClientRect().top;

// A row that is added to a list moves everything below it. Locking what moved keeps a tap from hitting the wrong control.
export async function swapAndLockMoved(html) {
  const before = controls().map((control) => [control, topOf(control)]);
  await swapParts(html);
  // The form that is being typed in is left alone, because Enter does nothing while its button is disabled.
  const activeForm = document.activeElement.matches("input") && document.activeElement.form;
  for (const [control, top] of before) if (control.form !== activeForm && Math.abs(topOf(control) - top) > 8) lock(control);
}
