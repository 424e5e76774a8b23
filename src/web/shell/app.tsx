import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { ServedFile } from "../../format/served-file.js";
import { codeFileName, type Draft, useDrafts } from "../kept/drafts.js";
import { Shelf, savedOn, useKeeping } from "../kept/kept.js";
import { readStored, store } from "../kept/storage.js";
import type { GameSource } from "../source/game-source.js";
import type { Problem } from "../source/problem.js";
import { useServedFile } from "../source/use-served-file.js";
import { type Address, formatAddress, GAME_IDS, type GameId, VIEWS, type View } from "./address.js";
import { GameView } from "./game-view.js";
import { lazyView } from "./lazy-view.js";
import { GameLink, Masthead, VIEW_TITLES } from "./masthead.js";
import { LinkDamage, ProblemMessage } from "./problem-message.js";
import { useAddress } from "./use-address.js";

const WriteView = lazyView(async () => (await import("../write/write-view.js")).loadWriteView());

const HOME: Address = { view: "play", game: "zombie", rules: {} };
const FILE_HOME: Address = { view: "write", game: "file", rules: {} };
const TITLES = { zombie: "Zombie Attack", barrel: "Mario and the Barrel", duel: "The Duel" };
const LABELS = { zombie: "Zombie", barrel: "Barrel", duel: "Duel", draft: "Your game" };
const LAST_DRAFT_KEY = "fairfight.lastOpened";
const NO_FILE: Problem = {
  kind: "input",
  message: "This link is for a game file, and none is being served. To open one, run: fairfight web my-game.ts",
};

export function App({ firstFile }: { firstFile?: ServedFile }): VNode {
  useKeeping();
  const { address, damage, change } = useAddress(firstFile ? FILE_HOME : HOME);
  const { file, isLost } = useServedFile(firstFile);
  const drafts = useDrafts();

  const { view, game } = address;
  const draftId = game === "draft" ? address.draft : readStored(LAST_DRAFT_KEY);
  const draft = drafts.all.find(({ id }) => id === draftId) ?? drafts.all[0];
  const shownFile = game === "file" ? file : undefined;
  const version = game === "draft" ? JSON.stringify([draft.code, draft.sheets, draft.encodings]) : shownFile;
  const source = useMemo(() => sourceOf(game, draft, shownFile), [game, version]);

  const fileName = file?.name ?? "A file";
  const titles: Record<GameId, string> = { ...TITLES, draft: draft.name, file: fileName };
  const shelfOf = (id: GameId): string =>
    id === "draft" ? `draft ${draft.id}` : id === "file" ? `file ${fileName}` : id;
  // Each game keeps its settings while another, or its own code, is on show.
  const settingsOf = (id: GameId) => savedOn<Partial<Address>>(shelfOf(id), "settings", () => ({}));
  if (view !== "write") settingsOf(game)[1](address);
  const linkTo = (view: View, id: GameId): string =>
    formatAddress({
      rules: {},
      ...(view !== "write" && settingsOf(id)[0]),
      view,
      game: id,
      draft: (id === "draft" && draft.id) || undefined,
    });
  const isOwn = (id: GameId): boolean => id === "draft" || (id === "file" && file !== undefined);

  useEffect(() => {
    document.title = `${VIEW_TITLES[view]}: ${titles[game]} · fairfight`;
  }, [view, titles[game]]);
  useEffect(() => void store(LAST_DRAFT_KEY, draft.id), [draft.id]);

  return (
    <Shelf.Provider value={shelfOf(game)}>
      <Masthead views={VIEWS} shown={view} linkTo={(to) => linkTo(to, to === "write" && !isOwn(game) ? "draft" : game)}>
        {GAME_IDS.filter((id) => id !== "file" || file).map((id) => (
          <GameLink
            key={id}
            game={id}
            href={linkTo(view === "write" && !isOwn(id) ? "play" : view, id)}
            title={titles[id]}
            label={id === "file" ? fileName : LABELS[id]}
            isShown={id === game}
          />
        ))}
      </Masthead>
      <main key={view === "write" ? view : shelfOf(game)}>
        {damage && <LinkDamage damage={damage} />}
        {game === "draft" && draftId !== undefined && draftId !== draft.id && (
          <p class="message" role="alert">
            That draft isn't in this browser, so this is {draft.name}.
          </p>
        )}
        {isLost && shownFile && (
          <p class="message" role="alert">
            The server has stopped, so the page no longer follows {shownFile.name}.
          </p>
        )}
        {view === "write" && source !== NO_FILE ? (
          <WriteView
            {...{ source, drafts, draft }}
            file={shownFile}
            tuned={Object.keys(settingsOf(game)[0].rules ?? {})}
            linkTo={(to) => linkTo(to, game)}
          />
        ) : "message" in source ? (
          <ProblemMessage problem={source} />
        ) : (
          <GameView
            {...{ source, address }}
            title={isOwn(game) ? undefined : titles[game]}
            fileName={game === "draft" ? codeFileName(draft.code) : shownFile?.name}
            onChange={change}
          />
        )}
      </main>
    </Shelf.Provider>
  );
}

function sourceOf(game: GameId, draft: Draft, file: ServedFile | undefined): GameSource | Problem {
  if (game === "draft") return { kind: "draft", code: draft.code, sheets: draft.sheets, encodings: draft.encodings };
  if (game !== "file") return { kind: "built-in", name: game };
  if (file === undefined) return NO_FILE;
  return "fault" in file ? { kind: "input", ...file.fault } : { kind: "file", program: file.program };
}
