import { ask, byId } from "../site/http.js";
import { showShifting } from "../site/layout_shift.js";
import { showDates } from "../site/dates.js";
import { note } from "../site/server_time.js";
import { follow } from "../site/live_page.js";

const title = document.title;

function showTitle() {
  const call = document.querySelector("#waiting em");
  document.title = call ? `● ${call.textContent} · Pylos` : title;
}

async function hear(message) {
  if (message.startsWith("{")) return note(JSON.parse(message).now);
  await showShifting(message);
  showTitle();
  showDates();
}

const probe = () => ask(document.querySelector("[rel=icon]").href, { method: "HEAD", cache: "no-store" });
follow(byId("socket").dataset.path, hear, probe);
note(Number(byId("socket").dataset.now));
showDates();
showTitle();
