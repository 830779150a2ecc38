
// Where the cases are: in the server's workspace, or without one in this page alone. Both have the same methods.

const isKept = byId("storage").dataset.kept === "true";
// The fields of a case that the server's routes take.
const bodyOf = ({ name, text, work }) => ({ name, text, work });
const decisionsOf = ({ accepted, rejected }) => [...accepted, ...rejected];

class Workspace {
  add = (items, model) => callForJson("workspace/cases", { items, model });
  search = (wanted) => callForJson("workspace/search", wanted);
  get = (number) => callForJson(`workspace/cases/${number}`);
  save = ({ number, revision }, work) => callForJson(`workspace/cases/${number}`, { revision, work }, "PUT");
  suggest = ({ number }, suggested) => call(`workspace/cases/${number}/suggested`, suggested, "PUT");
  delete = ({ number, revision }) => call(`workspace/cases/${number}?revision=${revision}`, undefined, "DELETE");
  export = (what, name) => download(`workspace/export/${what}`, {}, name);
}

class OpenPage {
  #cases = new Map();
  #last = 0;

  async add(items, model) {
    const { cases, problems } = await callForJson("page/suggest", { items, model });
    const added = cases.map((own) => {
      const known = [...this.#cases.values()].find(({ text }) => text.trim() === own.text.trim());
      if (!known) this.#cases.set(++this.#last, { ...own, number: this.#last });
      return { number: known?.number ?? this.#last, is_new: !known };
    });
    return { added, problems };
  }

  async search({ query, status, article }) {
    const all = [...this.#cases.values()].reverse().map(({ number, name, text, suggested, work }) => {
      const open = suggested.filter(({ id }) => !decisionsOf(work).some((own) => own.id === id));
      const entry = { number, name, text, opening: text.slice(0, 120), articles: [...work.accepted, ...open] };
      return { ...entry, status: decisionsOf(work).length ? "reviewed" : "unreviewed" };
    });
    const holds = (entry) => {
      const searched = [entry.name, entry.text, ...entry.articles.flatMap(Object.values)].join("\n").toLowerCase();
      return query.toLowerCase().split(/[\s"]+/).every((word) => searched.includes(word));
    };
    const entries = all.filter(
      (entry) =>
        (!status || entry.status === status) &&
        (!article || entry.articles.some(({ id }) => id === article)) &&
        holds(entry),
    );
    const statuses = tallies(all.map((entry) => ({ id: entry.status })));
    return { entries, has_more: false, statuses, articles: tallies(all.flatMap((entry) => entry.articles)) };
  }

  async get(number) {
    if (!this.#cases.has(number)) throw new Refusal(words("gone"), 404);
    return { ...this.#cases.get(number) };
  }

  async save({ number }, work) {
    const own = this.#cases.get(number);
    const decisions = ({ accepted, rejected }) => JSON.stringify([accepted, rejected]);
    own.work = decisions(work) === decisions(own.work) ? work : { ...work, reviewed_at: new Date().toISOString() };
    return { work: own.work };
  }

  suggest = async ({ number }, suggested) => (this.#cases.get(number).suggested = suggested);
  delete = async ({ number }) => this.#cases.delete(number);

  export(what, name) {
    const cases = [...this.#cases.values()].filter(({ work }) => what !== "reviews" || work.reviewed_at);
    return download(`page/export/${what}`, cases.map(bodyOf), name);
  }

  // A page cannot know whether a download was saved, so an export does not count as one.
  get hasReviews() {
    return [...this.#cases.values()].some(({ work }) => decisionsOf(work).length);
  }
}

function tallies(headings) {
  const byArticle = new Map();
  for (const own of headings) byArticle.set(own.id, { ...own, cases: (byArticle.get(own.id)?.cases ?? 0) + 1 });
  return [...byArticle.values()].sort((first, second) => second.cases - first.cases);
}

const store = isKept ? new Workspace() : new OpenPage();
