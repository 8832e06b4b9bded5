// Prints the specification as JSON, which the server embeds. Anchors and merge keys are spelt out.
import { readFileSync } from "node:fs";
import { parse } from "yaml";

console.log(JSON.stringify(parse(readFileSync(process.argv[2], "utf8"), { merge: true, maxAliasCount: -1 })));
