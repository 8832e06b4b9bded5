// Bundles the dashboard into the given folder, with a gzipped twin of each file and the table that assets.c embeds.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const SOURCE = dirname(fileURLToPath(import.meta.url));
const CONTENT_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

async function bundledFiles(folder) {
  const { outputFiles } = await build({
    entryPoints: [join(SOURCE, "main.tsx"), join(SOURCE, "icon.svg")],
    outdir: folder,
    loader: { ".svg": "copy", ".lua": "text" },
    bundle: true,
    splitting: true,
    format: "esm",
    target: ["es2022", "chrome111", "firefox121", "safari16.4"],
    minify: true,
    charset: "utf8",
    write: false,
    logLevel: "warning",
  });
  return outputFiles.map(({ path, contents }) => ({
    name: basename(path),
    url: `/assets/${basename(path)}`,
    contents,
  }));
}

/** Writes a file and its twin, and gives their row of the table. */
function writeAsset(folder, { name, url, contents }, index) {
  const path = join(folder, name);
  const gzip = gzipSync(contents, { level: 9 });
  writeFileSync(path, contents);
  writeFileSync(`${path}.gz`, gzip);
  const etag = `"${createHash("sha256").update(contents).digest("hex").slice(0, 16)}"`;
  const cells = [url, CONTENT_TYPES[extname(name)], path, contents.length, gzip.length, etag];
  return `X(ek_asset_${index}, ${cells.map((cell) => JSON.stringify(cell)).join(", ")})`;
}

const folder = process.argv[2];
const page = { name: "index.html", url: "/", contents: readFileSync(join(SOURCE, "index.html")) };
const files = [page, ...(await bundledFiles(folder))];
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const rows = files.map((file, index) => writeAsset(folder, file, index));
writeFileSync(join(folder, "asset_table.h"), `${["#define EK_ASSET_TABLE(X)", ...rows].join(" \\\n    ")}\n`);
