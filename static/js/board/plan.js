// Works out a turn from the player's taps and the server's plan, which lists what is legal. No rules are coded here.
const cells = (names) => (names ? names.split(" ") : []);

export function turnFromTaps(plan, taps) {
  const turn = { targets: new Map(), taken: [], added: [], stage: null, isComplete: false, notation: "" };
  if (!plan) return turn;
  if (taps.at(-1) === "fill") return { ...turn, added: cells(plan.fill), isComplete: true };
  if (taps.at(-1) === "tomb") return { ...turn, isComplete: true };

  const mark = (names, kind) => {
    for (const cell of names) turn.targets.set(cell, kind);
  };
  const source = plan.lift?.[taps[0]] && taps[0];
  turn.source = source;
  const [target, ...taken] = taps.slice(source ? 1 : 0).filter((tap) => tap !== "done");
  if (!target) {
    mark(cells(source ? "" : plan.probe), "probe");
    mark(cells(source ? plan.lift[source] : plan.place), source ? "land" : "place");
    mark(Object.keys(plan.lift ?? {}), "lift");
    mark(cells(plan.slide), "slide");
    if (source) mark([source], "put_down");
    return { ...turn, stage: source ? "lifted" : null, notation: source ? `${source}-` : "" };
  }

  const placement = source ? `${source}-${target}` : target;
  const first = plan.take?.[placement];
  Object.assign(turn, { added: [target], taken, notation: [placement, ...taken].join("x") });
  if (!first || taken.length === plan.most || taps.at(-1) === "done") return { ...turn, isComplete: true };
  const offered = [...Object.keys(first), ...taken.flatMap((cell) => cells(first[cell]))];
  mark(offered.filter((cell) => !taken.includes(cell)), "take");
  if (taken.length) return { ...turn, stage: turn.targets.size ? "more" : "no-more" };
  return { ...turn, stage: plan.least ? "must-take" : "may-take" };
}

export function addTap(plan, taps, tap) {
  const kind = turnFromTaps(plan, taps).targets.get(tap);
  if (kind === "put_down" || tap === "cancel") return [];
  return kind === "lift" || kind === "slide" || tap === "fill" || tap === "tomb" ? [tap] : [...taps, tap];
}
