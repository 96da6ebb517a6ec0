// When the parts of a move happen, counted from its start. The pictures and the sounds both keep to these.

/** The runner is in the doorway. */
export const CROSSING_MS = 230;
/** The wall has shut. */
export const SLAM_MS = 400;
/** The runner stands still again. */
export const RUN_MS = 460;
