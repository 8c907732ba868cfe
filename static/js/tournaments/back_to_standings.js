// A player whose game has ended goes back to the standings, unless they begin to do something here.
const [GRACE, STAY] = [1000, 5000];
let leaving;

document.addEventListener("htmx:after:swap", () => {
  const way = document.getElementById("standings");
  if (!way || leaving) return;
  leaving = setTimeout(() => location.assign(way.href), STAY);
  const stay = ({ target }) => target.closest(".record, #say") && clearTimeout(leaving);
  setTimeout(() => ["pointerdown", "keydown"].forEach((type) => addEventListener(type, stay)), GRACE);
});
