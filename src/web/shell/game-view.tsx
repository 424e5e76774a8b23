import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { strategiesIn } from "../../game/players.js";
import { baseOf } from "../../game/skill.js";
import { isSame } from "../answers/asked.js";
import { usePlayers } from "../kept/players.js";
import type { GameSource } from "../source/game-source.js";
import { type Address, checkSettings, formatAddress, type Settings, type View } from "./address.js";
import { lazyView } from "./lazy-view.js";
import { Misfits } from "./misfits.js";
import { ProblemMessage } from "./problem-message.js";
import { useDescription } from "./use-description.js";
import { useWait } from "./use-wait.js";

const PlayView = lazyView(async () => (await import("../play/play-view.js")).PlayView);
const BalanceView = lazyView(async () => (await import("../balance/balance-view.js")).BalanceView);

const MILLISECONDS_TO_SUSPECT_A_LOOP = 4000;

interface Props {
  source: GameSource;
  address: Address;
  /** By default, the game's own name. */
  title?: string;
  fileName?: string;
  onChange(change: (now: Address) => Address): void;
}

/** Play or Balance, once the game has loaded and the address has been checked against it. */
export function GameView({ source, address, title, fileName, onChange }: Props): VNode | null {
  const described = useDescription(source);
  const isLoading = !isSame(described?.source, source);
  const isSlow = useWait(isLoading && source.kind !== "built-in" && source, MILLISECONDS_TO_SUSPECT_A_LOOP);
  const loaded = described && "value" in described.result ? described.result.value : undefined;
  const { all: players } = usePlayers();
  const description = useMemo(
    () => loaded && { ...loaded, strategies: [...loaded.strategies, ...Object.keys(players)] },
    [loaded, players],
  );
  const checked = useMemo(() => description && checkSettings(address, description), [address, description]);

  const slow = isSlow ? <p class="message">The game is slow to load. A loop in it may never end.</p> : null;
  if (described && "problem" in described.result && !isLoading) {
    return <ProblemMessage problem={described.result.problem} />;
  }
  if (description === undefined || checked === undefined) return slow;

  const { settings, misfits } = checked;
  const change = (changes: Partial<Settings>): void => {
    const setAside = misfits.filter(({ key }) => key === "rules").map(({ name, typed }) => [name, typed]);
    const rules = changes.rules && { rules: { ...Object.fromEntries(setAside), ...changes.rules } };
    onChange((now) => ({ ...now, ...changes, ...rules }));
  };
  const seated = [...strategiesIn(settings), ...description.scenarios.flatMap(({ players }) => players)].map(baseOf);
  const savedPlayers = Object.fromEntries(Object.entries(players).filter(([name]) => seated.includes(name)));
  const Shown = address.view === "play" ? PlayView : BalanceView;
  return (
    <>
      {slow}
      {!isLoading && (
        <Misfits misfits={misfits} declared={description.rules} set={settings.rules} onChange={onChange} />
      )}
      <Shown
        {...settings}
        {...{ source, description, fileName, savedPlayers }}
        title={title ?? description.name}
        linkTo={(view: View) => formatAddress({ ...address, view })}
        onChange={change}
      />
    </>
  );
}
