import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { FairfightError } from "../../base/error.js";
import type { GameDescription } from "../source/description.js";
import type { GameSource } from "../source/game-source.js";
import type { Problem } from "../source/problem.js";
import { type Address, checkSettings, type Settings } from "./address.js";
import { lazyView } from "./lazy-view.js";
import { ProblemMessage } from "./problem-message.js";
import { useDescription } from "./use-description.js";
import { useWait } from "./use-wait.js";

const PlayView = lazyView(async () => (await import("../play/play-view.js")).PlayView);
const BalanceView = lazyView(async () => (await import("../balance/balance-view.js")).BalanceView);

const MILLISECONDS_TO_SUSPECT_A_LOOP = 4000;

interface Props<Source> {
  source: Source;
  address: Address;
  onChange(settings: Partial<Settings>): void;
  /** The address has a setting that the game refuses. */
  onDamage(message: string): void;
}

/** Play or Balance, once the game has loaded and the address has been checked against it. */
export function GameView({ source, ...props }: Props<GameSource | Problem>): VNode {
  return "message" in source ? <ProblemMessage problem={source} /> : <LoadedView source={source} {...props} />;
}

function LoadedView({ source, address, onChange, onDamage }: Props<GameSource>): VNode | null {
  const described = useDescription(source);
  const isSlow = useWait(described === undefined, MILLISECONDS_TO_SUSPECT_A_LOOP);
  const loaded = described && "description" in described ? described : undefined;
  const checked = loaded && check(address, loaded.description);
  const damage = typeof checked === "string" ? checked : undefined;
  const settings = typeof checked === "string" ? undefined : checked;
  const rules = useMemo(() => settings?.rules ?? {}, [JSON.stringify(settings?.rules ?? {})]);
  useEffect(() => {
    if (damage !== undefined) onDamage(damage);
  }, [damage]);

  if (described && "problem" in described) return <ProblemMessage problem={described.problem} />;
  if (loaded === undefined) {
    if (!isSlow || source.kind === "built-in") return null;
    return <p class="message">The game is slow to load. If a loop in it never ends, go to Write, which stops it.</p>;
  }
  const View = address.view === "play" ? PlayView : BalanceView;
  return <View {...loaded} {...settings} rules={rules} onChange={onChange} />;
}

function check(address: Address, description: GameDescription): Settings | string {
  try {
    return checkSettings(address, description);
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    return error.message;
  }
}
