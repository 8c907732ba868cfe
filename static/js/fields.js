import { remember } from "./remembered.js";

document.querySelectorAll("#mute").forEach(remember);

// What was typed is cleared only once the server has taken it, and only if nothing was typed since.
document.addEventListener("htmx:after:request", ({ target, detail: { ctx } }) => {
  const field = target.matches("#say, #typed") && target.querySelector("input[required]");
  if (field && ctx.response.status === 200 && field.value === ctx.request.body.get(field.name)) field.value = "";
});
