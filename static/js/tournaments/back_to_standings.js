// Takes a player back to the standings when their game ends, unless they start to use the move list or the chat.
const [IGNORE_INPUT_FOR, REDIRECT_AFTER] = [1000, 5000];
let timer;

document.addEventListener("htmx:after:swap", () => {
  const link = document.getElementById("standings");
  if (!link || timer) return;
  timer = setTimeout(() => location.assign(link.href), REDIRECT_AFTER);
  const cancel = ({ target }) => target.closest(".record, #say") && clearTimeout(timer);
  setTimeout(() => {
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, cancel);
  }, IGNORE_INPUT_FOR);
});
