// Runs the countdowns on a tournament's page and on its projector screen.
import { byId, setText } from "../site/dom.js";
import { formatClock, LOW_TIME, serverNow, syncTime } from "../site/server_time.js";

let lastServerTime;

function tick() {
  const serverTime = byId("sync").dataset.now;
  if (serverTime !== lastServerTime) syncTime(Number(serverTime));
  lastServerTime = serverTime;
  for (const timer of document.querySelectorAll("[data-until]")) {
    const left = Math.max(0, Math.min(timer.dataset.until - serverNow(), timer.dataset.left ?? Infinity));
    setText(timer, formatClock(Math.ceil(left), false));
    timer.classList.toggle("low", left < LOW_TIME);
  }
}

document.addEventListener("htmx:after:swap", tick);
setInterval(tick, 250);
tick();
