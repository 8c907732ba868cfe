import "../site/share.js";
import "./countdowns.js";
import { byId } from "../site/dom.js";
import { swapAndLockMoved } from "../site/layout_shift.js";
import { connect } from "../site/live_page.js";

// The field is emptied on sending, so that the host can type the next name. The name is put back if the request fails.
const field = byId("wooden")?.elements.name;
field?.form.addEventListener("htmx:config:request", () => (field.value = ""));
field?.form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!(ctx.response?.status < 300) && !field.value) field.value = ctx.request.body.get("name");
});
field?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  field.form.requestSubmit();
});

connect({ swap: swapAndLockMoved });
