// Hands a download to the share sheet: a picture on a phone, and any file in an iPhone's Home Screen app, where a
// download would open a preview with no way back.
let fetched = null;

async function fetchFile(link) {
  link.ariaBusy = "true";
  try {
    const response = await fetch(link.href);
    if (!response.ok) return location.assign(link.href);
    const name = response.headers.get("content-disposition").match(/filename="(.+)"/)[1];
    const blob = await response.blob();
    return new File([blob], name, { type: blob.type });
  } finally {
    link.ariaBusy = null;
  }
}

async function shareFile(link) {
  const waiting = fetched?.url === link.href && fetched;
  if (waiting) [link.textContent, fetched] = [waiting.label, null];
  const file = waiting ? waiting.file : await fetchFile(link);
  if (!file) return;
  await navigator.share({ files: [file] }).catch(({ name }) => {
    // A browser opens the sheet only soon after a tap, so a file that was slow to come needs another.
    if (name !== "NotAllowedError" || !link.dataset.ready) return;
    fetched = { url: link.href, file, label: link.textContent };
    link.textContent = link.dataset.ready;
  });
}

const sharesPictures = () => matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files: [new File([], "a.png", { type: "image/png" })] });

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[download]");
  if (!link || !navigator.share || !(navigator.standalone || (link.dataset.ready && sharesPictures()))) return;
  event.preventDefault();
  if (!link.ariaBusy) shareFile(link).catch(() => {});
});
