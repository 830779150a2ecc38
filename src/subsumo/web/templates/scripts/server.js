
// Talking to the server. Every failure becomes a Refusal, which has its words in both languages.

const BUSY = 503;
const TRIES_WHILE_BUSY = 20;

class Refusal extends Error {
  constructor({ en, zh }, status) {
    super(en);
    Object.assign(this, { en, zh, status });
  }
}

async function call(path, body, method = body ? "POST" : "GET") {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  if (sessionStorage.token) headers.Authorization = `Bearer ${sessionStorage.token}`;
  const request = { method, headers, body: isFile ? body : JSON.stringify(body) };
  for (let tries = 1; ; tries += 1) {
    const response = await fetch(`api/${path}`, request).catch(() => {
      throw new Refusal(words("unreachable"));
    });
    const { ok, status } = response;
    byId("unlock").hidden = status !== 401;
    if (ok) return response;
    if (status !== BUSY || tries === TRIES_WHILE_BUSY) {
      // A proxy's own refusal is not JSON.
      const { detail, detail_zh } = await response.json().catch(() => ({}));
      throw new Refusal(detail_zh ? { en: detail, zh: detail_zh } : words("failed", { status }), status);
    }
    await pause(1000);
  }
}

const callForJson = async (...request) => (await call(...request)).json();
// The server has escaped every text in it.
const callForHtml = async (...request) => (await call(...request)).text();

function saveFile(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function download(path, body, name) {
  saveFile(await (await call(path, body)).blob(), name);
}
