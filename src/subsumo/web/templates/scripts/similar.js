
// Narrowing the similar cases, and opening one whole.

const similarTurn = turns();
const narrowing = () => (byId("narrow") ? Object.fromEntries(new FormData(byId("narrow"))) : {});

async function narrowSimilar() {
  const [isLatest, found, own] = [similarTurn(), byId("found"), current];
  await pause(2 * TYPING_PAUSE);
  if (!isLatest()) return;
  const html = await callForHtml("page/similar", { ...bodyOf(own), ...narrowing() });
  if (isLatest()) found.innerHTML = html;
}

async function openPrecedent({ dataset }) {
  const dialog = byId("precedent");
  dialog.innerHTML = await callForHtml("page/precedent", { ...dataset });
  dialog.showModal();
  scrollText(dialog.querySelector(".lit:not(:empty)"));
}

on(view, "input", "#narrow", narrowSimilar);
on(view, "submit", "#narrow", narrowSimilar);
on(document.body, "click", "button[data-key]", openPrecedent);
