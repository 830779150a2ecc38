
// The screen on which a model learns from the reviews, and an earlier one is chosen again.

async function refreshLearning() {
  if (!isKept) return;
  byId("learning").innerHTML = await callForHtml("workspace/models");
  for (const time of byId("learning").querySelectorAll("time")) {
    time.textContent = localTime(new Date(time.dateTime)).slice(0, -3);
  }
}

on(byId("learning"), "click", "#learn", async (button) => {
  button.disabled = true;
  button.replaceChildren(phrase("learning"));
  try {
    await saving;
    await call("workspace/models", {});
  } finally {
    await refreshLearning();
    byId("learn").focus();
  }
});
on(byId("learning"), "change", "[type=radio]", async ({ name, value }) => {
  try {
    await call("workspace/models/chosen", { base: name, number: value ? Number(value) : null }, "PUT");
  } catch (error) {
    await refreshLearning();
    throw error;
  }
  outcome = "saved";
});
