/** Prints the JavaScript client's `schema.ts`: a type for each schema of the OpenAPI document. */
import { readFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const { openapi, info, components } = JSON.parse(readFileSync(new URL("../../../openapi/openapi.json", import.meta.url)));
const { schemas } = components;
const types = await openapiTS({ openapi, info, paths: {}, components: { schemas } }, { defaultNonNullable: false });

console.log("// Generated from openapi/openapi.json by `npm run types`. Do not edit.");
console.log(astToString(types));
for (const name of Object.keys(schemas)) {
  // TypeScript has a Record of its own.
  console.log(`export type ${name === "Record" ? "GameRecord" : name} = components["schemas"]["${name}"];`);
}
