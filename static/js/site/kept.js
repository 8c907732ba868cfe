// What was typed outlasts a page load that the visitor didn't ask for as such. Storage may be forbidden, and then it doesn't.
const KEY = "pylos-typed";
const fields = () => [...document.querySelectorAll("main :is(input, select, textarea)[name]:not([type=hidden], [type=file])")];
const isTicked = (field) => field.type === "radio" || field.type === "checkbox";
const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);

export function keepWhatIsTyped() {
  const values = fields().map((field) => [nameOf(field), isTicked(field) ? field.checked : field.value]);
  try {
    sessionStorage.setItem(KEY, JSON.stringify(values));
  } catch {}
}

function restore() {
  const values = new Map(JSON.parse(sessionStorage.getItem(KEY)));
  sessionStorage.removeItem(KEY);
  for (const field of fields()) {
    const [property, value] = [isTicked(field) ? "checked" : "value", values.get(nameOf(field))];
    if (value === undefined || field[property] === value) continue;
    field[property] = value;
    field.closest("details")?.setAttribute("open", "");
  }
}

try {
  restore();
} catch {}
