/** Adds thousands separators. It avoids `Intl`, whose first use loads megabytes of locale data. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
