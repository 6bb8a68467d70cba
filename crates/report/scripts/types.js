// Makes web/types.d.ts from the schema of the answers. With --check, it only fails if that is stale.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const [schema, types] = ["answers.schema.json", "types.d.ts"].map((name) => new URL(`../web/${name}`, import.meta.url));
const options = { bannerComment: "// Made from answers.schema.json by `npm run types`. Do not edit.", additionalProperties: false, maxItems: 4 };
const fresh = await compile(JSON.parse(readFileSync(schema, "utf8")), "Answers", options);

if (!process.argv.includes("--check")) {
  writeFileSync(types, fresh);
} else if (readFileSync(types, "utf8").replaceAll("\r\n", "\n") !== fresh) {
  console.error("crates/report/web/types.d.ts is stale; run `npm run types`");
  process.exitCode = 1;
}
