import type { VNode } from "preact";

const PIECES = 20;
const MOST_DEGREES = 13;
const [CENTER, PIVOT, ARM, DROP] = [150, 38, 98, 84];
/** How many pieces lie in each row of a full pan, from the bottom. */
const ROWS = [6, 5, 4, 3, 2];
const PIECE = 12.5;

/** The chances of an outcome and of what it is weighed against. */
interface Weights {
  chance: number;
  opposing: number;
  wanted: { low: number; high: number };
}

/** A pair of scales with a piece in a pan for each twentieth of a chance. It is level where `chance` is as `wanted`. */
export function Scales({ chance = 0, opposing = 0, wanted = { low: 0, high: 1 } }: Partial<Weights>): VNode {
  const miss = Math.min(wanted.high, Math.max(wanted.low, chance)) - chance;
  const degrees = Math.max(-1, Math.min(1, 2 * miss)) * MOST_DEGREES;
  return (
    <svg class="scales" viewBox="0 0 300 176" aria-hidden="true">
      <path class="stand" d="M146 38l-3 116c0 6-14 6-26 9v9h66v-9c-12-3-26-3-26-9l-3-116z" />
      <path class="dial" d="M136 8a33 33 0 0 1 28 0M150 5v4" />
      <g class="beam" style={{ transform: `translate(${CENTER}px, ${PIVOT}px) rotate(${degrees}deg)` }}>
        <path class="needle" d="M-3.5 0L0-28 3.5 0z" />
        <path class="stand" d={`M${-ARM}-2.5L0-6 ${ARM}-2.5v5L0 6 ${-ARM} 2.5z`} />
        <Pan x={-ARM} degrees={-degrees} pieces={Math.round(chance * PIECES)} side="for" />
        <Pan x={ARM} degrees={-degrees} pieces={Math.round(opposing * PIECES)} side="against" />
      </g>
      <circle class="brass" cx={CENTER} cy={PIVOT} r={8} />
    </svg>
  );
}

/** It hangs from the beam, and turns back by as much to stay level. */
function Pan({ x, degrees, pieces, side }: { x: number; degrees: number; pieces: number; side: string }): VNode {
  const spots = ROWS.flatMap((length, row) =>
    Array.from({ length }, (_, index) => [(index - (length - 1) / 2) * PIECE, DROP - (row + 0.5) * PIECE]),
  );
  return (
    <g class={`pan ${side}`} style={{ transform: `translate(${x}px) rotate(${degrees}deg)` }}>
      <path class="chain" d={`M-45 ${DROP}L0 0 45 ${DROP}`} />
      {spots.map(([left, top], index) => (
        <rect
          key={index}
          class={index < pieces ? "piece" : "piece away"}
          x={left - 5.5}
          y={top - 5.5}
          width={11}
          height={11}
          rx={side === "for" ? 2 : 5.5}
        />
      ))}
      <path class="brass" d={`M-47 ${DROP}h94q-9 14-47 14t-47-14z`} />
      <circle class="brass" r={4.5} />
    </g>
  );
}
