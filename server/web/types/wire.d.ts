// Short names for the protocol's types. `api.d.ts` is generated from the server's OpenAPI document.
type Schemas = import("./api").components["schemas"];

type Act = Schemas["Act"];
type Analysis = Schemas["Analysis"];
type AttemptResult = Schemas["AttemptResult"];
type BoardMark = Schemas["BoardMark"];
type ChatLine = Schemas["ChatLine"];
type ClientMessage = Schemas["ClientMessage"];
type AbuseReport = Schemas["AbuseReport"];
type Contact = Schemas["Contact"];
type Dossier = Schemas["Dossier"];
type Entrant = Schemas["Entrant"];
type Game = Schemas["Game"];
type House = Schemas["House"];
type HouseReport = Schemas["Report"];
type Invitation = Schemas["Invitation"];
type Lobby = Schemas["Lobby"];
type ModeratedLine = Schemas["ModeratedLine"];
type Pairing = Schemas["Pairing"];
type Player = Schemas["Player"];
type PlayerEntry = Schemas["PlayerEntry"];
type Position = Schemas["Position"];
type Problem = Schemas["Problem"];
type Puzzle = Schemas["Puzzle"];
type Question = Schemas["Question"];
type Remark = Schemas["Remark"];
type Review = Schemas["Review"];
type Role = Schemas["Role"];
type ServerMessage = Schemas["ServerMessage"];
type SiteStatus = Schemas["SiteStatus"];
type Standing = Schemas["Standing"];
type Study = Schemas["Study"];
type StudyPosition = Schemas["StudyPosition"];
type TimeControl = Schemas["TimeControl"];
type Tournament = Schemas["Tournament"];
type TournamentSummary = Schemas["TournamentSummary"];
type Wall = Schemas["Wall"];

/** One page of a list. `next` is the cursor for the page after it, or null on the last page. */
type Page<T> = { items: T[]; next: string | null };
/** The server's message with that `type`. */
type ServerMessageOf<Type> = Extract<ServerMessage, { type: Type }>;
/** `[x, y]`. */
type Point = number[];
type View = import("../assets/js/core/view.js").View;
type Link = import("../assets/js/core/link.js").Link;
