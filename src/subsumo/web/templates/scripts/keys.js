
// Keys for reviewing one case after another. They do nothing while the user is typing.

function moveInArticles(step) {
  const cards = [...view.querySelectorAll(".card")].filter((card) => !card.closest("details:not([open])"));
  const button = cards[cards.indexOf(chosenCard(view)) + step]?.querySelector(".choose");
  button?.focus({ preventScroll: true });
  button?.click();
}

const decideOnChosen = (decision) => chosenCard(view) && toggleDecision(chosenCard(view), decision);

const LIST_KEYS = { j: () => moveInList(1), k: () => moveInList(-1), "/": () => filters.query.focus() };
const CASE_KEYS = {
  n: () => moveInArticles(1),
  p: () => moveInArticles(-1),
  a: () => decideOnChosen("accepted"),
  r: () => decideOnChosen("rejected"),
  A: acceptAll,
  "+": () => byId("typed").focus(),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input, textarea, select, dialog");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || byId("desk").hidden) return;
  // Caps Lock must not turn "accept" into "accept all".
  const key = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const isReady = current && view.ariaBusy !== "true";
  const work = LIST_KEYS[key] ?? (isReady ? CASE_KEYS[key] : undefined);
  if (work && !(event.repeat && "aAr".includes(key))) action(work)(event);
});
