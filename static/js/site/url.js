// Keeps the address true to what is shown. WebKit throws after 100 changes in 10 seconds, so they are spaced out.
const SPACING = 250;
let address = new URL(location);
let resting = false;

function write() {
  resting = address.href !== location.href;
  if (!resting) return;
  history.replaceState(null, "", address);
  setTimeout(write, SPACING);
}

export function withQuery(url, values) {
  for (const [name, value] of Object.entries(values)) {
    if (value === null || value === "") url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  return url;
}

export const ownAddress = () => new URL(address);

export function setAddress(url) {
  address = new URL(url, location);
  if (!resting) write();
}

export function keepInAddress(values) {
  withQuery(address, values);
  if (!resting) write();
}
