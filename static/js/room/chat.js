import { byId } from "../site/dom.js";
import { persistCheckbox } from "../site/saved_checkbox.js";
import { LOCK_DURATION } from "../site/tap_guard.js";

const [messages, bubble, form] = ["lines", "bubble", "say"].map(byId);
let unread = Number(document.querySelector("[data-was-unread]")?.dataset.wasUnread ?? 0);
let lastId = unread ? null : messages?.lastElementChild?.id;
let bubbleTimer;

function hideBubbleIn(delay) {
  clearTimeout(bubbleTimer);
  bubbleTimer = setTimeout(() => (bubble.hidden = true), delay);
}

if (form) {
  const field = form.elements.text;

  // The field is emptied on sending, so that a message can't be sent twice. The text is put back if the request fails.
  form.addEventListener("htmx:config:request", () => (field.value = ""));
  form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (!(ctx.response?.status < 300)) field.value = `${ctx.request.body.get("text")} ${field.value}`.trim();
  });
}

// The list of set phrases closes once one is sent.
byId("phrases")?.addEventListener("htmx:config:request", () => (byId("phrases").open = false));

if (messages) {
  persistCheckbox(byId("mute"));

  // When the chat is off the screen, a new message shows briefly in a bubble at the top.
  document.addEventListener("htmx:after:swap", () => {
    const message = messages.lastElementChild;
    if (!message || message.id === lastId) return;
    const earlier = unread - 1;
    [lastId, unread] = [message.id, 0];
    // A muted chat is not displayed, so it passes this test too.
    if (message.getBoundingClientRect().bottom <= innerHeight) return;
    bubble.replaceChildren(...[...message.cloneNode(true).childNodes].filter((part) => part.localName !== "time"));
    for (const link of bubble.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    if (earlier > 0) bubble.append(" ", Object.assign(document.createElement("span"), { className: "unread", textContent: `+${earlier}` }));
    bubble.hidden = false;
    hideBubbleIn(6000);
  });
  bubble.addEventListener("click", () => {
    hideBubbleIn(LOCK_DURATION);
    (form ?? messages).scrollIntoView({ block: "center" });
  });
}
