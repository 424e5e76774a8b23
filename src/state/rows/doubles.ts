// A number that is not a small integer takes two words of a row.
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

export function putDouble(row: Int32Array, at: number, value: number): void {
  double[0] = value;
  row[at] = halves[0];
  row[at + 1] = halves[1];
}

export function getDouble(row: Int32Array, at: number): number {
  halves[0] = row[at];
  halves[1] = row[at + 1];
  return double[0];
}
