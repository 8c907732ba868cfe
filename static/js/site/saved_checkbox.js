// Restores a checkbox to how it was last left, if the browser allows storage.
export function persistCheckbox(checkbox) {
  const key = `pylos-${checkbox.id}`;
  try {
    checkbox.checked = JSON.parse(localStorage.getItem(key)) ?? checkbox.checked;
    checkbox.addEventListener("change", () => localStorage.setItem(key, checkbox.checked));
  } catch {}
  return checkbox;
}
