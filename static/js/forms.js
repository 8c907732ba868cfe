// A double click on a plain form would make two rooms.
const submittedAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("hx-post")) return;
  if (event.timeStamp - (submittedAt.get(form) ?? -Infinity) < 1000) event.preventDefault();
  else submittedAt.set(form, event.timeStamp);
});
