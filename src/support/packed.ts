/** Consecutive groups of at most `room`. An item that is larger is a group alone. */
export function packed<Item>(items: Item[], room: number, size: (item: Item) => number = () => 1): Item[][] {
  const groups: Item[][] = [];
  let left = 0;
  for (const item of items) {
    const needed = size(item);
    if (needed > left) {
      groups.push([]);
      left = room;
    }
    groups.at(-1)?.push(item);
    left -= needed;
  }
  return groups;
}
