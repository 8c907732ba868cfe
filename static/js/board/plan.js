// Follows taps through what the server has marked on the position. The rules are all in those marks.
const cells = (names) => (names ? names.split(" ") : []);

export function follow(plan, taps) {
  const turn = { targets: new Map(), taken: [], added: [], stage: null, isWhole: false, written: "" };
  if (!plan) return turn;
  if (taps.at(-1) === "fill") return { ...turn, added: cells(plan.fill), isWhole: true };
  if (taps.at(-1) === "tomb") return { ...turn, isWhole: true };

  const mark = (names, kind) => names.forEach((cell) => turn.targets.set(cell, kind));
  const source = (turn.source = plan.lift?.[taps[0]] && taps[0]);
  const [target, ...taken] = taps.slice(source ? 1 : 0).filter((tap) => tap !== "done");
  if (!target) {
    mark(cells(source ? "" : plan.probe), "probe");
    mark(cells(source ? plan.lift[source] : plan.place), source ? "land" : "place");
    mark(Object.keys(plan.lift ?? {}), "lift");
    mark(cells(plan.slide), "slide");
    if (source) mark([source], "put_down");
    return { ...turn, stage: source ? "lifted" : null, written: source ? `${source}-` : "" };
  }

  const setDown = source ? `${source}-${target}` : target;
  const first = plan.take?.[setDown];
  Object.assign(turn, { added: [target], taken, written: [setDown, ...taken].join("x") });
  if (!first || taken.length === plan.most || taps.at(-1) === "done") return { ...turn, isWhole: true };
  const offered = [...Object.keys(first), ...taken.flatMap((cell) => cells(first[cell]))];
  mark(offered.filter((cell) => !taken.includes(cell)), "take");
  if (taken.length) return { ...turn, stage: turn.targets.size ? "more" : "no-more" };
  return { ...turn, stage: plan.least ? "must-take" : "may-take" };
}

export function after(plan, taps, tap) {
  const kind = follow(plan, taps).targets.get(tap);
  if (kind === "put_down" || tap === "cancel") return [];
  return kind === "lift" || kind === "slide" || tap === "fill" || tap === "tomb" ? [tap] : [...taps, tap];
}
