// The entry point of the page that `fairfight web GAME --out` writes: one game, without its code, for any reader.
import "../tokens.css";
import "../base.css";
import "../shell/shell.css";
import { render, type VNode } from "preact";
import { SENT_GAME_ID, type SentGame } from "../../format/sent-game.js";
import { useKeeping } from "../kept/kept.js";
import { type Address, formatAddress } from "../shell/address.js";
import { IsForAuthor } from "../shell/audience.js";
import { GameView } from "../shell/game-view.js";
import { Masthead } from "../shell/masthead.js";
import { LinkDamage } from "../shell/problem-message.js";
import { useAddress } from "../shell/use-address.js";
import type { GameSource } from "../source/game-source.js";
import { setWorkerScript } from "../worker/start-worker.js";

const HOME: Address = { view: "balance", game: "file", rules: {} };

const sent: SentGame = JSON.parse(document.getElementById(SENT_GAME_ID)?.textContent ?? "");
setWorkerScript(new Blob([sent.worker], { type: "text/javascript" }));
render(<SentApp />, document.getElementById("app") as HTMLElement);

function SentApp(): VNode {
  useKeeping();
  const { address, damage, change } = useAddress(HOME);
  const shown = address.view === "play" ? "play" : "balance";
  return (
    <IsForAuthor.Provider value={false}>
      <Masthead views={["balance", "play"]} shown={shown} linkTo={(view) => formatAddress({ ...address, view })} />
      <main>
        {damage && <LinkDamage damage={damage} />}
        <GameView source={sent.source as GameSource} fileName={sent.fileName} address={address} onChange={change} />
      </main>
    </IsForAuthor.Provider>
  );
}
