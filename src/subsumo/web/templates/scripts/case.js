
// The open case: showing it, saving each change to it, and deleting it.

const view = byId("view");
const caseTurn = turns();
// The case as it was last saved, and what its analysis showed.
let current;
let analysis;
let saving = Promise.resolve();
let unsaved = 0;

async function openCase(number) {
  const isLatest = caseTurn();
  view.ariaBusy = "true";
  try {
    await saving;
    const own = await store.get(number);
    const { html, ...found } = await callForJson("page/view", bodyOf(own));
    if (!isLatest()) return;
    [current, analysis] = [own, found];
    showCase(html);
  } catch (error) {
    if (isLatest()) closeCase();
    throw error;
  } finally {
    if (isLatest()) view.ariaBusy = "false";
  }
  if (analysis.models.length && JSON.stringify(analysis.suggested) !== JSON.stringify(current.suggested)) {
    await store.suggest(current, analysis.suggested);
    await refreshList();
  }
}

function showCase(html) {
  const level = view.querySelector(".levels [aria-pressed=true]")?.value;
  const hadFocus = view.contains(document.activeElement) || !document.activeElement.checkVisibility();
  view.innerHTML = html;
  if (view.querySelector(`.levels [value="${level}"]`)) chooseLevel(view.firstElementChild, level);
  chooseFirstArticle(view.firstElementChild);
  paintReview();
  if (hadFocus) view.querySelector("h1").focus({ preventScroll: true });
}

function closeCase() {
  caseTurn();
  current = analysis = undefined;
  view.replaceChildren();
  view.ariaBusy = "false";
}

// Saves what `change` makes of the case's work. Changes go one at a time, each on top of the last that was saved,
// and the page shows one only once it is.
function changeWork(change, own = current) {
  unsaved += 1;
  const saved = saving.then(async () => {
    Object.assign(own, await store.save(own, { ...own.work, ...change(own.work) }));
    if (isKept) outcome = "saved";
  });
  saving = saved.catch(() => {}).finally(() => (unsaved -= 1));
  return saved.catch((error) => showTheirs(error, own));
}

// Another tab has changed the case. Its work stands, and the user sees it before trying again.
async function showTheirs(error, own) {
  if (error.status === 409 && own === current) await openCase(own.number);
  throw error;
}

on(view, "click", ".laws button", async ({ value }) => {
  const { number } = current;
  await changeWork(() => ({ model: value || null }));
  if (current?.number !== number) return;
  await openCase(number);
  view.querySelector(".laws [aria-pressed=true]")?.focus();
});
on(view, "click", "#report", async () => {
  const own = current;
  await saving;
  await download("page/report", { ...bodyOf(own), ...narrowing() }, `${own.name}.html`);
});
view.addEventListener("click", async ({ target }) => {
  const own = current;
  if (!target.closest("#delete") || !(await confirmed(phrase("deleteCase", own)))) return;
  await action(async () => {
    await saving;
    await store.delete(own).catch((error) => showTheirs(error, own));
    location.replace("#/");
  })();
});

window.addEventListener("beforeunload", (event) => {
  if (unsaved || store.hasReviews) event.preventDefault();
});
