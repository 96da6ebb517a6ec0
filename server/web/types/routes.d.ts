// The types of the HTTP API's routes, for `call` in core/api.js. They all follow from `api.d.ts`, which
// tools/generate-types.js writes from the server's OpenAPI document.

type ApiPaths = import("./api").paths;
type ApiMethod = "get" | "put" | "post" | "patch" | "delete";

/** The methods that a path has. The generated types list the other methods too, as `undefined`. */
type MethodsOf<Path extends keyof ApiPaths> = {
  [Method in ApiMethod]: ApiPaths[Path][Method] extends undefined ? never : Method;
}[ApiMethod];

/** A method and a path, as the API's reference writes them: `"GET /games/{id}"`. */
type Route = { [Path in keyof ApiPaths]: `${Uppercase<MethodsOf<Path>>} ${Path}` }[keyof ApiPaths];

/** All that the OpenAPI document says about a route. */
type OperationOf<R extends Route> = R extends `${infer Method} ${infer Path extends keyof ApiPaths}`
  ? ApiPaths[Path][Lowercase<Method> & ApiMethod]
  : never;

/** The values for the `{placeholders}` in a route's path. */
type PathPart<Operation> = Operation extends { parameters: { path: infer Values } }
  ? { path: Values }
  : { path?: never };

/** An optional parameter may also be given as null or "", and is then left out. */
type QueryPart<Operation> = Operation extends { parameters: { query: infer Query } }
  ? { query: Query }
  : Operation extends { parameters: { query?: never } }
    ? { query?: never }
    : Operation extends { parameters: { query?: infer Query } }
      ? { query?: { [Name in keyof Query]: Query[Name] | null | "" } }
      : never;

/** A route that reads a file takes it as text or as a `Blob`. */
type BodyPart<Operation> = Operation extends { requestBody: { content: infer Content } }
  ? { body: Content extends { "application/json": infer Json } ? Json : string | Blob }
  : { body?: never };

/**
 * What a request to each route consists of: its `path`, `query` and `body`. This is a table so that `tsc` takes
 * each route by itself. Otherwise it combines every route's path with every other's query and body.
 */
type Requests = {
  [R in Route]: PathPart<OperationOf<R>> & QueryPart<OperationOf<R>> & BodyPart<OperationOf<R>>;
};
type RequestOf<R extends Route> = Requests[R];

/** The routes that need no path values, query or body. */
type PlainRoute = { [R in Route]: Record<never, never> extends RequestOf<R> ? R : never }[Route];

/** The JSON that a route answers with, or null if it answers without any. */
type AnswerOf<R extends Route> =
  OperationOf<R> extends { responses: { 200: { content: { "application/json": infer Json } } } }
    ? Json
    : null;

/** The routes that list something, a page at a time. */
type ListRoute = { [R in Route]: AnswerOf<R> extends Page<unknown> ? R : never }[Route];

/** What such a route lists. */
type ItemOf<R extends ListRoute> = AnswerOf<R> extends Page<infer Item> ? Item : never;
