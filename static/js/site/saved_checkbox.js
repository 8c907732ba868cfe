// Keeps a tick box as it was left. Storage may be forbidden, and then it is simply forgotten.
export function remember(box) {
  const key = `pylos-${box.id}`;
  try {
    box.checked = JSON.parse(localStorage.getItem(key)) ?? box.checked;
    box.addEventListener("change", () => localStorage.setItem(key, box.checked));
  } catch {}
  return box;
}
