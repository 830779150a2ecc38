
// Accepting and rejecting the open case's articles.

const DECISIONS = ["accepted", "rejected"];
const decisionOn = (work, id) => DECISIONS.find((decision) => work[decision].some((own) => own.id === id));
const shownHeading = (id) => analysis.shown.find((own) => own.id === id);

// `choose` is given the saved work, and gives pairs of a heading and "accepted", "rejected" or nothing.
async function decide(choose) {
  const [own, { shown, models }] = [current, analysis];
  await changeWork((work) => {
    const pairs = choose(work);
    const revised = (decision) => [
      ...work[decision].filter(({ id }) => !pairs.some(([heading]) => heading.id === id)),
      ...pairs.filter((pair) => pair[1] === decision).map(([heading]) => heading),
    ];
    return {
      accepted: revised("accepted"),
      rejected: revised("rejected"),
      shown: [...new Set([...work.shown, ...shown.map(({ id }) => id)])],
      models: [...work.models.filter((name) => !models.includes(name)), ...models.toReversed()],
    };
  });
  if (own === current) paintReview();
  await refreshList();
}

// Pressing a decision again takes it back.
function toggleDecision(card, decision) {
  const heading = shownHeading(card.dataset.id);
  return decide((work) => [[heading, decisionOn(work, heading.id) === decision ? undefined : decision]]);
}

function acceptAll() {
  const { suggested } = analysis;
  return decide((work) => suggested.filter(({ id }) => !decisionOn(work, id)).map((own) => [own, "accepted"]));
}

function paintReview() {
  for (const card of view.querySelectorAll(".card")) {
    card.dataset.decision = decisionOn(current.work, card.dataset.id) ?? "";
    for (const button of card.querySelectorAll(".decide button")) {
      button.setAttribute("aria-pressed", button.value === card.dataset.decision);
    }
    if (card.dataset.decision) card.closest("details")?.setAttribute("open", "");
  }
  // A decision that was made under another law, or on an earlier model's answer, stays in sight too.
  const others = decisionsOf(current.work).filter(({ id }) => !shownHeading(id));
  view.querySelector(".added").replaceChildren(...others.map(decidedRow));
}

function decidedRow(heading) {
  const decision = decisionOn(current.work, heading.id);
  const row = element(
    "li",
    {},
    element("b", { className: "id" }, heading.id),
    element("span", { className: "title" }, heading.en ? both(heading) : phrase("untitled")),
    element("span", { className: "about" }, phrase(decision === "accepted" ? "added" : "rejected")),
    element("button", { type: "button", className: "small", value: heading.id }, phrase("remove")),
  );
  row.dataset.decision = decision;
  return row;
}

on(view, "click", ".decide button", (button) => toggleDecision(button.closest(".card"), button.value));
on(view, "click", ".accept-all", acceptAll);
on(view, "click", ".added button", ({ value }) => {
  byId("typed").focus();
  return decide(() => [[{ id: value }, undefined]]);
});
