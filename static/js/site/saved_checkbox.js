import { load, save } from "./storage.js";

// Restores a checkbox to how it was last left. It does nothing on a page that lacks the checkbox.
export function persistCheckbox(checkbox) {
  if (!checkbox) return null;
  const key = checkbox.dataset.savedAs ?? checkbox.id;
  checkbox.checked = load("localStorage", key) ?? checkbox.checked;
  checkbox.addEventListener("change", () => save("localStorage", key, checkbox.checked));
  return checkbox;
}
