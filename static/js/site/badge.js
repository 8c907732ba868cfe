// Keeps the masthead's sign fresh on a page that has no socket of its own. It says nothing when it can't.
const { here } = document.querySelector("script[data-here]").dataset;
const title = document.title;
let failures = 0;

function open() {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/me/live?here=${here}`);
  socket.onmessage = ({ data }) => {
    failures = 0;
    const sign = document.getElementById("sign");
    if (sign.outerHTML !== data) sign.outerHTML = data;
    const call = document.querySelector("#sign span");
    if (!here) document.title = call ? `● ${call.textContent} · Pylos` : title;
  };
  socket.onclose = () => setTimeout(open, Math.min(30_000, 1000 * 2 ** failures++));
}

open();
