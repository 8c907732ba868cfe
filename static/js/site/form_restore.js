// Carries form input across a page load that the visitor didn't ask for, if the browser allows storage.
import { load, save } from "./storage.js";

const fields = () => [...document.querySelectorAll("main :is(input, select, textarea)[name]:not([type=hidden], [type=file])")];
const isCheckable = (field) => field.type === "radio" || field.type === "checkbox";
const keyOf = (field) => (isCheckable(field) ? `${field.name}=${field.value}` : field.name);

// Saving waits until the page unloads, because on a slow connection the visitor goes on typing until then.
export const saveFormsOnUnload = () => addEventListener("pagehide", saveForms, { once: true });

function saveForms() {
  const values = fields().map((field) => [keyOf(field), isCheckable(field) ? field.checked : field.value]);
  save("sessionStorage", "typed", { values, focus: document.activeElement.name });
}

function restore() {
  const saved = load("sessionStorage", "typed");
  if (!saved) return;
  const values = new Map(saved.values);
  save("sessionStorage", "typed", null);
  for (const field of fields()) {
    if (keyOf(field) === saved.focus) field.focus();
    const [property, value] = [isCheckable(field) ? "checked" : "value", values.get(keyOf(field))];
    if (value === undefined || field[property] === value) continue;
    field[property] = value;
    for (let box = field.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  }
}

restore();
