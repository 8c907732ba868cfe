// Estimates the server's time in seconds, so that a page can count down to the server's deadlines.
export const LOW_TIME = 10;
let offsets = [];

// Network delay can only make the server's time look earlier, so the largest recent offset is the most accurate.
export const serverNow = () => Date.now() / 1000 + Math.max(...offsets);

export function syncTime(serverTime, reset) {
  offsets = [...(reset ? [] : offsets.slice(-2)), serverTime - Date.now() / 1000];
}

export function formatClock(left, tenths = true) {
  if (left < LOW_TIME && tenths) return `0:0${(Math.floor(left * 10) / 10).toFixed(1)}`;
  const parts = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
  if (!parts[0]) parts.shift();
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
