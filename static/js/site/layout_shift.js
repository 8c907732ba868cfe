import { show } from "./http.js";
import { hold } from "./tap_guard.js";

const controls = () => [...document.querySelectorAll("main :is(a, button, summary)")];
const top = (control) => control.getBoundingClientRect().top;

// For a page of lists, where a row that comes or goes moves all that is below it. What has moved rests a moment.
export async function showShifting(html) {
  const before = controls().map((control) => [control, top(control)]);
  await show(html);
  const typing = document.activeElement.matches("input") && document.activeElement.form; // Enter needs its button
  for (const [control, was] of before) if (control.form !== typing && Math.abs(top(control) - was) > 8) hold(control);
}
