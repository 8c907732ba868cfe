// Hands a download to the share sheet: a picture on a phone, and any file in an iPhone's Home Screen app, where a
// download would open a preview with no way back.
let fetched = null;

// A link may have words for each state in its data attributes. Without a state it gets its own back.
function say(link, state) {
  if (!link.dataset.ready) return;
  link.dataset.label ??= link.textContent;
  link.textContent = link.dataset[state ?? "label"];
}

async function fetchFile(link) {
  link.ariaBusy = "true";
  say(link, "busy");
  try {
    const response = await fetch(link.href);
    if (!response.ok) {
      say(link);
      return location.assign(link.href);
    }
    const name = response.headers.get("content-disposition").match(/filename="(.+)"/)[1];
    const blob = await response.blob();
    return new File([blob], name, { type: blob.type });
  } catch {
    say(link, "failed");
  } finally {
    link.ariaBusy = null;
  }
}

async function shareFile(link) {
  const file = fetched?.url === link.href ? fetched.file : await fetchFile(link);
  fetched = null;
  if (!file) return;
  say(link);
  await navigator.share({ files: [file] }).catch(({ name }) => {
    // A browser opens the sheet only soon after a tap, so a file that was slow to come needs another.
    if (name !== "NotAllowedError") return;
    fetched = { url: link.href, file };
    say(link, "ready");
  });
}

const sharesPictures = () => matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files: [new File([], "a.png", { type: "image/png" })] });

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[download]");
  if (!link || !navigator.share || !(navigator.standalone || (link.dataset.ready && sharesPictures()))) return;
  event.preventDefault();
  if (!link.ariaBusy) shareFile(link);
});
