// Keeps a value in `localStorage` or `sessionStorage`. Even naming one throws where the browser forbids storage.
export function load(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`pylos-${key}`));
  } catch {
    return null;
  }
}

// Null removes the value. It returns whether the browser allowed that.
export function save(storage, key, value) {
  try {
    if (value === null) window[storage].removeItem(`pylos-${key}`);
    else window[storage].setItem(`pylos-${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
