import { ask, byId, show } from "../site/line.js";
import { follow } from "../site/socket.js";
import { hold } from "../site/steady.js";

const title = document.title;
const controls = () => [...document.querySelectorAll("main :is(a, button, summary)")];
const top = (control) => control.getBoundingClientRect().top;

function showTitle() {
  const call = document.querySelector("#waiting em");
  document.title = call ? `● ${call.textContent} · Pylos` : title;
}

// A card that comes or goes moves all that is below it.
async function hear(message) {
  if (message.startsWith("{")) return;
  const before = controls().map((control) => [control, top(control)]);
  await show(message);
  for (const [control, was] of before) if (Math.abs(top(control) - was) > 8) hold(control);
  showTitle();
}

const probe = () => ask(document.querySelector("[rel=icon]").href, { method: "HEAD", cache: "no-store" });
follow(byId("socket").dataset.path, hear, probe);
showTitle();
