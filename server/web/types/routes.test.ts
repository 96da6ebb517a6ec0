// `tsc` is this file's test. It fails unless each line under `@ts-expect-error` is refused.

import { call } from "../assets/js/core/api.js";
import { pageLink } from "../assets/js/core/link.js";

const path = { id: "an-id" };
const game: Game = await call("GET /games/{id}", { path });

// @ts-expect-error: no route has this path.
call("GET /game/{id}", { path });
// @ts-expect-error: the path has no such method.
call("DELETE /games/{id}", { path });
// @ts-expect-error: the placeholder has no value.
call("GET /games/{id}");
// @ts-expect-error: the query has no such parameter.
call("GET /games", { query: { players: game.id } });
// @ts-expect-error: the body is missing.
call("POST /codes");
// @ts-expect-error: the body has no such field.
call("POST /guests", { body: { nickname: "Fox" } });
// @ts-expect-error: the route takes no body.
call("DELETE /sessions", { body: {} });
// @ts-expect-error: the answer has no such field.
(await call("GET /me")).nickname;

// @ts-expect-error: no message has this type.
pageLink().send({ type: "look", game_id: game.id });
// @ts-expect-error: the message lacks its game.
pageLink().send({ type: "watch" });
// @ts-expect-error: the server's message has no such field.
pageLink().on("moved", (message) => message.door);
