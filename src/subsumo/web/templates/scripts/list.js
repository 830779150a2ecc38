
// The list of cases, with its search, its filters and its exports.

const filters = byId("filters").elements;
const listTurn = turns();
const EXPORTS = { reviews: "reviewed TIME.jsonl", workbook: "judgments TIME.xlsx", everything: "workspace TIME.zip" };
let listed = [];

// It reads as many pages as hold `length` cases, so a refresh keeps the reader's place.
async function refreshList(length = listed.length) {
  const isLatest = listTurn();
  const wanted = { query: filters.query.value, status: filters.status.value, article: filters.article.value };
  const entries = [];
  let page;
  do {
    page = await store.search({ ...wanted, before: entries.at(-1)?.number });
    entries.push(...page.entries);
  } while (page.has_more && entries.length < length && isLatest());
  if (!isLatest()) return;
  listed = entries;
  const focused = document.activeElement.closest("#cases a")?.hash;
  updateChildren(byId("cases"), entries.map(listRow));
  if (focused) byId("cases").querySelector(`[href="${focused}"]`)?.focus({ preventScroll: true });
  byId("more").hidden = !page.has_more;
  byId("no-cases").hidden = entries.length > 0;
  showTallies(page);
}

function listRow({ number, name, opening, status, articles }) {
  const [first, ...others] = articles;
  const standing = element("span");
  if (status === "reviewed") standing.append(element("span", { className: "done" }, "✓ ", phrase("reviewed")));
  if (first) standing.append(`${first.id} `, both(first), ...others.map(({ id }) => ` · ${id}`));
  const parts = [element("b", {}, name), element("span", { className: "about" }, opening), standing];
  const link = element("a", { href: `#/case/${number}`, title: name }, ...parts);
  markIf(link, link.hash === location.hash);
  return element("li", {}, link);
}

function showTallies({ statuses, articles }) {
  const count = (status) => statuses.find(({ id }) => id === status)?.cases ?? 0;
  const reviewed = count("reviewed");
  byId("count").replaceChildren(phrase("count", { reviewed, cases: reviewed + count("unreviewed") }));
  const select = filters.article;
  const chosen = select.value;
  // The chosen one stays on offer when its last case has lost it, or the filter would act unseen.
  const kept = chosen && !articles.some(({ id }) => id === chosen) ? [{ id: chosen, en: "", zh: "", cases: 0 }] : [];
  const labelled = ({ id, en, zh, cases }) => option(id, { en: `${id} ${en} (${cases})`, zh: `${id} ${zh}（${cases}）` });
  updateChildren(select, [select.options[0], ...[...articles, ...kept].map(labelled)]);
  select.value = chosen;
}

function markInList() {
  for (const link of byId("cases").querySelectorAll("a")) markIf(link, link.hash === location.hash);
}

// The list runs from new to old. The open case need not be in it, as when a review has taken it out of the filter.
async function moveInList(step) {
  const from = Number(location.hash.match(/^#\/case\/(\d+)$/)?.[1] ?? Infinity);
  const next = () =>
    step > 0 ? listed.find(({ number }) => number < from) : listed.findLast(({ number }) => number > from);
  while (!next() && step > 0 && !byId("more").hidden) await refreshList(listed.length + 1);
  if (!next()) return;
  location.hash = `#/case/${next().number}`;
  byId("cases").querySelector(`[href="${location.hash}"]`).scrollIntoView({ block: "nearest" });
}

const filterTurn = turns();
on(byId("filters"), "input", "input, select", async () => {
  const isLatest = filterTurn();
  await pause(TYPING_PAUSE);
  if (isLatest()) await refreshList(0);
});
on(byId("side"), "submit", "#filters", async () => {
  filterTurn();
  await refreshList(0);
  byId("cases").querySelector("a")?.focus();
});
on(byId("side"), "click", "#more", () => refreshList(listed.length + 1));
on(byId("exports"), "click", "button", async ({ value }) => {
  await saving;
  await store.export(value, EXPORTS[value].replace("TIME", localTime().replaceAll(":", "")));
});
