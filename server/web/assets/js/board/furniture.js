// What stands in rooms and in the garden, and which floor and furniture a room's name calls for. Each piece
// is drawn within 10 of its middle.

import { flat, GOLD, INK, line, oval, pair, solid, WHITE } from "./art.js";

const WOOD = "#c08a52";
const DARK_WOOD = "#8a5a36";
const LEAF = "#7fb069";
const STEEL = "#aab4c4";
const BLUE = "#6f9bd8";
const PLUM = "#b07cc6";

/** Path data for a rectangle. @param {number} x @param {number} y @param {number} width @param {number} height */
const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}Z`;

export const PIECES = {
  plant: [
    solid(LEAF, "M0 3Q-9 1-8-6-2-5 0 3 9 1 8-6 2-5 0 3-5-4 0-10 5-4 0 3Z"),
    solid("#d9916a", "M-4.5 3H4.5L3 9.5H-3Z"),
  ],
  books: [
    solid(DARK_WOOD, box(-8, -9, 16, 18)),
    solid(BLUE, box(-6, -7, 3, 6) + box(0, 1, 3, 6)),
    solid(GOLD, box(-3, -6, 3, 5) + box(3, 2, 3, 5)),
    solid(PLUM, box(2, -7, 4, 6) + box(-6, 1, 4, 6)),
  ],
  bed: [
    solid(WOOD, "M-10-5H-7.5V4H7.5V-1H10V8H7.5V6H-7.5V8H-10Z"),
    solid(WHITE, oval(-4.5, -1.5, 3, 2) + box(-7.5, 0, 5, 4)),
    solid(BLUE, "M-2.5-1.5H5Q7.5-1.5 7.5 1V4H-2.5Z"),
  ],
  stove: [
    solid(WHITE, box(-7, -3, 14, 12)),
    solid("#f0a860", box(-4.5, 2, 9, 5)),
    solid(STEEL, "M-4-8H4V-3H-4ZM-6-7H-4M4-7H6M0-8V-9.5"),
    flat(INK, pair(3.5, -0.5, 0.8) + oval(0, -0.5, 0.8)),
  ],
  table: [
    solid(DARK_WOOD, box(-7, 1, 2, 8) + box(5, 1, 2, 8)),
    solid(WOOD, box(-9.5, -1, 19, 3)),
    solid(WHITE, `${oval(-2.5, -4, 3.5, 3)}M-6-4-8.5-7M4-4.5H7.5L7-1H4.5Z`),
  ],
  sofa: [
    solid(PLUM, "M-8 2V-3Q-8-6-5-6H5Q8-6 8-3V2ZM0-6V2"),
    solid(PLUM, "M-10-1H-6.5V2H6.5V-1H10V6H-10ZM-8 6V8M8 6V8"),
  ],
  lamp: [line("M0-2V9M-4 9H4", INK, 1.2), solid("#ffe08a", "M-3-9.5H3L6-2H-6Z")],
  chest: [
    solid(WOOD, "M-9 8V-2Q-9-7-4-7H4Q9-7 9-2V8ZM-9 0H9"),
    solid(GOLD, box(-6.5, -6.5, 2, 14.5) + box(4.5, -6.5, 2, 14.5) + box(-1.5, -1.5, 3, 4.5)),
  ],
  safe: [solid(STEEL, box(-8, -8, 16, 16) + box(-6, -6, 12, 12)), solid(GOLD, `${oval(0, 0, 3)}M0 0V-3`)],
  barrel: [
    solid(WOOD, "M-5.5-9H5.5Q9.5 0 5.5 9H-5.5Q-9.5 0-5.5-9Z"),
    line("M-7-4H7M-7 4H7M-2-9Q-3.5 0-2 9M2-9Q3.5 0 2 9"),
  ],
  crate: [solid(WOOD, box(-8, -7, 16, 16)), line(`${box(-5.5, -4.5, 11, 11)}l11 11m0-11-11 11`)],
  picture: [
    solid(GOLD, box(-9, -7, 18, 14)),
    solid("#cfe8fa", box(-7, -5, 14, 10)),
    solid(BLUE, "M-7 5-2.5-2 1 2.5 3.5 0 7 5Z"),
  ],
  piano: [
    solid("#54507a", "M-9-8H9V9H7V4H-7V9H-9Z"),
    solid(WHITE, `${box(-9, -1, 18, 4)}m3 0v2m3-2v2m3-2v2m3-2v2m3-2v2`),
  ],
  bath: [
    line("M-7-1V-7Q-5-10-3-7M-5 7V9M5 7V9"),
    solid("#cfe8fa", oval(1, -2, 2.5) + oval(5, -2, 2)),
    solid(WHITE, "M-10-1H10Q9 7 4 7H-4Q-9 7-10-1Z"),
  ],
  candles: [
    line("M-6-2Q-6 3 0 3T6-2M0-3V9M-4 9H4", DARK_WOOD, 1.5),
    solid(GOLD, pair(6, -5, 1.5, 2.4) + oval(0, -6.5, 1.5, 2.6)),
  ],
  shield: [
    line("M-9-9 9 9M9-9-9 9M-9 5-5 9M9 5 5 9", INK, 1.2),
    solid(BLUE, "M-6-6H6Q7 4 0 8-7 4-6-6Z"),
    flat(WHITE, "M0-5.5H5.5V0H0V7.3Q-4 4.5-5.2 0H0Z"),
  ],
  hay: [solid("#eccb6a", "M-10 8Q-8-8 0-8T10 8Z"), line("M-4 0-5 4M1-4V0M4 2 5 5M-1 3V6")],
  bush: [
    solid(LEAF, "M-6 6C-12 6-11-2-6-2-6-9 4-9 5-3 12-4 12 6 6 6Z"),
    flat(WHITE, oval(-4, 1, 1) + oval(0, -3, 1) + oval(4, 2, 1)),
  ],
  tree: [
    solid(DARK_WOOD, box(-1.2, 3, 2.4, 7)),
    solid(LEAF, "M-4 5C-11 5-10-3-6-4-7-11 6-12 6-4 11-3 10 5 4 5Z"),
    line("M-4 0Q-2 2 0 1M1-4Q3-3 4-5", "#4f8246"),
  ],
};

/** @typedef {{floor: string, pieces: (keyof PIECES)[]}} Furnishing */

/** The floors of rooms whose names say nothing, by their tints. */
const FLOORS = ["planks", "tiles", "parquet", "carpet", "stone"];
/** @type {(keyof PIECES)[][]} */
const ANY_ROOM = [
  ["table", "plant"],
  ["plant", "lamp"],
  ["books", "lamp"],
  ["sofa", "plant"],
  ["chest", "barrel"],
];

/**
 * Parts of names in English and Russian, since a name reaches the board translated, or as its author wrote it.
 * The first that matches counts.
 * @type {[RegExp, string, ...(keyof PIECES)[]][]}
 */
const BY_NAME = [
  [/egypt|rome|fossil|египет|рим|окамен/, "stone", "picture", "candles"],
  [/yard|garden|terrace|atrium|двор|сад|террас|атриум/, "grass", "bush", "tree"],
  [/kitchen|oven|dairy|кухн|пекар|сыровар/, "tiles", "stove", "table"],
  [/bath|laundry|scullery|font|ванн|прачеч|мойка|купель/, "tiles", "bath", "plant"],
  [/bed|nursery|guest|bunk|barrack|спальн|детск|гостев|нары|казарм/, "carpet", "bed", "lamp"],
  [
    /librar|study|archive|office|manager|maps|библиот|кабинет|архив|контор|директор|карты/,
    "parquet",
    "books",
    "lamp",
  ],
  [/dining|tea |card|столов|чайн|игорн/, "planks", "table", "candles"],
  [/music|ballroom|choir|салон|бальн|хоры/, "parquet", "piano", "candles"],
  [/vault|strong|teller|counting|хранил|сейф|касс|бухгалт/, "tiles", "safe", "chest"],
  [/treasur|stash|coins|gems|казна|тайник|монет|самоцв/, "carpet", "chest", "safe"],
  [/galler|paint|studio|галере|картин|студия/, "carpet", "picture", "plant"],
  [/armour|guard|tower|keep|gate|арсенал|охран|башн|донжон|ворота/, "stone", "shield", "barrel"],
  [/chapel|nave|apse|vestry|belfry|часовн|придел|неф|апсид|ризниц|звонниц/, "stone", "candles", "books"],
  [/stable|mews|loft|granary|конюшн|сеновал|амбар/, "planks", "hay", "barrel"],
  [/pantry|larder|store|cellar|croft|dungeon|кладов|погреб|склад|подвал|темниц/, "stone", "barrel", "crate"],
  [
    /shed|attic|garage|shop|closet|forge|boat|сарай|дровян|чердак|гараж|лавка|мастерск|чулан|кузниц|эллинг/,
    "planks",
    "crate",
    "chest",
  ],
  [/parlour|living|lobby|\bden\b|гостин|вестиб|берлог/, "carpet", "sofa", "lamp"],
  [/hall|porch|холл|зал|крыльц/, "planks", "plant", "picture"],
];

/**
 * @param {string} name
 * @param {number} tint Neighbours have different tints.
 * @returns {Furnishing}
 */
export function furnishingOf(name, tint) {
  const found = BY_NAME.find(([pattern]) => pattern.test(name.toLowerCase()));
  if (!found) return { floor: FLOORS[tint], pieces: ANY_ROOM[tint] };
  const [, floor, ...pieces] = found;
  return { floor, pieces };
}
