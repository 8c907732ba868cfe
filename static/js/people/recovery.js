// A recovery link's secret is in its fragment, which the browser doesn't send. It goes to the server in a form.
const form = document.getElementById("recover");

if (!form) {
  // The address is the link again, so that it can be bookmarked and reloaded.
  history.replaceState(null, "", `/recover#${document.getElementById("secret").value}`);
} else if (location.hash) {
  form.elements.link.value = location.hash.slice(1);
  form.hidden = true;
  form.submit();
}

addEventListener("hashchange", () => location.reload());
