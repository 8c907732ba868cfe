// Keeps a tournament's page or its screen as the server has it, and its countdowns running.
import { ask, byId, show } from "../site/http.js";
import { follow } from "../site/live_page.js";
import { LOW, note, now, reading } from "../site/server_time.js";

const { path, whole } = byId("socket").dataset;
let synced;

function tick() {
  const serverTime = byId("sync").dataset.now;
  if (serverTime !== synced) note(Number((synced = serverTime)));
  for (const timer of document.querySelectorAll("[data-until]")) {
    const left = Math.max(0, Math.min(timer.dataset.until - now(), timer.dataset.left ?? Infinity));
    const text = reading(Math.ceil(left), false);
    if (timer.textContent !== text) timer.textContent = text;
    timer.classList.toggle("low", left < LOW);
  }
}

export function keepUp(swap = show) {
  function hear(message) {
    if (!message.startsWith("{")) return swap(message);
    const signal = JSON.parse(message);
    return signal.reload ? location.reload() : note(signal.now);
  }

  async function probe() {
    const reply = await ask(whole);
    if ([403, 404].includes(reply?.status)) location.reload();
    if (reply?.ok) await swap(reply.html);
    return reply?.ok;
  }

  follow(path, hear, probe);
  document.addEventListener("htmx:after:swap", tick);
  setInterval(tick, 250);
  tick();
}
