// One HTML file that holds the browser app and a game, and works from disk.
import { readFileSync } from "node:fs";
import { SENT_GAME_ID, type SentGame } from "../format/sent-game.js";

/** The game's code and the exact engine's are run from text. Nothing in the page can reach the network. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; style-src 'unsafe-inline'; img-src data:";

export function pageFor(title: string, game: Omit<SentGame, "worker">): string {
  // With no "<" in it, no text of the user's can end its element.
  const data = JSON.stringify({ ...game, worker: built("page/worker.js") }).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${asText(title)} · fairfight</title>
<link rel="icon" href="data:,">
<style>${built("page/page.css")}</style>
</head>
<body>
<noscript>This page needs JavaScript. If it is shown as a preview, save it and open it in a browser.</noscript>
<div id="app"></div>
<script type="application/json" id="${SENT_GAME_ID}">${data}</script>
<script>${built("page/page.js")}</script>
<template id="licenses">${asText(built("web/licenses.txt"))}</template>
</body>
</html>
`;
}

function built(path: string): string {
  return readFileSync(new URL(path, import.meta.resolve("fairfight")), "utf8");
}

function asText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}
