// The site may be open under another name than the one that its links use.
export const publicUrl = (path) => new URL(path, document.querySelector("[property='og:image']").content);

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Browsers offer no clipboard API over plain HTTP.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    return document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll("button[data-copied]")) button.hidden = false;
for (const button of document.querySelectorAll("button[data-share]")) button.hidden = !navigator.share;

document.addEventListener("click", async (event) => {
  const control = event.target.closest("[data-copied], [data-share]");
  if (!control) return;
  event.preventDefault();
  const field = document.getElementById(control.dataset.copies ?? "link");
  const url = control.href ? publicUrl(control.getAttribute("href")).href : field.value;
  // `share` rejects when the user closes the share sheet, which is not an error.
  if (control.dataset.share && navigator.share) return navigator.share({ text: control.dataset.share, url }).catch(() => {});
  if (!control.href) field.select();
  const label = control.textContent;
  if (label === control.dataset.copied || !(await copy(url))) return;
  control.textContent = control.dataset.copied;
  setTimeout(() => (control.textContent = label), 2000);
});
