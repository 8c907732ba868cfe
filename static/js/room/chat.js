import { byId } from "../site/http.js";
import { remember } from "../site/saved_checkbox.js";
import { SETTLING } from "../site/tap_guard.js";

const [lines, bubble, form] = ["lines", "bubble", "say"].map(byId);
let missed = Number(document.querySelector("[data-was-unread]")?.dataset.wasUnread ?? 0);
let last = missed ? null : lines?.lastElementChild?.id;
let fading;

function hideBubbleIn(delay) {
  clearTimeout(fading);
  fading = setTimeout(() => (bubble.hidden = true), delay);
}

if (form) {
  const field = form.elements.text;

  // A line leaves the box as it is sent, so that it can't be sent twice, and comes back if it fails.
  form.addEventListener("htmx:config:request", () => (field.value = ""));
  form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (!(ctx.response?.status < 300)) field.value = `${ctx.request.body.get("text")} ${field.value}`.trim();
  });
}

if (lines) {
  remember(byId("mute"));

  // Where the chat is off the screen, a new line shows for a moment at the top.
  document.addEventListener("htmx:after:swap", () => {
    const line = lines.lastElementChild;
    if (!line || line.id === last) return;
    const earlier = missed - 1;
    [last, missed] = [line.id, 0];
    if (line.getBoundingClientRect().bottom <= innerHeight) return; // in view, or muted
    bubble.replaceChildren(...[...line.cloneNode(true).childNodes].filter((part) => part.localName !== "time"));
    if (earlier > 0) bubble.append(" ", Object.assign(document.createElement("span"), { className: "unread", textContent: `+${earlier}` }));
    bubble.hidden = false;
    hideBubbleIn(6000);
  });
  bubble.addEventListener("click", () => {
    hideBubbleIn(SETTLING);
    (form ?? lines).scrollIntoView({ block: "center" });
  });
}
