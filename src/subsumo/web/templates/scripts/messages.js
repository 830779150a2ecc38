
// Telling the user that the page is working, that a change is saved, or why something failed.

let running = 0;
let outcome;

function say(refusal) {
  const shown = refusal instanceof Refusal ? both(refusal) : refusal.message;
  byId("messages").replaceChildren(element("p", { className: "warning" }, shown));
}

// "Saved" shows only when nothing is under way, so it never covers a change that is not.
function showActivity() {
  const name = running ? "working" : outcome;
  byId("activity").replaceChildren(...(name ? [phrase(name)] : []));
}

// An event handler that shows that it is working, and why it failed.
const action = (work) => async (event) => {
  event?.preventDefault();
  if (!running++) {
    outcome = undefined;
    byId("messages").replaceChildren();
  }
  showActivity();
  try {
    await work(event);
  } catch (error) {
    say(error);
    if (!(error instanceof Refusal)) throw error;
  } finally {
    running -= 1;
    if (byId("messages").firstChild) outcome = undefined;
    showActivity();
  }
};

// Handles an event inside `parent` for the elements that match, whenever they were added.
function on(parent, type, selector, work) {
  parent.addEventListener(type, (event) => {
    const target = event.target.closest(selector);
    if (target) action(() => work(target))(type === "submit" ? event : undefined);
  });
}

function confirmed(question) {
  const dialog = byId("confirm");
  byId("question").replaceChildren(question);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target }) => target.closest("button") && dialog.close(target.closest("button").value);
}
