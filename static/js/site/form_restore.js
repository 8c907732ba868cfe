// Carries form input across a page load that the visitor didn't ask for, if the browser allows storage.
const KEY = "pylos-typed";
const fields = () => [...document.querySelectorAll("main :is(input, select, textarea)[name]:not([type=hidden], [type=file])")];
const isCheckable = (field) => field.type === "radio" || field.type === "checkbox";
const keyOf = (field) => (isCheckable(field) ? `${field.name}=${field.value}` : field.name);

// Saving waits until the page unloads, because on a slow connection the visitor goes on typing until then.
export const saveFormsOnUnload = () => addEventListener("pagehide", save, { once: true });

function save() {
  const values = fields().map((field) => [keyOf(field), isCheckable(field) ? field.checked : field.value]);
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ values, focus: document.activeElement.name }));
  } catch {}
}

function restore() {
  const saved = JSON.parse(sessionStorage.getItem(KEY));
  if (!saved) return;
  const values = new Map(saved.values);
  sessionStorage.removeItem(KEY);
  for (const field of fields()) {
    if (keyOf(field) === saved.focus) field.focus();
    const [property, value] = [isCheckable(field) ? "checked" : "value", values.get(keyOf(field))];
    if (value === undefined || field[property] === value) continue;
    field[property] = value;
    field.closest("details")?.setAttribute("open", "");
  }
}

try {
  restore();
} catch {}
