
// The two other views of the open case: its fields, and its anonymised copy.

const panel = (name) => view.querySelector(`[data-panel="${name}"]`);
const copyTurn = turns();
let copyText = "";

function showPanel(name) {
  for (const button of view.querySelectorAll(".tabs button")) {
    button.setAttribute("aria-pressed", button.value === name);
    panel(button.value).hidden = button.value !== name;
  }
}

async function loadFields() {
  const target = panel("fields");
  target.innerHTML = await callForHtml("page/fields", bodyOf(current));
}

async function loadCopy() {
  const [isLatest, target] = [copyTurn(), panel("anonymized")];
  const { html, text } = await callForJson("page/anonymized", bodyOf(current));
  if (!isLatest()) return;
  const controls = () => [...target.querySelectorAll("button, input")];
  const [top, focused] = [target.querySelector(".copy")?.scrollTop ?? 0, document.activeElement];
  const place = controls().indexOf(focused);
  [target.innerHTML, copyText] = [html, text];
  target.querySelector(".copy").scrollTop = top;
  if (place >= 0) (byId(focused.id) ?? controls()[place])?.focus({ preventScroll: true });
}

async function changeCopy(change) {
  const own = current;
  await changeWork(change);
  if (own === current) await loadCopy();
}

const without = (list, word) => list.filter((own) => own.toLowerCase() !== word.toLowerCase());

// A click first undoes the opposite one, so a name that is restored and hidden again gets its pseudonym back.
const moveWord = (word, from, to) =>
  changeCopy((work) => {
    const others = without(work[from], word);
    return others.length < work[from].length ? { [from]: others } : { [to]: [...without(work[to], word), word] };
  });
const hideWord = (word) => moveWord(word, "keep", "hide");
const restoreWord = (word) => moveWord(word, "hide", "keep");

on(view, "click", ".tabs button", async ({ value }) => {
  showPanel(value);
  await saving;
  await { fields: loadFields, anonymized: loadCopy }[value]?.();
});
// This hears the click before the report's own script goes to the sentence.
view.addEventListener("click", ({ target }) => target.closest('.quote, .jumps [value="text"]') && showPanel("text"));

on(view, "click", "#workbook", () => download("page/export/workbook", [bodyOf(current)], `${current.name}.xlsx`));
on(view, "click", ".options [data-level]", ({ dataset }) => changeCopy(() => ({ level: dataset.level })));
on(view, "click", ".copy .hidden", ({ value }) => restoreWord(value));
on(view, "click", ".copy .restored", ({ value }) => hideWord(value));
// A drag that selects words ends in a click too, and is left to copy them.
on(view, "click", ".copy span", ({ textContent }) => getSelection().isCollapsed && hideWord(textContent));
on(view, "submit", "#hide", () => byId("word").value.trim() && hideWord(byId("word").value.trim()));
// The case's own name may be a party's, so the copy does not bear it.
on(view, "click", "#save-copy", async () => {
  await saving;
  await loadCopy();
  saveFile(new Blob([copyText], { type: "text/plain" }), `anonymised ${current.number}.txt`);
});
