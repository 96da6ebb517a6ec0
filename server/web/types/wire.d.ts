// Short names for the protocol's types. `api.d.ts` is generated from the server's OpenAPI document.
type Schemas = import("./api").components["schemas"];

type Analysis = Schemas["Analysis"];
type AttemptResult = Schemas["AttemptResult"];
type ChatLine = Schemas["ChatLine"];
type ClientMessage = Schemas["ClientMessage"];
type Contact = Schemas["Contact"];
type Entrant = Schemas["Entrant"];
type Game = Schemas["Game"];
type House = Schemas["House"];
type HouseReport = Schemas["Report"];
type Lobby = Schemas["OpenLobby"];
type Pairing = Schemas["Pairing"];
type Player = Schemas["Player"];
type Position = Schemas["Position"];
type Problem = Schemas["Problem"];
type Puzzle = Schemas["Puzzle"];
type Question = Schemas["Question"];
type Remark = Schemas["Remark"];
type Review = Schemas["Lesson"];
type Role = Schemas["Role"];
type ServerMessage = Schemas["ServerMessage"];
type Standing = Schemas["Standing"];
type TimeControl = Schemas["TimeControl"];
type Tournament = Schemas["Tournament"];
type TournamentSummary = Schemas["TournamentSummary"];
type Wall = Schemas["Wall"];

type Page<T> = { items: T[]; next: string | null };
type Told<Type> = Extract<ServerMessage, { type: Type }>;
type Point = number[];
type View = import("../assets/js/core/view.js").View;
type Link = import("../assets/js/core/link.js").Link;
