// A double click on a plain form would make two rooms.
const submittedAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.hasAttribute("hx-post")) return;
  if (event.timeStamp - (submittedAt.get(form) ?? -Infinity) < 1000) event.preventDefault();
  else submittedAt.set(form, event.timeStamp);
});

// The computer's level is remembered, and choosing Perfect chooses the game that it is perfect at.
for (const select of document.querySelectorAll("select[name=level]")) {
  try {
    const kept = localStorage.getItem("pylos-level");
    if (select.querySelector(`[value="${Number(kept)}"]:not([data-size])`)) select.value = kept;
    select.addEventListener("change", () => localStorage.setItem("pylos-level", select.value));
  } catch {}
  select.addEventListener("change", () => {
    const { size, rules } = select.selectedOptions[0].dataset;
    if (!size) return;
    const fields = select.form.elements;
    [fields.game.value, fields.size.value, fields.rules.value, fields.sideways.checked] = ["pylos", size, rules, false];
  });
}
