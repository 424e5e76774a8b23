import { withRoom } from "../base/growth.js";

/** Numbers that come out lowest first. */
export class MinHeap {
  size = 0;
  private items = new Float64Array(64);

  push(item: number): void {
    if (this.size === this.items.length) this.items = withRoom(this.items, this.size + 1);
    const { items } = this;
    let at = this.size++;
    for (; at > 0 && items[(at - 1) >> 1] > item; at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1];
    items[at] = item;
  }

  pop(): number {
    const { items } = this;
    const least = items[0];
    const item = items[--this.size];
    let at = 0;
    for (let child = 1; child < this.size; at = child, child = 2 * at + 1) {
      if (child + 1 < this.size && items[child + 1] < items[child]) child++;
      if (items[child] >= item) break;
      items[at] = items[child];
    }
    items[at] = item;
    return least;
  }
}
