import { ask, byId } from "../site/line.js";
import { showShifting } from "../site/shifting.js";
import { follow } from "../site/socket.js";

const title = document.title;

function showTitle() {
  const call = document.querySelector("#waiting em");
  document.title = call ? `● ${call.textContent} · Pylos` : title;
}

async function hear(message) {
  if (message.startsWith("{")) return;
  await showShifting(message);
  showTitle();
}

const probe = () => ask(document.querySelector("[rel=icon]").href, { method: "HEAD", cache: "no-store" });
follow(byId("socket").dataset.path, hear, probe);
showTitle();
