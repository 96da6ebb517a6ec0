// Writes types/api.d.ts from the OpenAPI document that the server generates from its Rust types.

import { writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";
import { Server } from "./server.js";

const server = await new Server().start();
try {
  const document = await (await fetch(`${server.url}/api/v1/openapi.json`)).text();
  // A request may leave out a field that has a default.
  const declarations = await openapiTS(document, { defaultNonNullable: false });
  writeFileSync(new URL("../types/api.d.ts", import.meta.url), astToString(declarations));
} finally {
  await server.remove();
}
