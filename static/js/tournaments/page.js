import "../site/share.js";
import { byId, isOurs, notify } from "../site/http.js";
import { showShifting } from "../site/layout_shift.js";
import { keepUp } from "./countdowns.js";

const unanswered = () => notify(byId("notice").dataset.unreachable);
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => (isOurs(ctx.response.status, ctx.text) ? notify() : unanswered()));
document.addEventListener("htmx:error", unanswered);

// A name leaves the box as it is sent, so that the next can be typed, and comes back if it fails.
const field = byId("wooden")?.elements.name;
field?.form.addEventListener("htmx:config:request", () => (field.value = ""));
field?.form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!(ctx.response?.status < 300) && !field.value) field.value = ctx.request.body.get("name");
});

keepUp(showShifting);
