
// One case on the desk, and what the reviewer has decided about its articles.

class Review {
  decisions = new Map();
  shown = new Set();
  changes = 0;
  exportedChanges = 0;

  constructor({ id, text }) {
    Object.assign(this, { id, text });
  }

  // `decision` is "accepted", "rejected", or nothing to take one back.
  decide(article, decision) {
    if (decision) this.decisions.set(article, decision);
    else this.decisions.delete(article);
    this.changes += 1;
  }

  get isPending() {
    return this.decisions.size > 0 && this.changes > this.exportedChanges;
  }

  get accepted() {
    return [...this.decisions.keys()].filter((article) => this.decisions.get(article) === "accepted");
  }

  // A suggestion that nobody decided on is exported as unknown, so that a model does not learn from its own guess.
  toJSON() {
    const unknown = [...this.shown].filter((article) => !this.decisions.has(article));
    return { id: this.id, text: this.text, articles: this.accepted, unknown };
  }

  paint(view) {
    const cards = [...view.querySelectorAll(".card")];
    for (const card of cards) {
      this.shown.add(card.dataset.id);
      card.dataset.decision = this.decisions.get(card.dataset.id) ?? "";
      for (const button of card.querySelectorAll(".decide button")) {
        button.setAttribute("aria-pressed", button.value === card.dataset.decision);
      }
    }
    const added = this.accepted.filter((article) => !cards.some((card) => card.dataset.id === article));
    view.querySelector(".added")?.replaceChildren(...added.map(addedRow));
  }
}

function addedRow(article) {
  const row = byId("added").content.firstElementChild.cloneNode(true);
  const [id, heading, remove] = row.children;
  id.textContent = remove.value = article;
  const listed = [...byId("catalogue").options].find((option) => option.value === article);
  if (listed) heading.textContent = listed.text;
  return row;
}
