// Signing in, and choosing the page by its path.

import { complain } from "./alert.js";
import { get, keepFresh, send } from "./api.js";
import { button, field, fill, h } from "./dom.js";

const PAGES = [
  [/^\/sessions\/([^/]+)$/, "./session/page.js"],
  [/^\/hotspots$/, "./hotspots.js"],
  [/^\/builds$/, "./builds.js"],
  [/^\/reference$/, "./reference.js"],
  [/^\/$/, "./sessions.js"],
];

const main = document.querySelector("main");
/** Tells this browser's other tabs of signing in and out. */
const tabs = new BroadcastChannel("botscope");

function startAnew() {
  tabs.postMessage(null);
  location.reload();
}

function askForToken() {
  const token = h("input", { type: "password", name: "token", required: true, autocomplete: "current-password" });
  const onsubmit = async (event) => {
    event.preventDefault();
    await send("POST", "/access", { token: token.value });
    startAnew();
  };
  const help = h("p.faint", "Whoever runs this server can give you a token.");
  fill(main, h("form.card.sign-in", { onsubmit }, h("h1", "Sign in"), help, field("Token", token), h("button.primary", "Sign in")));
  token.focus();
}

async function start({ right, needs_token }) {
  if (right === "none" && location.pathname !== "/reference") return askForToken();
  if (needs_token && right !== "none") {
    const signOut = button("Sign out", () => send("DELETE", "/access").then(startAnew));
    fill(document.getElementById("account"), right === "read" && h("span.faint", "Read only"), signOut);
  }
  const [pattern, module] = PAGES.find(([pattern]) => pattern.test(location.pathname));
  const { show } = await import(module);
  await show(main, { id: location.pathname.match(pattern)[1], canWrite: right === "write", needsToken: needs_token });
}

addEventListener("unhandledrejection", (event) => complain(event.reason));
tabs.onmessage = () => location.reload();
// A page that Back brings out of memory must ask again whether it is signed in.
addEventListener("pagehide", (event) => event.persisted && fill(main));
addEventListener("pageshow", (event) => event.persisted && location.reload());
for (const link of document.querySelectorAll("nav a")) {
  if (link.pathname === location.pathname) link.ariaCurrent = "page";
}
keepFresh({ fetch: () => get("/access"), draw: start });
