// What was typed outlasts a page load that the visitor didn't ask for as such. Storage may be forbidden, and then it doesn't.
const KEY = "pylos-typed";
const fields = () => [...document.querySelectorAll("main :is(input, select, textarea)[name]:not([type=hidden], [type=file])")];
const isTicked = (field) => field.type === "radio" || field.type === "checkbox";
const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);

// As the page goes, since on a slow line the typing goes on until then.
export const keepWhatIsTyped = () => addEventListener("pagehide", keep, { once: true });

function keep() {
  const values = fields().map((field) => [nameOf(field), isTicked(field) ? field.checked : field.value]);
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ values, focus: document.activeElement.name }));
  } catch {}
}

function restore() {
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  if (!kept) return;
  const values = new Map(kept.values);
  sessionStorage.removeItem(KEY);
  for (const field of fields()) {
    if (nameOf(field) === kept.focus) field.focus();
    const [property, value] = [isTicked(field) ? "checked" : "value", values.get(nameOf(field))];
    if (value === undefined || field[property] === value) continue;
    field[property] = value;
    field.closest("details")?.setAttribute("open", "");
  }
}

try {
  restore();
} catch {}
