/** How each game of a block went, by the name of an outcome or a measure. Plain data. */
export interface Log {
  games: number;
  /** An outcome is 1 in the games that ended so. A game that doesn't report a measure leaves NaN. */
  columns: Map<string, Float64Array>;
}

/** `absent` is what the other games have until they say otherwise. */
export function note({ games, columns }: Log, game: number, name: string, value: number, absent: number): void {
  const column = columns.get(name) ?? new Float64Array(games).fill(absent);
  column[game] = value;
  columns.set(name, column);
}

/** One value for each game of some blocks, in order. */
export function columnOf(logs: readonly Log[], name: string, absent: number): Float64Array {
  const values = new Float64Array(logs.reduce((sum, { games }) => sum + games, 0)).fill(absent);
  let first = 0;
  for (const { games, columns } of logs) {
    values.set(columns.get(name) ?? [], first);
    first += games;
  }
  return values;
}
