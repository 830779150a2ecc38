
// Files that were chosen or dropped, as a list of {name, file, isInFolder}. A folder's are named by their path in it.

const isLitter = (path) => path.split("/").some((part) => /^(\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$)/.test(part));

function inOrder(files) {
  const wanted = files.filter(({ name, isInFolder }) => !(isInFolder && isLitter(name)));
  return wanted.sort((first, second) => first.name.localeCompare(second.name, "en", { numeric: true }));
}

function chosenFiles(list) {
  return inOrder([...list].map((file) => ({ name: file.webkitRelativePath || file.name, file, isInFolder: !!file.webkitRelativePath })));
}

async function droppedFiles({ items }) {
  // The items can be read only while the event lasts, so all are taken before the first wait.
  const taken = [...items].filter(({ kind }) => kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const found = [];
  for (const [entry, file] of taken) {
    if (entry?.isDirectory) await addFolder(entry, found);
    else found.push({ name: file.name, file });
  }
  return inOrder(found);
}

async function addFolder(folder, found) {
  const reader = folder.createReader();
  // A reader gives a hundred entries at a time.
  for (let entries; (entries = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const entry of entries) {
      if (entry.isDirectory) {
        await addFolder(entry, found);
      } else {
        const file = await new Promise((resolve) => entry.file(resolve, () => resolve(undefined)));
        found.push({ name: entry.fullPath.slice(1), file, isInFolder: true });
      }
    }
  }
}

// Why a file is not worth sending, if it is not. One that was dropped by itself is tried whatever its ending.
function reasonToSkip({ name, file, isInFolder }) {
  const { extensions, bytes } = byId("files").dataset;
  const ending = name.toLowerCase().replace(/\.gz$/, "").match(/\.[^./]+$/)?.[0];
  if (isInFolder && !extensions.split(" ").includes(ending)) return words("unknownFormat", { name });
  if (!file) return words("unopened", { name });
  return file.size > bytes ? words("tooLarge", { name }) : undefined;
}
