export interface Share {
  count: number;
  of: number;
  /** Null when there is nothing to count. */
  share: number | null;
  /** Wilson's 95% interval, which stays sound for few questions and for shares near 0 or 1. */
  interval: [low: number, high: number] | null;
}

const Z_95 = 1.96;

export const rounded = (value: number, digits = 4): number => Number(value.toFixed(digits));

export function shareOf(count: number, of: number): Share {
  if (of === 0) return { count, of, share: null, interval: null };
  const zz = Z_95 ** 2;
  const middle = (count + zz / 2) / (of + zz);
  const reach = (Z_95 * Math.sqrt((count * (of - count)) / of + zz / 4)) / (of + zz);
  const interval: Share["interval"] = [rounded(Math.max(0, middle - reach)), rounded(Math.min(1, middle + reach))];
  return { count, of, share: rounded(count / of), interval };
}
