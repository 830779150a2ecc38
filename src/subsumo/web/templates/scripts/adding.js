
// Adding an article by its number or its name, with completions.

const completionTurn = turns();
// The server needs only enough of the text to tell its language.
const SAMPLE = 3000;
let completions = [];

function typedBody(typed) {
  const text = current.text.slice(0, SAMPLE).toWellFormed();
  return { typed, text, work: { models: analysis.models } };
}

function showCompletions(headings) {
  completions = headings;
  const row = (heading, number) =>
    element("li", { id: `completion-${number}`, role: "option" }, element("b", {}, heading.id), " ", both(heading));
  byId("completions").replaceChildren(...headings.map(row));
  byId("completions").hidden = !headings.length;
  byId("typed").ariaExpanded = headings.length > 0;
  byId("typed").removeAttribute("aria-activedescendant");
  byId("completions").scrollIntoView({ block: "nearest" });
}

function closeCompletions() {
  completionTurn();
  showCompletions([]);
}

const activeCompletion = () => [...byId("completions").children].findIndex((row) => row.ariaSelected === "true");

function moveInCompletions(step) {
  const rows = [...byId("completions").children];
  const next = rows.at(activeCompletion() < 0 && step < 0 ? -1 : (activeCompletion() + step) % rows.length);
  for (const row of rows) row.ariaSelected = row === next;
  byId("typed").setAttribute("aria-activedescendant", next.id);
}

async function addArticles(chosen) {
  const [own, input] = [current, byId("typed")];
  const typed = input.value;
  closeCompletions();
  const headings = chosen ? [chosen] : await callForJson("page/articles", typedBody(typed));
  if (own !== current) return;
  if (input.value === typed) input.value = "";
  await decide(() => headings.map((heading) => [heading, "accepted"]));
}

view.addEventListener("input", async ({ target }) => {
  if (target.id !== "typed") return;
  const isLatest = completionTurn();
  await pause(TYPING_PAUSE);
  const isWanted = () => isLatest() && target.isConnected;
  // Completions are only an aid. If the server cannot be reached, adding the article will say so.
  const found = isWanted() ? await callForJson("page/completions", typedBody(target.value)).catch(() => []) : [];
  if (isWanted()) showCompletions(found);
});
view.addEventListener("keydown", (event) => {
  if (event.target.id !== "typed" || event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && !byId("completions").hidden) {
    event.preventDefault();
    moveInCompletions(step);
  } else if (event.key === "Escape") {
    if (byId("completions").hidden) view.querySelector(".findings").focus();
    closeCompletions();
  }
});
on(view, "submit", ".findings .add", () => addArticles(completions[activeCompletion()]));
on(view, "click", "#completions li", (row) => addArticles(completions[[...row.parentNode.children].indexOf(row)]));
