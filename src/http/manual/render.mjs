// Usage: render.mjs OPENAPI FOLDER. Renders the README and docs/*.md into the folder, with the files that they link to,
// a gzipped twin of each, and the table that manual.c embeds.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import MarkdownIt from "markdown-it";

const CONTENT_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

const markdown = new MarkdownIt();
const { escapeHtml } = markdown.utils;
const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter((path) => path.endsWith(".md"));
const [openapi, folder] = process.argv.slice(2);

/** Each file's source, by the name under which it is served. All lie side by side. */
const sources = new Map([
  ["openapi.json", openapi],
  ["manual.css", "src/http/manual/manual.css"],
]);

function servedName(path) {
  const name = path === "README.md" ? "index.html" : basename(path).replace(/\.md$/, ".html");
  const taken = sources.has(name) && sources.get(name) !== path;
  const served = taken ? path.replaceAll("/", "-") : name;
  sources.set(served, path);
  return served;
}

/** A link to a file of the repository brings that file into the manual. Gives false for one to a folder. */
function rewriteLink(token, attribute, page) {
  const [target, anchor] = token.attrGet(attribute).split("#");
  const path = join(dirname(page), target);
  if (target === "" || /^\w+:/.test(target) || path.startsWith("..")) return true;
  const facts = statSync(path, { throwIfNoEntry: false });
  if (facts?.isFile()) token.attrSet(attribute, servedName(path) + (anchor === undefined ? "" : `#${anchor}`));
  return !facts?.isDirectory();
}

/** A folder has no page, so a link to one keeps only its words. */
function rewriteLinks(tokens, page) {
  let isLinked = true;
  for (const token of tokens.flatMap(({ children }) => children ?? [])) {
    if (token.type === "image") rewriteLink(token, "src", page);
    if (token.type === "link_open") isLinked = rewriteLink(token, "href", page);
    if (token.type.startsWith("link_")) token.hidden = !isLinked;
  }
}

const plainText = (inline) => inline.children.map(({ content }) => content).join("");

/** As GitHub makes them, so that one link works in both places. */
function addAnchors(tokens) {
  const counts = new Map();
  tokens.forEach((token, index) => {
    if (token.type !== "heading_open") return;
    const words = plainText(tokens[index + 1]).toLowerCase();
    const slug = words.replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
    const count = counts.get(slug) ?? 0;
    counts.set(slug, count + 1);
    token.attrSet("id", count === 0 ? slug : `${slug}-${count}`);
  });
}

/** The page's policy forbids the inline styles with which columns are aligned. What scrolls must take the focus. */
function adaptTables(tokens) {
  for (const token of tokens) {
    const style = token.attrGet("style");
    if (style) token.attrs = [["class", style.replace("text-align:", "")]];
    if (token.type === "table_open") token.attrSet("tabindex", "0");
  }
}

function parse(page) {
  // The comment that names an example's file for the tests becomes its caption.
  const text = readFileSync(page, "utf8")
    .replace(/^<!-- file: (\S+) -->$/gm, "`$1`:\n")
    .replace(/^<!--.*?-->$/gms, "");
  const tokens = markdown.parse(text, {});
  addAnchors(tokens);
  adaptTables(tokens);
  rewriteLinks(tokens, page);
  const heading = tokens.findIndex(({ type }) => type === "heading_open");
  return { page, tokens, title: heading < 0 ? basename(page) : plainText(tokens[heading + 1]) };
}

/** In the order in which the README first links to them. */
function inReadingOrder(parsed) {
  const readme = readFileSync("README.md", "utf8");
  const contents = readme.slice(Math.max(0, readme.search(/^\| \[.*\]\(docs\//m)));
  const place = ({ page }) => (page === "README.md" ? -1 : `${contents}${page}`.indexOf(page));
  return [...parsed].sort((a, b) => place(a) - place(b));
}

function html({ page, tokens, title }, all) {
  const links = all.map((other) => {
    const current = other.page === page ? ' aria-current="page"' : "";
    return `<li><a href="${servedName(other.page)}"${current}>${escapeHtml(other.title)}</a></li>`;
  });
  const body = markdown.renderer.render(tokens, markdown.options, {}).replaceAll("<pre>", '<pre tabindex="0">');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)} · Evenkeel manual</title>
<link rel="icon" href="../assets/icon.svg">
<link rel="stylesheet" href="manual.css">
<header><a href="../">Dashboard</a> <a href="#contents">Contents</a></header>
<main>
${body}</main>
<nav id="contents" aria-label="Manual"><ul>${links.join("")}</ul></nav>
</html>
`;
}

/** Writes a file and its twin, and gives their row of the table. */
function writeFile(name, contents, index) {
  const path = join(folder, name);
  const gzip = gzipSync(contents, { level: 9 });
  writeFileSync(path, contents);
  writeFileSync(`${path}.gz`, gzip);
  const etag = `"${createHash("sha256").update(contents).digest("hex").slice(0, 16)}"`;
  const type = CONTENT_TYPES[extname(name)] ?? "text/plain; charset=utf-8";
  const cells = [name, type, path, contents.length, gzip.length, etag];
  return `X(ek_manual_${index}, ${cells.map((cell) => JSON.stringify(cell)).join(", ")})`;
}

const parsed = inReadingOrder(pages.map(parse));
const rendered = new Map(parsed.map((one) => [one.page, Buffer.from(html(one, parsed))]));
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const rows = [...sources].map(([name, path], index) => writeFile(name, rendered.get(path) ?? readFileSync(path), index));
writeFileSync(join(folder, "table.h"), `${["#define EK_MANUAL_TABLE(X)", ...rows].join(" \\\n    ")}\n`);
