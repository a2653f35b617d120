// Line drawings on a 24 × 24 grid.

const speaker = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z";
const handset = "M9.5 4h5a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1h-5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1z";
const ring = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

export const icons = {
  /** Off, then on. */
  sound: [`${speaker}M16 9.5l5 5m0-5l-5 5`, `${speaker}M15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12`],
  vibration: [`${handset}M4 20L20 4`, `${handset}M5 8v8M2 10v4M19 8v8M22 10v4`],
  clock: `${ring}M12 7v5l3 2`,
  pause: `${ring}M10 9v6M14 9v6`,
  alert: `${ring}M12 7.5v5M12 16v.1`,
  flag: "M5 21V4h13l-2.5 4.5L18 13H5",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  ticket: "M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4zM14.5 9v1M14.5 14v1",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20.5c1-6.5 14-6.5 15 0",
  signal: "M2.5 9a14 14 0 0 1 19 0M6 12.5a9 9 0 0 1 12 0M9.5 16a4 4 0 0 1 5 0M12 19.5v.1M4 3l16 18",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3 1.5 4.5 3.7 4.7M17 6h3.5c0 3-1.5 4.5-3.7 4.7M12 14v6M8 20h8",
  again: "M19.5 12a7.5 7.5 0 1 1-2.5-5.6L19.5 9M19.5 4v5h-5",
  onward: "M9 5l7 7-7 7",
} as const;
