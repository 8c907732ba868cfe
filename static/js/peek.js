// Where the chat is off the screen, a new line shows for a moment at the bottom.
const lines = document.getElementById("lines");
const peek = document.getElementById("peek");
let last = lines?.lastElementChild?.id;
let fading;

document.addEventListener("htmx:after:swap", () => {
  const line = lines?.lastElementChild;
  if (!line || line.id === last) return;
  last = line.id;
  if (line.getBoundingClientRect().bottom <= innerHeight) return; // in view, or muted
  peek.replaceChildren(...line.cloneNode(true).childNodes);
  peek.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (peek.hidden = true), 6000);
});
