
// Talking to the server. Every failure becomes a Refusal, which has its message in both languages.

const byId = (id) => document.getElementById(id);
let token = "";

class Refusal extends Error {
  constructor(english, chinese) {
    super(english);
    this.chinese = chinese ?? english;
  }

  static fromTemplate(id, prefix = "") {
    const [english, chinese] = byId(id).content.children;
    return new Refusal(prefix + english.textContent, prefix + chinese.textContent);
  }
}

async function call(path, body) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const request = body ? { method: "POST", body: isFile ? body : JSON.stringify(body) } : {};
  const response = await fetch(`api/${path}`, { headers, ...request }).catch(() => {
    throw Refusal.fromTemplate("unreachable");
  });
  byId("unlock").hidden = response.status !== 401;
  if (!response.ok) {
    const { detail, detail_zh } = await response.json();
    throw new Refusal(detail, detail_zh);
  }
  return response;
}

async function readFile(file) {
  if (file.size > byId("too-large").dataset.bytes) throw Refusal.fromTemplate("too-large", `${file.name}: `);
  return (await call(`documents?name=${encodeURIComponent(file.name)}`, file)).json();
}

async function download(path, body, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await call(path, body)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
