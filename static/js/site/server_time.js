// The server keeps the time. A page only counts down to the moments that it names.
export const LOW = 10;
// Delay only ever makes the server's time look earlier, so the largest recent offset is the truest.
let offsets = [];

export const now = () => Date.now() / 1000 + Math.max(...offsets);

export function note(serverTime, afresh) {
  offsets = [...(afresh ? [] : offsets.slice(-2)), serverTime - Date.now() / 1000];
}

export function reading(left, tenths = true) {
  if (left < LOW && tenths) return `0:0${(Math.floor(left * 10) / 10).toFixed(1)}`;
  const parts = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
  if (!parts[0]) parts.shift();
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
