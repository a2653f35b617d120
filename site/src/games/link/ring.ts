/** The ring outside the board is drawn this wide, as a share of a cell, to leave the tiles more room. */
export const RING = 0.3;
