
// The screen of statutes and precedents, and deleting one of them or a learned model.

async function refreshLibrary(skip = 0) {
  if (isKept) byId("library").innerHTML = await callForHtml(`workspace/library?skip=${skip}`);
}

on(byId("library"), "click", "[data-skip]", ({ dataset }) => refreshLibrary(dataset.skip));

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-delete]");
  if (!button || !(await confirmed(phrase("deleteOther", { name: button.value })))) return;
  const screen = button.closest(".screen");
  await action(async () => {
    await call(`workspace/${button.dataset.delete}`, undefined, "DELETE");
    await (screen.dataset.screen === "library" ? refreshLibrary() : refreshLearning());
    screen.querySelector("h1").focus();
  })();
});
